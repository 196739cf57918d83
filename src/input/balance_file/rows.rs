//! Cutting a file of balances into rows of cells.

use crate::input::text;

/// A line that is not empty.
pub(super) struct FileRow {
    /// Its line in the file, from 1.
    pub number: usize,
    /// Its cells, without the empty ones at the end.
    pub cells: Vec<String>,
    /// How many cells it has, with the empty ones at the end.
    pub width: usize,
}

impl FileRow {
    /// A cell past the end is empty.
    pub fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", String::as_str)
    }
}

/// Splits the text into rows, and each row at `delimiter`.
pub(super) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = FileRow> {
    // Each line is a row, so that a stray quote in a name cannot swallow the rows below it.
    text.lines().zip(1..).filter_map(move |(line, number)| {
        // `normalise` turns typographic forms into ASCII, so a name's ’ or · could become a quote or a comma. So a whole
        // line is normalised only if it has no ASCII delimiter.
        let line = if line.as_bytes().contains(&delimiter) { line.into() } else { text::normalise(line) };
        let clean = |cell: &String| text::trim_cell(&text::normalise(cell)).to_owned();
        let mut cells: Vec<String> = text::all_cells(&line, delimiter).iter().map(clean).collect();
        let width = cells.len();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let is_empty = cells.iter().all(|cell| text::is_divider(cell));
        if is_empty { None } else { Some(FileRow { number, cells, width }) }
    })
}
