//! A chart as a file: a grid under one header or several, or one cell to a line.

use super::labels::{Section, rows_named, up_card_named};
use super::{Cell, Chart, Row, text};
use crate::rules::{Move, Value};

/// The cells of a header that names this many up cards are up cards, even if some are missing.
const FEWEST_COLUMNS: usize = 7;
/// Rows that charts leave out, as only one move makes sense.
const OBVIOUS_ROWS: [(Row, Cell); 4] =
    [(Row::Hard(4), Cell::Hit), (Row::Hard(21), Cell::Stand), (Row::Soft(12), Cell::Hit), (Row::Soft(21), Cell::Stand)];

/// Why a file is no chart.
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
    pub filled_rows: Vec<Row>,
    /// Whether any double, or any surrender, did not say what to do where it is not allowed.
    pub has_bare_double: bool,
    pub has_bare_surrender: bool,
}

impl Chart {
    /// The chart in a form that [`ChartFile::read`] reads.
    pub fn to_csv(&self) -> String {
        let header: String = Self::columns().flat_map(|up| [',', Self::heading(up)]).collect();
        let rows = Row::all().map(|row| {
            let cells: Vec<&str> = Self::columns().map(|up| self.cell(row, up).code()).collect();
            format!("{},{},{}\n", row.kind(), row.hand(), cells.join(","))
        });
        format!("kind,hand{header}\n{}", rows.collect::<String>())
    }
}

impl ChartFile {
    pub const MAX_BYTES: usize = 1 << 20;

    /// Rows and columns may come in any order, below any title.
    pub fn read(bytes: &[u8]) -> Result<Self, ChartError> {
        let text = text::decode(bytes);
        let text = text::fold(&text);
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

/// What the columns below hold. Every other column is part of a row's label.
#[derive(Clone)]
enum Header {
    Grid { ups: Vec<(usize, Value)>, width: usize },
    OneCell { up: usize, choice: usize },
}

type Codes<'a> = Vec<(Value, &'a str)>;

impl Header {
    fn read(cells: &[String]) -> Result<Option<Self>, ChartError> {
        // Beside 12 and 13, 11 is a jack.
        let has_numbered_faces = cells.iter().any(|cell| cell == "13");
        let up = |cell: &str| if has_numbered_faces && cell == "11" { Some(Value::TEN) } else { up_card_named(cell) };
        let ups: Vec<(usize, Value)> =
            cells.iter().enumerate().filter_map(|(index, cell)| Some((index, up(cell)?))).collect();
        if ups.len() >= FEWEST_COLUMNS {
            return match Chart::columns().find(|&up| ups.iter().all(|&(_, other)| other != up)) {
                Some(missing) => Err(ChartError::MissingColumn(missing)),
                None => Ok(Some(Self::Grid { ups, width: cells.len() })),
            };
        }
        let named = |names: &[&str]| cells.iter().position(|cell| names.contains(&letters(cell).as_str()));
        let up = named(&["dealer", "up", "upcard", "dealercard", "dealerup", "dealerupcard", "딜러"]);
        let choice = named(&["action", "move", "play", "decision", "행동", "선택"]);
        Ok(up.zip(choice).filter(|_| cells.len() > 2).map(|(up, choice)| Self::OneCell { up, choice }))
    }

    /// A line's label, and its codes with their up cards.
    fn split<'a>(&self, cells: &'a [String]) -> Result<(String, Codes<'a>), ChartError> {
        let cell = |index: usize| cells.get(index).map_or("", String::as_str);
        let label = |is_label: &dyn Fn(usize) -> bool| {
            (0..cells.len()).filter(|&index| is_label(index)).map(cell).collect::<Vec<_>>().join(" ")
        };
        match self {
            Self::Grid { ups, width } => {
                // A label such as A,7 may take a cell more than its heading, or have no heading.
                let shift = cells.len().saturating_sub(*width);
                let shift = if shift > 0 && cells.last().is_some_and(|last| is_move(last)) { shift } else { 0 };
                let first = ups.first().map_or(0, |&(index, _)| index + shift);
                let is_code = |index: usize| ups.iter().any(|&(column, _)| column + shift == index);
                let is_label = |index: usize| if first > 0 { index < first } else { !is_code(index) };
                Ok((label(&is_label), ups.iter().map(|&(index, up)| (up, cell(index + shift))).collect()))
            }
            &Self::OneCell { up, choice } => {
                let label = label(&|index| index != up && index != choice);
                match up_card_named(cell(up)) {
                    Some(value) => Ok((label, vec![(value, cell(choice))])),
                    None if is_move(cell(choice)) => Err(ChartError::UnknownColumn(text::excerpt(cell(up)))),
                    None => Ok((label, Vec::new())),
                }
            }
        }
    }
}

/// What a cell says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Code {
    Whole(Cell),
    BareDouble,
    BareSurrender,
    /// A pair that is played as its total is.
    NoSplit,
}

impl Code {
    fn read(cell: &str) -> Option<Self> {
        let word = letters(cell).replace("otherwise", "").replace("else", "").replace("or", "");
        Some(Self::Whole(match word.as_str() {
            "h" | "hit" | "히트" => Cell::Hit,
            "s" | "st" | "stand" | "stay" | "스탠드" => Cell::Stand,
            "p" | "sp" | "y" | "split" | "스플릿" => Cell::Split,
            "dh" | "doublehit" => Cell::DoubleOrHit,
            "ds" | "doublestand" => Cell::DoubleOrStand,
            "rh" | "surrenderhit" => Cell::SurrenderOrHit,
            "rs" | "surrenderstand" => Cell::SurrenderOrStand,
            "rp" | "surrendersplit" => Cell::SurrenderOrSplit,
            "d" | "db" | "dd" | "double" | "doubledown" | "더블" => return Some(Self::BareDouble),
            "r" | "su" | "sur" | "surrender" | "서렌더" => return Some(Self::BareSurrender),
            "n" => return Some(Self::NoSplit),
            _ => return None,
        }))
    }

    fn is_for_pairs_only(self) -> bool {
        self == Self::NoSplit || matches!(self, Self::Whole(cell) if cell.moves().1 == Move::Split)
    }
}

fn is_move(cell: &str) -> bool {
    Code::read(cell).is_some()
}

/// In lower case, without spaces or punctuation.
fn letters(cell: &str) -> String {
    cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// A longer line above the first header is a title, and heads no section.
const HEADING_WORDS: usize = 4;
/// Nor does a line that states the rules.
const RULE_PHRASES: [&str; 4] = ["soft 17", "soft17", "소프트 17", "after split"];

struct Reader {
    header: Option<Header>,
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
            let (label, codes) = header.split(cells)?;
            if codes.iter().filter(|(_, code)| is_move(code)).count() * 2 > codes.len() {
                return self.read_row(&label, &codes);
            }
        }
        // Every row must turn up, so a line without moves can be passed over safely. It may head a section.
        let line = cells.join(" ").to_lowercase();
        let is_title = self.header.is_none() && line.split_whitespace().count() > HEADING_WORDS;
        if !is_title && !RULE_PHRASES.iter().any(|phrase| line.contains(phrase)) {
            self.section = Section::named_in(&line).unwrap_or(self.section);
        }
        Ok(())
    }

    fn read_row(&mut self, label: &str, codes: &[(Value, &str)]) -> Result<(), ChartError> {
        let rows =
            rows_named(label, self.section).ok_or_else(|| ChartError::UnknownRow(text::excerpt(label.trim())))?;
        for row in rows {
            for &(up, written) in codes {
                let code = match Code::read(written) {
                    Some(code) if matches!(row, Row::Pair(_)) || !code.is_for_pairs_only() => code,
                    _ if written.is_empty() => return Err(ChartError::MissingCell(row, up)),
                    _ => return Err(ChartError::UnknownCell(row, up, text::excerpt(written))),
                };
                if self.codes[row.index()][up.index()].replace(code).is_some_and(|earlier| earlier != code) {
                    return Err(ChartError::Contradiction(row, up));
                }
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<ChartFile, ChartError> {
        let mut filled_rows = Vec::new();
        for row in Row::all() {
            let codes = &mut self.codes[row.index()];
            if codes.iter().all(Option::is_none) {
                let obvious = OBVIOUS_ROWS.iter().find(|(obvious, _)| *obvious == row);
                *codes = [Some(Code::Whole(obvious.ok_or(ChartError::MissingRow(row))?.1)); 10];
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

    fn cell(&self, row: Row, up: Value) -> Cell {
        let total = row.total();
        match self.codes[row.index()][up.index()] {
            Some(Code::Whole(cell)) => cell,
            Some(Code::BareDouble) if total.points() < 18 => Cell::DoubleOrHit,
            Some(Code::BareDouble) => Cell::DoubleOrStand,
            Some(Code::BareSurrender) if matches!(row, Row::Pair(value) if value.points() == 8) => {
                Cell::SurrenderOrSplit
            }
            Some(Code::BareSurrender) if total.points() < 17 => Cell::SurrenderOrHit,
            Some(Code::BareSurrender) => Cell::SurrenderOrStand,
            Some(Code::NoSplit) => self.cell(Row::of_total(total), up),
            None => Cell::Stand,
        }
    }
}
