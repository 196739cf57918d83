//! A chart as CSV, out to a spreadsheet and back.

use csv::StringRecord;

use strum::VariantArray;

use super::list::rank_named;
use super::text::{self, DELIMITERS, bare};
use super::{Cell, Chart, Row};
use crate::rules::{Move, Value};

/// Why a file is no chart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChartError {
    NoHeader,
    MissingColumn(Value),
    RepeatedColumn(Value),
    UnknownRow(String),
    MissingRow(Row),
    RepeatedRow(Row),
    /// More cells than the header has names: some have shifted.
    LongRow(Row),
    MissingCell(Row, Value),
    UnknownCell(Row, Value, String),
}

impl Chart {
    pub const MAX_FILE_BYTES: usize = 1 << 20;

    /// The chart in the form that [`Self::from_csv`] reads.
    pub fn to_csv(&self) -> String {
        let header: String = Self::columns().flat_map(|up| [',', Self::heading(up)]).collect();
        let rows = Row::all().map(|row| {
            let cells: Vec<&str> = Self::columns().map(|up| self.cell(row, up).code()).collect();
            format!("{},{},{}\n", row.kind(), row.hand(), cells.join(","))
        });
        format!("kind,hand{header}\n{}", rows.collect::<String>())
    }

    /// Rows and columns may come in any order, below any title.
    pub fn from_csv(bytes: &[u8]) -> Result<Self, ChartError> {
        let text = text::fold(&text::decode(bytes)).into_owned();
        for delimiter in DELIMITERS {
            let mut records = text::csv_reader(&text, delimiter).into_records().flatten();
            if let Some(header) = records.by_ref().find_map(|record| Header::read(&record)) {
                return header?.chart(records);
            }
        }
        Err(ChartError::NoHeader)
    }
}

/// Where each column stands.
struct Header {
    kind: usize,
    hand: usize,
    ups: [usize; 10],
    width: usize,
}

impl Header {
    fn read(record: &StringRecord) -> Option<Result<Self, ChartError>> {
        let named = |name: &str| record.iter().position(|cell| bare(cell).eq_ignore_ascii_case(name));
        let mut header = Self { kind: named("kind")?, hand: named("hand")?, ups: [0; 10], width: record.len() };
        for up in Chart::columns() {
            let mut indices = record.iter().enumerate().filter(|(_, cell)| value_named(cell) == Some(up));
            match (indices.next(), indices.next()) {
                (Some((index, _)), None) => header.ups[up.index()] = index,
                (None, _) => return Some(Err(ChartError::MissingColumn(up))),
                _ => return Some(Err(ChartError::RepeatedColumn(up))),
            }
        }
        Some(Ok(header))
    }

    fn chart(&self, records: impl Iterator<Item = StringRecord>) -> Result<Chart, ChartError> {
        let mut rows: [Option<[Cell; 10]>; Row::COUNT] = [None; Row::COUNT];
        for record in records {
            let cell = |index: usize| bare(record.get(index).unwrap_or_default());
            let Some(row) = row_named(cell(self.kind), cell(self.hand)) else {
                // Every row must turn up, so a note without moves can be passed over safely.
                if self.ups.iter().all(|&index| cell_named(cell(index)).is_none()) {
                    continue;
                }
                return Err(ChartError::UnknownRow(text::excerpt(&format!("{} {}", cell(self.kind), cell(self.hand)))));
            };
            if record.iter().skip(self.width).any(|extra| cell_named(bare(extra)).is_some()) {
                return Err(ChartError::LongRow(row));
            }
            let mut cells = [Cell::Stand; 10];
            for up in Chart::columns() {
                let code = cell(self.ups[up.index()]);
                cells[up.index()] = match cell_named(code) {
                    Some(known) if known.moves().1 != Move::Split || matches!(row, Row::Pair(_)) => known,
                    _ if code.is_empty() => return Err(ChartError::MissingCell(row, up)),
                    _ => return Err(ChartError::UnknownCell(row, up, text::excerpt(code))),
                };
            }
            if rows[row.index()].replace(cells).is_some() {
                return Err(ChartError::RepeatedRow(row));
            }
        }
        let rows: Vec<[Cell; 10]> =
            Row::all().map(|row| rows[row.index()].ok_or(ChartError::MissingRow(row))).collect::<Result<_, _>>()?;
        Ok(Chart::from_fn(|row, up| rows[row.index()][up.index()]))
    }
}

fn value_named(cell: &str) -> Option<Value> {
    rank_named(bare(cell)).map(|rank| rank.value())
}

fn cell_named(code: &str) -> Option<Cell> {
    Cell::VARIANTS.iter().copied().find(|cell| cell.code().eq_ignore_ascii_case(code))
}

fn row_named(kind: &str, hand: &str) -> Option<Row> {
    // A spreadsheet may give 16 as 16.0, and a person 88 as 8,8 or TT as 10-10.
    let whole =
        hand.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|b| b == b'0')).map_or(hand, |(whole, _)| whole);
    let hand = whole.replace([',', '-', ' '], "").replace("1010", "TT");
    Row::all().find(|row| row.kind().eq_ignore_ascii_case(kind) && row.hand().eq_ignore_ascii_case(&hand))
}
