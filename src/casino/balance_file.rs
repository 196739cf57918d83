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
    &[
        "chips",
        "money",
        "cash",
        "wallet",
        "purse",
        "bank",
        "total",
        "networth",
        "coins",
        "credits",
        "gold",
        "points",
        "amount",
        "금액",
        "돈",
        "지갑",
        "은행",
        "포인트",
    ],
];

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
    Debt { row: usize },
}

/// A line that is not empty.
struct Row {
    number: usize,
    /// Without the empty ones at the end.
    cells: Vec<String>,
    /// With them.
    width: usize,
}

impl Row {
    fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", String::as_str)
    }
}

#[derive(Clone, Copy)]
struct Columns {
    id: usize,
    balance: usize,
    /// The cells of the header or the first row, without and with the empty ones at its end.
    filled: usize,
    width: usize,
    /// The rows above the first balance.
    skipped: usize,
}

impl Columns {
    /// Whether a comma in 1,000 without quotes may have moved the row's cells along.
    const fn has_extra_cells(&self, row: &Row) -> bool {
        let has_columns_after_balance = self.balance + 1 < self.filled;
        row.cells.len() > self.filled || row.width > self.width && has_columns_after_balance
    }
}

/// Every row of the file, or its first mistake.
pub fn read(bytes: &[u8]) -> Result<Vec<BalanceRow>, FileError> {
    let text = text::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let mut error = FileError::NoRows;
    for delimiter in text::DELIMITERS.into_iter().chain([b' ']) {
        let top: Vec<Row> = rows(&text, delimiter).take(TOP_ROWS).collect();
        match find_columns(&top) {
            Ok(columns) => return read_rows(rows(&text, delimiter).skip(columns.skipped), columns),
            Err(FileError::NoRows) => {}
            Err(other) => error = other,
        }
    }
    Err(error)
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    // Each line is a row, so that a stray quote in a name cannot swallow the rows below it.
    text.lines().zip(1..).filter_map(move |(line, number)| {
        // A line is folded only if it has no plain delimiter. Else a name's ’ or · would become a quote or a comma.
        let line = if line.as_bytes().contains(&delimiter) { line.into() } else { text::fold(line) };
        let fold = |cell: &String| text::bare(&text::fold(cell)).to_owned();
        let mut cells: Vec<String> = text::all_cells(&line, delimiter).iter().map(fold).collect();
        let width = cells.len();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        (!cells.iter().all(|cell| text::is_rule(cell))).then_some(Row { number, cells, width })
    })
}

/// By the header if there is one, and else by what the first row with an id holds.
fn find_columns(top: &[Row]) -> Result<Columns, FileError> {
    let has_id = |row: &Row| row.cells.len() > 1 && row.cells.iter().any(|cell| looks_like_id(cell));
    let first_with_id = top.iter().position(has_id);
    let above = &top[..first_with_id.unwrap_or(top.len())];
    for (index, Row { cells, width, .. }) in above.iter().enumerate() {
        let Some(balance) = headed(cells, BALANCE_HEADINGS)? else { continue };
        let by_content = first_with_id.and_then(|row| only(&top[row].cells, looks_like_id));
        // `user id` is sure, while `user` may head names, and another column may hold a server's id.
        let sure = headed(cells, [ID_HEADINGS[0], &[]]).ok().flatten().or(by_content);
        if let Some(id) = sure.map_or_else(|| headed(cells, ID_HEADINGS), |id| Ok(Some(id)))?
            && cells.len() > 1
        {
            return Ok(Columns { id, balance, filled: cells.len(), width: *width, skipped: index + 1 });
        }
    }
    let Row { cells, width, .. } = &top[first_with_id.ok_or(FileError::NoRows)?];
    let id = only(cells, looks_like_id).ok_or(FileError::UnclearColumns)?;
    // Any digit counts. Else a rank would be taken for the balance when the amount cannot be read.
    let has_a_number = |cell: &str| !looks_like_id(cell) && digits_in(cell) > 0;
    let balance = if cells.len() == 2 { Some(1 - id) } else { only(cells, has_a_number) };
    let balance = balance.ok_or(FileError::UnclearColumns)?;
    // A row that has a balance or most of an id is mistyped, and no title.
    let is_title = |row: &&Row| {
        let has_balance = row.cells.len() > 1 && read_chips(row.cell(balance)).is_some();
        let has_id = row.cells.len() > 1 && digits_in(row.cell(id)) >= SPREADSHEET_DIGITS;
        !has_balance && !has_id
    };
    let skipped = above.iter().take_while(is_title).count();
    Ok(Columns { id, balance, filled: cells.len(), width: *width, skipped })
}

fn digits_in(cell: &str) -> usize {
    cell.bytes().filter(u8::is_ascii_digit).count()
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

fn read_rows(rows: impl Iterator<Item = Row>, columns: Columns) -> Result<Vec<BalanceRow>, FileError> {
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
    let is_short = |row: &&BalanceRow| row.player.0.ilog10() + 1 < ID_DIGITS as u32;
    match read.iter().find(is_short) {
        _ if read.is_empty() => Err(FileError::NoRows),
        Some(short) if !read.iter().all(|row| is_short(&row)) => {
            Err(FileError::NotAnId { row: short.number, text: short.player.to_string() })
        }
        _ => Ok(read),
    }
}

fn read_row(cells: &Row, columns: Columns) -> Result<BalanceRow, FileError> {
    let (row, id, amount) = (cells.number, cells.cell(columns.id), cells.cell(columns.balance));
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
