//! A file of balances, as people save it: a column of user ids or mentions, and one of balances.

mod columns;
mod ids;
mod rows;

use std::collections::HashMap;

use self::columns::{Columns, find_columns};
use self::ids::{ID_DIGITS, ends_in_lost_digits, is_in_scientific_form, read_id};
use self::rows::{FileRow, rows};
use super::{Amount, MAX_AMOUNT, text};
use crate::rules::Chips;
use crate::store::UserId;

/// The most players in one file.
pub const MAX_ROWS: usize = 100_000;
/// The largest file.
pub const MAX_BYTES: usize = 10 << 20;

/// How many rows are searched for the header and the first balance.
const TOP_ROWS: usize = 50;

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
    NoRows,
    UnclearColumns,
    TooManyRows,
    NotAnId { row: usize, text: String },
    RoundedId { row: usize, text: String },
    RepeatedId { row: usize, first: usize },
    NotABalance { row: usize, text: String },
    ExtraCells { row: usize },
    SplitBalance { row: usize },
    Debt { row: usize },
}

/// Every row of the file, or its first mistake.
pub fn read(bytes: &[u8]) -> Result<Vec<BalanceRow>, FileError> {
    let text = text::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let mut error = FileError::NoRows;
    for delimiter in text::DELIMITERS.into_iter().chain([b' ']) {
        let top: Vec<FileRow> = rows(&text, delimiter).take(TOP_ROWS).collect();
        match find_columns(&top) {
            Ok(columns) => return read_table(&text, delimiter, columns),
            Err(FileError::NoRows) => {}
            Err(other) => error = other,
        }
    }
    Err(error)
}

fn read_table(text: &str, delimiter: u8, columns: Columns) -> Result<Vec<BalanceRow>, FileError> {
    let below_header = || rows(text, delimiter).skip(columns.skipped);
    let balances = read_rows(below_header(), columns)?;
    if delimiter == b','
        && columns.has_column_after_balance()
        && let Some(row) = columns.first_split_balance(below_header())
    {
        return Err(FileError::SplitBalance { row });
    }
    Ok(balances)
}

fn read_rows(rows: impl Iterator<Item = FileRow>, columns: Columns) -> Result<Vec<BalanceRow>, FileError> {
    let mut read = Vec::new();
    let mut first_rows = HashMap::new();
    for row in rows {
        let row = read_row(&row, columns)?;
        if let Some(first) = first_rows.insert(row.player, row.number) {
            return Err(FileError::RepeatedId { row: row.number, first });
        }
        if read.len() == MAX_ROWS {
            return Err(FileError::TooManyRows);
        }
        read.push(row);
    }
    if read.is_empty() {
        return Err(FileError::NoRows);
    }
    // Among ids of full length, a short one has lost digits.
    let is_short = |row: &BalanceRow| row.player.to_string().len() < ID_DIGITS;
    if !read.iter().all(is_short)
        && let Some(short) = read.iter().find(|row| is_short(row))
    {
        return Err(FileError::NotAnId { row: short.number, text: short.player.to_string() });
    }
    Ok(read)
}

fn read_row(cells: &FileRow, columns: Columns) -> Result<BalanceRow, FileError> {
    let row = cells.number;
    let id = cells.cell(columns.id);
    let amount = cells.cell(columns.balance);
    if columns.has_extra_cells(cells) {
        return Err(FileError::ExtraCells { row });
    }
    if is_in_scientific_form(id) {
        return Err(FileError::RoundedId { row, text: text::excerpt(id) });
    }
    let player = read_id(id).ok_or_else(|| FileError::NotAnId { row, text: text::excerpt(id) })?;
    let is_in_range = |chips: &Chips| (Chips::whole(-MAX_AMOUNT)..=Chips::whole(MAX_AMOUNT)).contains(chips);
    let balance = read_chips(amount).filter(is_in_range);
    let balance = balance.ok_or_else(|| FileError::NotABalance { row, text: text::excerpt(amount) })?;
    let may_be_rounded = !id.starts_with('<') && ends_in_lost_digits(player);
    Ok(BalanceRow { number: row, player, balance, may_be_rounded })
}

fn read_chips(cell: &str) -> Option<Chips> {
    Amount::read(cell)?.chips()
}
