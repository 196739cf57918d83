//! A chart as a file: a grid under one header or several, or one cell to a line.

mod code;
mod header;

use self::code::{Code, is_move};
use self::header::{ChartLine, Header};
use super::labels::{Section, rows_named};
use super::text;
use crate::analysis::{Cell, Chart, Row};
use crate::rules::Value;

/// Above the first header, a line with more words than this is a title, and not a section's heading.
const HEADING_WORDS: usize = 4;
/// A line with one of these phrases states the rules, so its "soft" or "split" does not name a section.
const RULE_PHRASES: [&str; 4] = ["soft 17", "soft17", "소프트 17", "after split"];
/// Rows that charts leave out, as only one move makes sense.
const OBVIOUS_ROWS: [(Row, Cell); 4] =
    [(Row::Hard(4), Cell::Hit), (Row::Hard(21), Cell::Stand), (Row::Soft(12), Cell::Hit), (Row::Soft(21), Cell::Stand)];

/// Why a file could not be read as a chart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChartError {
    NoHeader,
    MissingColumn(Value),
    UnknownColumn(String),
    UnknownRow(String),
    MissingRow(Row),
    /// The cell is given twice, with different moves.
    Contradiction(Row, Value),
    MissingCell(Row, Value),
    UnknownCell(Row, Value, String),
}

/// A chart that was read, and what had to be filled in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChartFile {
    pub chart: Chart,
    /// Rows that the file left out, and that were given their obvious move.
    pub filled_rows: Vec<Row>,
    /// Whether any double, or any surrender, did not say what to do where it is not allowed.
    pub has_bare_double: bool,
    pub has_bare_surrender: bool,
}

impl Chart {
    /// The chart in a form that [`ChartFile::read`] reads.
    pub fn to_csv(&self) -> String {
        let mut csv = String::from("kind,hand");
        for up in Self::columns() {
            csv.extend([',', Self::heading(up)]);
        }
        csv.push('\n');
        for row in Row::all() {
            let cells: Vec<&str> = Self::columns().map(|up| self.cell(row, up).code()).collect();
            csv += &format!("{},{},{}\n", row.kind(), row.hand(), cells.join(","));
        }
        csv
    }
}

impl ChartFile {
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a chart. Rows and columns may come in any order, below any title.
    pub fn read(bytes: &[u8]) -> Result<Self, ChartError> {
        let text = text::decode(bytes);
        let text = text::normalise(&text);
        for delimiter in text::DELIMITERS.into_iter().chain([b' ']) {
            let mut reader = Reader::new();
            for line in text.split(['\n', '\r']) {
                reader.read_line(&text::cells(line, delimiter))?;
            }
            if reader.header.is_some() {
                return reader.finish();
            }
        }
        Err(ChartError::NoHeader)
    }
}

/// A chart that is being read.
struct Reader {
    /// The latest header, which gives the layout of the lines that follow.
    header: Option<Header>,
    /// The section that the latest heading named.
    section: Section,
    codes: [[Option<Code>; 10]; Row::COUNT],
}

impl Reader {
    const fn new() -> Self {
        Self { header: None, section: Section::Hard, codes: [[None; 10]; Row::COUNT] }
    }

    fn read_line(&mut self, cells: &[String]) -> Result<(), ChartError> {
        if let Some(header) = Header::read(cells)? {
            self.header = Some(header);
        } else if let Some(header) = &self.header {
            let line = header.split(cells)?;
            let moves = line.moves.iter().filter(|(_, written)| is_move(written)).count();
            let is_mostly_moves = moves * 2 > line.moves.len();
            if is_mostly_moves {
                return self.read_moves(&line);
            }
        }
        // Skipping a line without moves is safe, because `finish` reports any row that is missing.
        self.note_section(&cells.join(" ").to_lowercase());
        Ok(())
    }

    fn note_section(&mut self, line: &str) {
        let is_title = self.header.is_none() && line.split_whitespace().count() > HEADING_WORDS;
        let states_rules = RULE_PHRASES.iter().any(|phrase| line.contains(phrase));
        if !is_title && !states_rules {
            self.section = Section::named_in(line).unwrap_or(self.section);
        }
    }

    fn read_moves(&mut self, line: &ChartLine<'_>) -> Result<(), ChartError> {
        let unknown_row = || ChartError::UnknownRow(text::excerpt(line.label.trim()));
        for row in rows_named(&line.label, self.section).ok_or_else(unknown_row)? {
            for &(up, written) in &line.moves {
                self.read_cell(row, up, written)?;
            }
        }
        Ok(())
    }

    fn read_cell(&mut self, row: Row, up: Value, written: &str) -> Result<(), ChartError> {
        if written.is_empty() {
            return Err(ChartError::MissingCell(row, up));
        }
        let fits_row = |code: &Code| matches!(row, Row::Pair(_)) || !code.is_for_pairs_only();
        let Some(code) = Code::read(written).filter(fits_row) else {
            return Err(ChartError::UnknownCell(row, up, text::excerpt(written)));
        };
        let earlier = self.codes[row.index()][up.index()].replace(code);
        if earlier.is_some_and(|earlier| earlier != code) {
            return Err(ChartError::Contradiction(row, up));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<ChartFile, ChartError> {
        let mut filled_rows = Vec::new();
        for row in Row::all() {
            let codes = &mut self.codes[row.index()];
            if codes.iter().all(Option::is_none) {
                let obvious = OBVIOUS_ROWS.into_iter().find(|&(obvious, _)| obvious == row);
                let (_, cell) = obvious.ok_or(ChartError::MissingRow(row))?;
                codes.fill(Some(Code::Complete(cell)));
                filled_rows.push(row);
            }
            if let Some(up) = Chart::columns().find(|up| codes[up.index()].is_none()) {
                return Err(ChartError::MissingCell(row, up));
            }
        }
        let has = |code: Code| self.codes.as_flattened().contains(&Some(code));
        Ok(ChartFile {
            chart: Chart::from_fn(|row, up| self.cell(row, up)),
            filled_rows,
            has_bare_double: has(Code::BareDouble),
            has_bare_surrender: has(Code::BareSurrender),
        })
    }

    /// The cell for a row and an up card. A bare double or surrender gets the fallback that printed charts give it.
    fn cell(&self, row: Row, up: Value) -> Cell {
        let total = row.total();
        let is_pair_of_eights = matches!(row, Row::Pair(value) if value.points() == 8);
        match self.codes[row.index()][up.index()] {
            Some(Code::Complete(cell)) => cell,
            Some(Code::BareDouble) if total.points() < 18 => Cell::DoubleOrHit,
            Some(Code::BareDouble) => Cell::DoubleOrStand,
            Some(Code::BareSurrender) if is_pair_of_eights => Cell::SurrenderOrSplit,
            Some(Code::BareSurrender) if total.points() < 17 => Cell::SurrenderOrHit,
            Some(Code::BareSurrender) => Cell::SurrenderOrStand,
            Some(Code::NoSplit) => self.cell(Row::of_total(total), up),
            None => Cell::Stand,
        }
    }
}
