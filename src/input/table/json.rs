//! JSON or JSON Lines as CSV. Each object is a row, whose first cell has the keys that lead to it.
//!
//! The text is written out as it is parsed, because a tree of it could take thirty times its size.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::unpacked::{Unpacked, number_as_text, set_cell};
use super::{JSON_KEYS, Nested, TableError};
use crate::input::text::is_id;

/// Whether the text begins as an object or an array of them does. A title such as `[draft]` does not.
pub(super) fn looks_like_json(text: &str) -> bool {
    let text = text.trim_start();
    text.strip_prefix('[').unwrap_or(text).trim_start().starts_with(['{', '['])
}

/// The rows, below a header with the name of every field.
pub(super) fn to_csv(text: &str, limit: usize, nested: Nested) -> Result<String, TableError> {
    let has_a_record_a_line = text.contains("}\n{") || text.contains("}\r\n{");
    let mut writer = Writer {
        rows: Unpacked::new(limit),
        fields: vec!["key".into()],
        path: Vec::new(),
        nested,
        has_a_record_a_line,
        error: None,
    };
    let mut parser = serde_json::Deserializer::from_str(text);
    while parser.end().is_err() {
        if let Err(error) = (&mut writer).deserialize(&mut parser) {
            return Err(writer.error.unwrap_or(TableError::BadJson { line: error.line() }));
        }
    }
    let mut header = Unpacked::new(limit);
    header.add_row(&writer.fields)?;
    writer.rows.csv.insert_str(0, &header.csv);
    Ok(writer.rows.csv)
}

/// Whether a key names a field, and is neither an id nor a place in an array.
fn is_name(key: &str) -> bool {
    !is_id(key) && !key.starts_with('#')
}

struct Writer {
    rows: Unpacked,
    fields: Vec<String>,
    /// The keys that lead to the value that is being read. A place in an array is written as `#0`.
    path: Vec<String>,
    nested: Nested,
    has_a_record_a_line: bool,
    /// Why the writer has stopped the parser.
    error: Option<TableError>,
}

/// What a value gives to the object or the array that it is in.
enum Parsed {
    Plain(String),
    /// An array of plain values, with a comma after each.
    List(String),
    /// An object's fields, as cells of the row around it.
    Cells(Vec<String>),
    /// It has made rows of its own.
    Rows,
}

impl Writer {
    /// A row with only its first cell. The objects of one array all have the same one.
    fn new_row(&self) -> Vec<String> {
        let own_place = usize::from(self.path.last().is_some_and(|key| key.starts_with('#')));
        vec![format!("{JSON_KEYS}{}", self.path[..self.path.len() - own_place].join(" "))]
    }

    /// How many of the last keys name fields within one row.
    fn depth_in_row(&self) -> usize {
        let names = self.path.iter().rev().take_while(|key| is_name(key)).count();
        // Above any id or array, names may be those of players, unless each line is a record.
        let is_in_record = names < self.path.len() || self.has_a_record_a_line;
        if self.nested == Nested::AsColumns && is_in_record { names } else { 0 }
    }

    fn set_field(&mut self, row: &mut Vec<String>, name: &str, value: String) -> Result<(), TableError> {
        let known = self.fields.iter().skip(1).position(|field| field == name);
        let column = known.map_or(self.fields.len(), |index| index + 1);
        set_cell(&mut self.fields, column, name.into())?;
        set_cell(row, column, value)
    }

    /// Adds the value of the last key to its object's row. One whose key is an id gets a row of its own.
    fn add_to_object(&mut self, row: &mut Vec<String>, value: String) -> Result<(), TableError> {
        let key = self.path.last().cloned().unwrap_or_default();
        // The rows inside an array's item get its id among their keys, as those inside an object keyed by id do.
        if self.nested == Nested::AsColumns
            && is_id(&value)
            && let [.., place, _] = &mut self.path[..]
            && place.starts_with('#')
            && !place.contains(' ')
        {
            *place = format!("{place} {value}");
        }
        if !is_id(&key) {
            let heading = self.path[self.path.len() - self.depth_in_row().max(1)..].join(".");
            return self.set_field(row, &heading, value);
        }
        let mut own_row = self.new_row();
        self.set_field(&mut own_row, "value", value)?;
        self.rows.add_row(&own_row)
    }

    fn stop<E: de::Error>(&mut self, error: TableError) -> E {
        self.error = Some(error);
        E::custom("stopped")
    }
}

impl<'de> DeserializeSeed<'de> for &mut Writer {
    type Value = Parsed;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Parsed, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Writer {
    type Value = Parsed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Parsed, E> {
        Ok(Parsed::Plain(String::new()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Parsed, E> {
        Ok(Parsed::Plain(value.to_string()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Parsed, E> {
        Ok(Parsed::Plain(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Parsed, E> {
        Ok(Parsed::Plain(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Parsed, E> {
        Ok(Parsed::Plain(number_as_text(value)))
    }

    fn visit_str<E>(self, value: &str) -> Result<Parsed, E> {
        Ok(Parsed::Plain(value.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Parsed, A::Error> {
        let mut row = self.new_row();
        while let Some(key) = object.next_key()? {
            self.path.push(key);
            match object.next_value_seed(&mut *self)? {
                Parsed::Plain(value) => self.add_to_object(&mut row, value),
                Parsed::List(values) => self.add_to_object(&mut row, format!("[{values}]")),
                Parsed::Cells(cells) => {
                    let mut filled = cells.into_iter().enumerate().skip(1).filter(|(_, cell)| !cell.is_empty());
                    filled.try_for_each(|(column, cell)| set_cell(&mut row, column, cell))
                }
                Parsed::Rows => Ok(()),
            }
            .map_err(|error| self.stop(error))?;
            self.path.pop();
        }
        if self.depth_in_row() > 0 {
            return Ok(Parsed::Cells(row));
        }
        if row.len() > 1 {
            self.rows.add_row(&row).map_err(|error| self.stop(error))?;
        }
        Ok(Parsed::Rows)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Parsed, A::Error> {
        let mut values = String::new();
        let mut has_rows = false;
        for place in 0_usize.. {
            self.path.push(format!("#{place}"));
            let item = array.next_element_seed(&mut *self)?;
            self.path.pop();
            match item {
                None => break,
                Some(Parsed::Plain(value)) => values.extend([&value, ","]),
                Some(Parsed::Rows | Parsed::Cells(_)) => has_rows = true,
                // An array in an array is a row of a grid.
                Some(Parsed::List(cells)) => {
                    has_rows = true;
                    self.rows.csv.extend(["#,", &cells.replace(['\r', '\n'], " "), "\n"]);
                }
            }
        }
        Ok(if has_rows { Parsed::Rows } else { Parsed::List(values) })
    }
}
