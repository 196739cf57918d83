//! Cutting lines into cells. Each line is a row, so that a stray quote cannot swallow the rows below it.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::{MAX_COLUMNS, TableError};
use crate::input::text;

/// A line that is not empty, in cells.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Its line in the file, from 1.
    pub number: usize,
    /// The cells, one after another.
    text: String,
    ends: Vec<usize>,
}

impl Record {
    /// A cell without the padding, quotes or markup around it. One past the end is empty.
    #[inline]
    pub fn cell(&self, index: usize) -> &str {
        let start = index.checked_sub(1).and_then(|before| self.ends.get(before)).map_or(0, |&end| end);
        self.ends.get(index).map_or("", |&end| text::trim_cell(&self.text[start..end]))
    }

    /// The cells, without the empty ones at the end.
    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.filled()).map(|index| self.cell(index))
    }

    /// How many cells it has, without the empty ones at the end.
    pub fn filled(&self) -> usize {
        (0..self.width()).rfind(|&index| !self.cell(index).is_empty()).map_or(0, |last| last + 1)
    }

    /// How many cells it has, with the empty ones at the end.
    pub const fn width(&self) -> usize {
        self.ends.len()
    }

    /// Whether it is empty, or is a line that Markdown draws under a header or around code.
    fn is_blank(&self) -> bool {
        self.text.bytes().all(|byte| b"-:=|+` \t".contains(&byte))
    }

    fn push(&mut self, cell: &str) {
        self.text += &text::normalise(cell);
        self.ends.push(self.text.len());
    }
}

/// The rows of a text, at one delimiter.
pub struct Rows<'a> {
    pub delimiter: u8,
    rest: &'a str,
    lines_read: usize,
    csv: Reader,
    unquoted: Vec<u8>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a str, delimiter: u8) -> Self {
        let csv = ReaderBuilder::new().delimiter(delimiter).build();
        Self { delimiter, rest: text, lines_read: 0, csv, unquoted: Vec::new() }
    }

    /// Up to `count` of the next rows, without moving on. It stops at a row that has too many cells.
    pub fn peek(&self, count: usize) -> Vec<Record> {
        let ahead = Self { lines_read: self.lines_read, ..Self::new(self.rest, self.delimiter) };
        ahead.map_while(Result::ok).take(count).collect()
    }

    /// Reads the next row into `record`, which saves an allocation for each. Returns whether there was one.
    pub fn read(&mut self, record: &mut Record) -> Result<bool, TableError> {
        while !self.rest.is_empty() {
            let line = self.next_line();
            record.number = self.lines_read;
            record.text.clear();
            record.ends.clear();
            self.cut(line, record)?;
            if !record.is_blank() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn next_line(&mut self) -> &'a str {
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(end);
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        self.lines_read += 1;
        line
    }

    fn cut(&mut self, line: &str, record: &mut Record) -> Result<(), TableError> {
        // A full-width comma is a delimiter only in a line that has no plain one. Elsewhere it is part of a name.
        let has_delimiter = line.as_bytes().contains(&self.delimiter);
        let line = if has_delimiter { line.into() } else { text::normalise(line) };
        if self.delimiter == b' ' {
            line.split_whitespace().take(MAX_COLUMNS + 1).for_each(|cell| record.push(cell));
            return if record.width() > MAX_COLUMNS { Err(TableError::TooManyColumns) } else { Ok(()) };
        }

        let mut ends = [0; MAX_COLUMNS + 1];
        self.unquoted.resize(line.len() + 1, 0);
        self.csv.reset();
        let (outcome, _, written, mut cells) = self.csv.read_record(line.as_bytes(), &mut self.unquoted, &mut ends);
        // Empty input tells the reader that the line has ended.
        if outcome == ReadRecordResult::InputEmpty {
            cells += self.csv.read_record(&[], &mut self.unquoted[written..], &mut ends[cells..]).3;
        }
        if cells > MAX_COLUMNS {
            return Err(TableError::TooManyColumns);
        }
        let unquoted = str::from_utf8(&self.unquoted[..written]).map_err(|_| TableError::NotText)?;
        let mut start = 0;
        for &end in &ends[..cells] {
            record.push(&unquoted[start..end]);
            start = end;
        }
        Ok(())
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Record, TableError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut record = Record::default();
        self.read(&mut record).map(|has_row| has_row.then_some(record)).transpose()
    }
}
