//! A file of balances, as people and other bots save it: user ids or mentions, and one or more columns of amounts.

mod columns;
mod ids;

use std::collections::HashMap;

pub use self::columns::AmountColumn;
use self::columns::Columns;
use self::ids::{ends_in_lost_digits, ids_in, is_in_scientific_form, own_id, read_id};
use super::table::{Nested, Record, Rows, Table, TableError};
use super::text::{self, ID_DIGITS};
use super::{Amount, MAX_AMOUNT};
use crate::rules::Chips;
use crate::store::{GuildId, UserId};

/// The most players in one file.
pub const MAX_ROWS: usize = 100_000;
/// The largest file.
pub const MAX_BYTES: usize = 10 << 20;
/// How many rows are searched for the header and the first balances.
const TOP_ROWS: usize = 200;

/// What a file holds, and how it was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BalanceFile {
    /// It is empty while no column is used.
    pub rows: Vec<BalanceRow>,
    pub reading: Reading,
}

/// The choices that the reader made, and that a manager should hear of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub columns: Vec<AmountColumn>,
    /// How many rows were left out, as they are another server's.
    pub other_servers: usize,
    /// How many balances were rounded to tenths.
    pub rounded: usize,
}

/// One player's new balance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BalanceRow {
    /// Its line in the file, from 1.
    pub number: usize,
    pub player: UserId,
    pub balance: Chips,
    /// Whether the id ends in zeros where a spreadsheet puts them. So does about one true id in a thousand.
    pub may_be_rounded: bool,
}

/// Why a file is refused. None of it is used then.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileError {
    Table(TableError),
    NoRows,
    NoAmounts,
    UnclearIds,
    OnlyOtherServers,
    TooManyRows,
    NotAnId { row: usize, text: String },
    RoundedId { row: usize, text: String },
    RepeatedId { row: usize, first: usize },
    NotABalance { row: usize, text: String },
    ExtraCells { row: usize },
    SplitBalance { row: usize },
    Debt { row: usize },
}

impl From<TableError> for FileError {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}

/// This server's rows, or the file's first mistake. `chosen` are the columns to add up, if the manager has picked them.
pub fn read(bytes: &[u8], guild: GuildId, chosen: Option<&[usize]>) -> Result<BalanceFile, FileError> {
    let table = Table::open(bytes, MAX_BYTES, Nested::AsColumns)?;
    let found = table.find(|mut rows| {
        let top = rows.peek(TOP_ROWS);
        let Some(mut columns) = Columns::find(&top, table.is_from_json)? else {
            return rows.take(TOP_ROWS).find_map(Result::err).map_or(Ok(None), |error| Err(FileError::from(error)));
        };
        if let Some(chosen) = chosen {
            columns.amounts.iter_mut().for_each(|column| column.is_used = chosen.contains(&column.index));
        }
        rows.by_ref().take(columns.skipped).for_each(drop);
        read_rows(rows, &columns, guild, table.is_from_json).map(Some)
    });
    found?.ok_or(FileError::NoRows)
}

fn read_rows(rows: Rows<'_>, columns: &Columns, guild: GuildId, is_from_json: bool) -> Result<BalanceFile, FileError> {
    let mut file =
        BalanceFile { rows: Vec::new(), reading: Reading { columns: columns.amounts.clone(), ..Reading::default() } };
    if columns.used().next().is_none() {
        return Ok(file);
    }
    let mut split_balances = (rows.delimiter == b',' && !is_from_json).then(Vec::new);
    let mut first_rows = HashMap::new();
    file.reading.columns.iter_mut().for_each(|column| column.is_used = false);
    for record in rows {
        let record = record?;
        // JSON also has objects that are no one's wallet.
        let has_amount = columns.used().any(|column| !record.cell(column).is_empty());
        if is_from_json && !(has_amount && read_id(own_id(record.cell(columns.id))).is_some()) {
            continue;
        }
        let (id, server) = player_and_server(&record, columns, guild);
        if server.and_then(read_id).is_some_and(|server| server.0 != guild.0) {
            file.reading.other_servers += 1;
            continue;
        }
        let row = read_row(&record, id, columns, &mut file.reading)?;
        if let Some(first) = first_rows.insert(row.player, row.number) {
            return Err(FileError::RepeatedId { row: row.number, first });
        }
        if file.rows.len() == MAX_ROWS {
            return Err(FileError::TooManyRows);
        }
        split_balances = split_balances.and_then(|found| with_split_balance(found, &record, columns));
        file.rows.push(row);
        // The preview must not name a column that no player's row has.
        for (shown, chosen) in file.reading.columns.iter_mut().zip(&columns.amounts) {
            shown.is_used |= chosen.is_used && !record.cell(chosen.index).is_empty();
        }
    }

    let is_short = |row: &&BalanceRow| row.player.to_string().len() < ID_DIGITS;
    match (file.rows.iter().find(is_short), split_balances.unwrap_or_default().first()) {
        _ if file.rows.is_empty() && file.reading.other_servers > 0 => Err(FileError::OnlyOtherServers),
        _ if file.rows.is_empty() => Err(FileError::NoRows),
        // Among ids of full length, a short one has lost digits.
        (Some(short), _) if !file.rows.iter().all(|row| is_short(&row)) => {
            Err(FileError::NotAnId { row: short.number, text: short.player.to_string() })
        }
        (_, Some(&row)) => Err(FileError::SplitBalance { row }),
        _ => Ok(file),
    }
}

/// Adds the row if its balance and an unused cell after it could be one number, as `1,500` under `balance,note`.
/// `None` if the row shows that the next column holds numbers of its own.
fn with_split_balance(mut rows: Vec<usize>, record: &Record, columns: &Columns) -> Option<Vec<usize>> {
    let last = columns.used().last()?;
    let (balance, next) = (record.cell(last), record.cell(last + 1));
    if Amount::read(next).is_some() {
        Amount::read(&format!("{balance},{next}")).filter(|_| balance.len() <= 3)?;
        rows.push(record.number);
    }
    Some(rows)
}

/// The ids of a row's player and server. In JSON they may be keys, in either order.
fn player_and_server<'a>(record: &'a Record, columns: &Columns, guild: GuildId) -> (&'a str, Option<&'a str>) {
    let id = own_id(record.cell(columns.id));
    let other_key = ids_in(record.cell(0)).filter(|key| *key != id).last();
    let in_column = columns.server.map(|column| record.cell(column)).filter(|cell| !cell.is_empty());
    match (in_column, other_key) {
        (Some(server), _) => (id, Some(server)),
        (None, Some(player)) if id.parse() == Ok(guild.0) => (player, Some(id)),
        (None, server) => (id, server),
    }
}

fn read_row(record: &Record, id: &str, columns: &Columns, reading: &mut Reading) -> Result<BalanceRow, FileError> {
    let row = record.number;
    // A comma in 1,000 without quotes moves the cells after it along.
    let has_cells_after = columns.used().any(|column| column + 1 < columns.top.filled());
    if record.filled() > columns.top.filled() || (has_cells_after && record.width() > columns.top.width()) {
        return Err(FileError::ExtraCells { row });
    }
    if is_in_scientific_form(id) {
        return Err(FileError::RoundedId { row, text: text::excerpt(id) });
    }
    let player = read_id(id).ok_or_else(|| FileError::NotAnId { row, text: text::excerpt(id) })?;

    let not_a_balance = |cell: &str| FileError::NotABalance { row, text: text::excerpt(cell) };
    let cells: Vec<&str> = columns.used().map(|column| record.cell(column)).filter(|cell| !cell.is_empty()).collect();
    let mut sum = cells.first().map(|_| Amount::of(0)).ok_or_else(|| not_a_balance(""))?;
    for cell in cells {
        let is_in_range = |sum: &Amount| (Amount::of(-MAX_AMOUNT)..=Amount::of(MAX_AMOUNT)).contains(sum);
        sum =
            Amount::read(cell).map(|amount| sum.plus(amount)).filter(is_in_range).ok_or_else(|| not_a_balance(cell))?;
    }
    reading.rounded += usize::from(sum.chips().is_none());
    let may_be_rounded = !id.starts_with('<') && ends_in_lost_digits(player);
    Ok(BalanceRow { number: row, player, balance: sum.nearest_chips(), may_be_rounded })
}
