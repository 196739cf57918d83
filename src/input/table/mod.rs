//! The one way from a file to rows of cells. Card lists, charts and balances all start here.
//!
//! A workbook or JSON is first written out as CSV, so that only delimited text is ever cut into cells.

mod json;
mod rows;
mod unpacked;
mod workbook;

use std::borrow::Cow;

pub use self::rows::{Record, Rows};
pub use self::workbook::is_workbook;
use super::text;

/// The most cells in a row.
pub const MAX_COLUMNS: usize = 100;
/// What the cell with an object's keys begins with, in a table that is made from JSON.
pub const JSON_KEYS: &str = "# ";
/// What spreadsheets and Markdown put between cells, and last a space, which stands for any run of spaces.
const DELIMITERS: [u8; 5] = *b"\t;,| ";
/// The layout of a file shows within this many bytes.
const TOP_BYTES: usize = 64 << 10;

/// Why a file has no rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableError {
    TooManyColumns,
    /// A workbook or JSON holds far more than its size shows.
    TooLargeUnpacked,
    NotText,
    BadWorkbook,
    BadJson {
        line: usize,
    },
}

/// What becomes of a JSON object that is the value of a named field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nested {
    AsRows,
    /// Its fields go into the row around it, under headings such as `bank.balance`.
    AsColumns,
}

/// A file as lines of cells.
pub struct Table<'a> {
    pub text: Cow<'a, str>,
    /// If so, the first cell of a row has the keys that lead to its object, and the others have its fields.
    pub is_from_json: bool,
}

impl<'a> Table<'a> {
    /// Opens text, JSON or an `.xlsx` workbook. `limit` is the most bytes that such a file may have.
    pub fn open(bytes: &'a [u8], limit: usize, nested: Nested) -> Result<Self, TableError> {
        let table = Self::open_without_json(bytes, limit)?;
        if json::looks_like_json(&table.text) { table.read_as_json(limit, nested) } else { Ok(table) }
    }

    /// The same, but JSON stays text.
    pub fn open_without_json(bytes: &'a [u8], limit: usize) -> Result<Self, TableError> {
        let text =
            if workbook::is_workbook(bytes) { workbook::to_csv(bytes, limit)?.into() } else { text::decode(bytes) };
        if text.contains('\0') {
            return Err(TableError::NotText);
        }
        Ok(Self { text, is_from_json: false })
    }

    /// The rows of its text, which must be JSON or JSON Lines.
    pub fn read_as_json(&self, limit: usize, nested: Nested) -> Result<Table<'static>, TableError> {
        Ok(Table { text: json::to_csv(&self.text, limit, nested)?.into(), is_from_json: true })
    }

    /// Cuts the text at each delimiter in turn, until `read` finds in the rows what it is looking for.
    pub fn find<T, E>(&self, mut read: impl FnMut(Rows<'_>) -> Result<Option<T>, E>) -> Result<Option<T>, E> {
        let top = text::normalise(&self.text[..self.text.floor_char_boundary(TOP_BYTES)]);
        let is_used =
            |&delimiter: &u8| if self.is_from_json { delimiter == b',' } else { top.contains(char::from(delimiter)) };
        for delimiter in DELIMITERS.into_iter().filter(is_used) {
            if let Some(found) = read(Rows::new(&self.text, delimiter))? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
