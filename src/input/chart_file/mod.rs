//! A chart as a file: a grid under one header or several, or one cell to a line.

mod code;
mod lines;

use self::code::Code;
use self::lines::{ChartLine, names_surrender};
use super::labels::{Label, Numbering};
use super::table::{Nested, Table, TableError};
use super::text;
use crate::analysis::{Cell, Chart, Row};
use crate::rules::{Move, Rules, Value};

/// Rows that charts leave out, as only one move makes sense.
const OBVIOUS_ROWS: [(Row, Cell); 4] =
    [(Row::Hard(4), Cell::Hit), (Row::Hard(21), Cell::Stand), (Row::Soft(12), Cell::Hit), (Row::Soft(21), Cell::Stand)];

/// What marks a cell in a section of surrenders.
const TICKS: [&str; 6] = ["X", "x", "O", "✓", "✔", "✅"];

/// Why a file could not be read as a chart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChartError {
    Table(TableError),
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

impl From<TableError> for ChartError {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}

/// A chart that was read, and what had to be filled in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChartFile {
    pub chart: Chart,
    /// The rows beyond the file's first or last total, which go on as that one does.
    pub continued_rows: Vec<Row>,
    /// The pairs and soft hands that the file has no row for, and that are played by their totals.
    pub rows_by_total: Vec<Row>,
    /// Whether any double, or any surrender, did not say what to do where it is not allowed.
    pub has_bare_double: bool,
    pub has_bare_surrender: bool,
}

impl ChartFile {
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a chart. The rules decide the cells that split only where a double may follow, such as `Ph`.
    pub fn read(bytes: &[u8], rules: &Rules) -> Result<Self, ChartError> {
        let lines =
            Table::open(bytes, Self::MAX_BYTES, Nested::AsRows)?.find(lines::read)?.ok_or(ChartError::NoHeader)?;
        let label = |line: &ChartLine| Label::read(&line.label, line.section);
        let numbering = Numbering::of(lines.iter().map(label));
        let mut written = Written::default();
        for line in &lines {
            let rows =
                label(line).rows(numbering).ok_or_else(|| ChartError::UnknownRow(text::excerpt(line.label.trim())))?;
            let is_surrender = line.is_surrender || names_surrender(&line.label);
            for row in rows {
                line.moves.iter().try_for_each(|(up, cell)| written.add(row, *up, cell, is_surrender))?;
            }
        }
        written.finish(rules.doubles_after_split())
    }
}

/// The cells that a file gives.
struct Written {
    codes: [[Option<Code>; 10]; Row::COUNT],
    /// The cells that a section of surrenders marks.
    surrenders: Vec<(Row, Value)>,
}

impl Default for Written {
    fn default() -> Self {
        Self { codes: [[None; 10]; Row::COUNT], surrenders: Vec::new() }
    }
}

impl Written {
    fn add(&mut self, row: Row, up: Value, written: &str, is_surrender: bool) -> Result<(), ChartError> {
        let unknown = || ChartError::UnknownCell(row, up, text::excerpt(written));
        let is_empty = written.trim_matches('-').is_empty();
        let code = Code::read(written);
        if is_surrender {
            match code.or(TICKS.contains(&written).then_some(Code::Yes)) {
                Some(Code::Yes | Code::Play { first: Move::Surrender, .. })
                    if !self.surrenders.contains(&(row, up)) =>
                {
                    self.surrenders.push((row, up))
                }
                None if !is_empty => return Err(unknown()),
                Some(Code::Play { first, .. }) if first != Move::Surrender => return self.add(row, up, written, false),
                _ => {}
            }
            return Ok(());
        }
        if is_empty {
            return Err(ChartError::MissingCell(row, up));
        }
        let code = code.filter(|&code| suits(code, row)).ok_or_else(unknown)?;
        match self.codes[row.index()][up.index()].replace(code) {
            Some(earlier) if earlier != code => Err(ChartError::Contradiction(row, up)),
            _ => Ok(()),
        }
    }

    fn has(&self, row: Row) -> bool {
        self.codes[row.index()].iter().any(Option::is_some)
    }

    fn finish(mut self, doubles_after_split: bool) -> Result<ChartFile, ChartError> {
        let is_soft = |row: &Row| matches!(row, Row::Soft(_));
        let has_soft_rows = Row::all().filter(is_soft).any(|row| self.has(row));
        let mut continued = Vec::new();
        let mut rows_by_total = Vec::new();
        for row in Row::all() {
            if self.has(row) {
                let missing = Chart::columns().find(|up| self.codes[row.index()][up.index()].is_none());
                missing.map_or(Ok(()), |up| Err(ChartError::MissingCell(row, up)))?;
            } else if matches!(row, Row::Pair(_)) || (is_soft(&row) && !has_soft_rows) {
                rows_by_total.push(row);
            } else {
                continued.push((row, self.continuation(row).ok_or(ChartError::MissingRow(row))?));
            }
        }
        for &(row, first) in &continued {
            self.codes[row.index()].fill(Some(Code::Play { first, fallback: None }));
        }
        let has_bare = |first| self.codes.as_flattened().contains(&Some(Code::Play { first, fallback: None }));
        Ok(ChartFile {
            chart: Chart::from_fn(|row, up| self.cell(row, up, doubles_after_split)),
            continued_rows: continued.into_iter().map(|(row, _)| row).collect(),
            rows_by_total,
            has_bare_double: has_bare(Move::Double),
            has_bare_surrender: has_bare(Move::Surrender),
        })
    }

    /// The move of a row below the file's lowest total if that one never stands, or above its highest if that never hits.
    fn continuation(&self, row: Row) -> Option<Move> {
        if let Some((_, cell)) = OBVIOUS_ROWS.into_iter().find(|&(obvious, _)| obvious == row) {
            return Some(cell.first_choice());
        }
        let given: Vec<Row> = Row::all().filter(|other| other.kind() == row.kind() && self.has(*other)).collect();
        let (neighbour, choice) = match (*given.first()?, *given.last()?) {
            (lowest, _) if row.index() < lowest.index() => (lowest, Move::Hit),
            (_, highest) if row.index() > highest.index() => (highest, Move::Stand),
            _ => return None,
        };
        let is_written = |up: Value| self.codes[neighbour.index()][up.index()].is_some();
        Value::all()
            .all(|up| is_written(up) && self.cell(neighbour, up, true).second_choice() == choice)
            .then_some(choice)
    }

    fn cell(&self, row: Row, up: Value, doubles_after_split: bool) -> Cell {
        let by_total = || match row {
            Row::Pair(_) => self.cell(Row::of_total(row.total()), up, doubles_after_split),
            _ => self.cell(Row::Hard(row.total().points()), up, doubles_after_split),
        };
        let cell = match self.codes[row.index()][up.index()] {
            None | Some(Code::No) => by_total(),
            Some(Code::YesOrNo) if !doubles_after_split => by_total(),
            Some(Code::Yes | Code::YesOrNo) => Cell::Split,
            Some(Code::Play { first: Move::Split, fallback: Some(first) }) if !doubles_after_split => {
                cell_of(first, None, row)
            }
            Some(Code::Play { first, fallback }) => cell_of(first, fallback, row),
        };
        if self.surrenders.contains(&(row, up)) {
            cell_of(Move::Surrender, Some(cell.second_choice()), row)
        } else {
            cell
        }
    }
}

/// Whether the code makes sense in this row. Only a pair can be split.
fn suits(code: Code, row: Row) -> bool {
    let is_pair = matches!(row, Row::Pair(_));
    match code {
        Code::Yes | Code::No | Code::YesOrNo | Code::Play { first: Move::Split, .. } => is_pair,
        Code::Play { first, fallback: Some(Move::Split) } => is_pair && first == Move::Surrender,
        Code::Play { fallback, .. } => matches!(fallback, None | Some(Move::Hit | Move::Stand)),
    }
}

/// A double or a surrender without a fallback gets the one that printed charts give it.
fn cell_of(first: Move, fallback: Option<Move>, row: Row) -> Cell {
    let points = row.total().points();
    let is_pair_of_eights = matches!(row, Row::Pair(_)) && points == 16;
    match (first, fallback) {
        (Move::Split, _) => Cell::Split,
        (Move::Double, Some(Move::Stand)) => Cell::DoubleOrStand,
        (Move::Double, None) if points >= 18 => Cell::DoubleOrStand,
        (Move::Double, _) => Cell::DoubleOrHit,
        (Move::Surrender, Some(Move::Split)) => Cell::SurrenderOrSplit,
        (Move::Surrender, None) if is_pair_of_eights => Cell::SurrenderOrSplit,
        (Move::Surrender, Some(Move::Stand)) => Cell::SurrenderOrStand,
        (Move::Surrender, None) if points >= 17 => Cell::SurrenderOrStand,
        (Move::Surrender, _) => Cell::SurrenderOrHit,
        (Move::Hit, _) => Cell::Hit,
        _ => Cell::Stand,
    }
}
