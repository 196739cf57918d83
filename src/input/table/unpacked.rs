//! The CSV that a workbook or JSON is written out as.

use super::{MAX_COLUMNS, TableError};

/// How many times its size limit a file may hold once it is unpacked.
pub(super) const UNPACKED_FACTOR: usize = 2;
/// A number this large has lost its last digits.
const ROUNDED_FROM: f64 = 1e15;

/// CSV that may not grow past a limit.
pub(super) struct Unpacked {
    pub csv: String,
    most_bytes: usize,
}

impl Unpacked {
    /// For a file that may have `limit` bytes.
    pub const fn new(limit: usize) -> Self {
        Self { csv: String::new(), most_bytes: limit * UNPACKED_FACTOR }
    }

    /// Adds a line.
    pub fn add_row(&mut self, cells: &[String]) -> Result<(), TableError> {
        for (index, cell) in cells.iter().enumerate() {
            if self.csv.len() + cell.len() > self.most_bytes {
                return Err(TableError::TooLargeUnpacked);
            }
            if index > 0 {
                self.csv.push(',');
            }
            let quote = if cell.contains(',') { "\"" } else { "" };
            self.csv += quote;
            self.csv.extend(cell.chars().map(|letter| if "\"\r\n".contains(letter) { ' ' } else { letter }));
            self.csv += quote;
        }
        self.csv.push('\n');
        Ok(())
    }
}

/// Puts a cell in its column of a row.
pub(super) fn set_cell(row: &mut Vec<String>, column: usize, cell: String) -> Result<(), TableError> {
    if column >= MAX_COLUMNS {
        return Err(TableError::TooManyColumns);
    }
    row.resize(row.len().max(column + 1), String::new());
    row[column] = cell;
    Ok(())
}

/// A number as a spreadsheet shows it. No fraction has three digits, which a reader could take for thousands.
pub(super) fn number_as_text(number: f64) -> String {
    match number {
        _ if number.abs() >= ROUNDED_FROM => format!("{number:E}"),
        _ if number.fract() == 0.0 => number.to_string(),
        _ => format!("{number:.6}"),
    }
}
