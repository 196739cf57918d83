//! A file of balances, as people save it: a column of user ids or mentions, and one of balances.

use std::collections::HashMap;

use super::numbers::read_chips;
use super::wager::MAX_AMOUNT;
use crate::analysis::text;
use crate::rules::Chips;
use crate::store::UserId;

pub const MAX_ROWS: usize = 100_000;
pub const MAX_BYTES: usize = 10 << 20;

/// The header and the first row stand within so many rows of the top.
const TOP_ROWS: usize = 50;
/// Discord's ids have 17 digits or more, and a spreadsheet keeps 15.
const ID_DIGITS: usize = 17;
const SPREADSHEET_DIGITS: usize = 15;

// Headings, without spaces or punctuation. An earlier group wins.
const ID_HEADINGS: [&[&str]; 2] = [
    &["userid", "memberid", "discordid", "playerid", "유저id", "사용자id", "아이디", "mention"],
    &["user", "member", "player", "id", "사용자", "유저"],
];
const BALANCE_HEADINGS: [&[&str]; 2] = [
    &["balance", "잔액"],
    &["chips", "money", "cash", "bank", "total", "coins", "points", "amount", "금액", "돈", "포인트"],
];

/// One player's new balance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BalanceRow {
    /// Its line in the file, from 1.
    pub number: usize,
    pub player: UserId,
    pub balance: Chips,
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
    Debt { row: usize },
}

/// A row that is not empty: its line, and its cells without the empty ones at the end.
type Cells = (usize, Vec<String>);

#[derive(Clone, Copy)]
struct Columns {
    id: usize,
    balance: usize,
    width: usize,
    /// The rows above the first balance.
    skipped: usize,
}

/// Every row of the file, or its first mistake.
pub fn read(bytes: &[u8]) -> Result<Vec<BalanceRow>, FileError> {
    let text = text::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let text = text::fold(&text);
    let mut error = FileError::NoRows;
    for delimiter in text::DELIMITERS.into_iter().chain([b' ']) {
        let top: Vec<Cells> = rows(&text, delimiter).take(TOP_ROWS).collect();
        match find_columns(&top) {
            Ok(columns) => return read_rows(rows(&text, delimiter).skip(columns.skipped), columns),
            Err(FileError::NoRows) => {}
            Err(other) => error = other,
        }
    }
    Err(error)
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Cells> {
    // Each line is a row, so that a stray quote in a name cannot swallow the rows below it.
    text.lines().zip(1..).filter_map(move |(line, number)| {
        let cells = text::cells(line, delimiter);
        (!cells.iter().all(|cell| text::is_rule(cell))).then_some((number, cells))
    })
}

/// By the header if there is one, and else by what the first row with an id holds.
fn find_columns(top: &[Cells]) -> Result<Columns, FileError> {
    let first_with_id =
        top.iter().position(|(_, cells)| cells.len() > 1 && cells.iter().any(|cell| looks_like_id(cell)));
    let above = &top[..first_with_id.unwrap_or(top.len())];
    for (index, (_, cells)) in above.iter().enumerate() {
        let Some(balance) = headed(cells, BALANCE_HEADINGS)? else { continue };
        let by_content = first_with_id.and_then(|row| only(&top[row].1, looks_like_id));
        if let Some(id) = by_content.map_or_else(|| headed(cells, ID_HEADINGS), |id| Ok(Some(id)))?
            && cells.len() > 1
        {
            return Ok(Columns { id, balance, width: cells.len(), skipped: index + 1 });
        }
    }
    let (_, cells) = &top[first_with_id.ok_or(FileError::NoRows)?];
    let id = only(cells, looks_like_id).ok_or(FileError::UnclearColumns)?;
    let is_balance = |cell: &str| !looks_like_id(cell) && read_chips(cell).is_some();
    let balance = if cells.len() == 2 { Some(1 - id) } else { only(cells, is_balance) };
    let balance = balance.ok_or(FileError::UnclearColumns)?;
    // A row that has a balance is no title, even if its id is mistyped.
    let is_title = |(_, cells): &&Cells| cells.len() < 2 || !cells.get(balance).is_some_and(|cell| is_balance(cell));
    Ok(Columns { id, balance, width: cells.len(), skipped: above.iter().take_while(is_title).count() })
}

/// The column with one of these headings. Two that are equally good are an error.
fn headed(cells: &[String], headings: [&[&str]; 2]) -> Result<Option<usize>, FileError> {
    for names in headings {
        let is_named =
            |cell: &str| names.contains(&cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "").as_str());
        if cells.iter().any(|cell| is_named(cell)) {
            return only(cells, is_named).map(Some).ok_or(FileError::UnclearColumns);
        }
    }
    Ok(None)
}

/// The index of the one cell that fits.
fn only(cells: &[String], fits: impl Fn(&str) -> bool) -> Option<usize> {
    let mut fitting = (0..cells.len()).filter(|&index| fits(&cells[index]));
    fitting.next().filter(|_| fitting.next().is_none())
}

fn read_rows(rows: impl Iterator<Item = Cells>, columns: Columns) -> Result<Vec<BalanceRow>, FileError> {
    let mut read = Vec::new();
    let mut first_rows = HashMap::new();
    for (row, cells) in rows {
        let cell = |index: usize| cells.get(index).map_or("", String::as_str);
        let excerpt = |index: usize| text::excerpt(cell(index));
        // A comma in 1,000 without quotes would else leave a balance of 1.
        if cells.len() > columns.width {
            return Err(FileError::ExtraCells { row });
        }
        if is_in_scientific_form(cell(columns.id)) {
            return Err(FileError::RoundedId { row, text: excerpt(columns.id) });
        }
        let player = read_id(cell(columns.id)).ok_or_else(|| FileError::NotAnId { row, text: excerpt(columns.id) })?;
        let is_in_range = |chips: &Chips| (Chips::whole(-MAX_AMOUNT)..=Chips::whole(MAX_AMOUNT)).contains(chips);
        let balance = read_chips(cell(columns.balance)).filter(is_in_range);
        let balance = balance.ok_or_else(|| FileError::NotABalance { row, text: excerpt(columns.balance) })?;
        if let Some(first) = first_rows.insert(player, row) {
            return Err(FileError::RepeatedId { row, first });
        }
        if read.len() == MAX_ROWS {
            return Err(FileError::TooManyRows);
        }
        read.push(BalanceRow { number: row, player, balance });
    }
    match &read[..] {
        [] => Err(FileError::NoRows),
        [first, _, ..] if read.iter().all(|row| ends_in_lost_digits(row.player)) => {
            Err(FileError::RoundedId { row: first.number, text: first.player.to_string() })
        }
        _ => Ok(read),
    }
}

/// Digits, perhaps as a mention, or in the `="…"` that keeps them text in a spreadsheet.
fn read_id(cell: &str) -> Option<UserId> {
    let in_mention = cell.strip_prefix("<@").and_then(|rest| rest.strip_suffix('>'));
    let digits = text::bare(in_mention.unwrap_or(cell).trim_start_matches(['!', '=', '@']));
    digits.parse::<i64>().ok().filter(|&id| id > 0).map(|id| UserId(id.unsigned_abs()))
}

fn looks_like_id(cell: &str) -> bool {
    is_in_scientific_form(cell) || read_id(cell).is_some() && (cell.starts_with('<') || cell.len() >= ID_DIGITS)
}

fn is_in_scientific_form(cell: &str) -> bool {
    cell.contains(['e', 'E']) && cell.replace(',', ".").parse::<f64>().is_ok_and(|number| number > 1e15)
}

/// A spreadsheet that shows a long id in full has put zeros in place of its last digits.
fn ends_in_lost_digits(player: UserId) -> bool {
    let digits = player.to_string();
    digits.len() >= ID_DIGITS && digits[SPREADSHEET_DIGITS..].bytes().all(|digit| digit == b'0')
}
