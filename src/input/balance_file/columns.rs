//! Finding the column of ids, and the columns that hold amounts.

use super::FileError;
use super::ids::{SPREADSHEET_DIGITS, looks_like_id, own_id};
use crate::input::Amount;
use crate::input::table::Record;

// Parts of headings, in lower case.
const SERVER_WORDS: [&str; 3] = ["guild", "server", "서버"];
const USER_WORDS: [&str; 7] = ["user", "member", "discord", "player", "유저", "사용자", "아이디"];
const TOTALS: [&str; 5] = ["total", "networth", "totalbalance", "합계", "총액"];
#[rustfmt::skip]
const MONEY_WORDS: [&str; 18] = [
    "bal", "money", "cash", "wallet", "purse", "bank", "chip", "coin", "credit", "gold", "point", "amount",
    "잔액", "금액", "돈", "지갑", "은행", "포인트",
];
/// A heading with one of these is about money, and is not a player's.
#[rustfmt::skip]
const NOT_MONEY_WORDS: [&str; 16] = [
    "default", "global", "max", "limit", "cap", "space", "last", "time", "level", "name",
    "won", "lost", "spent", "xp", "inventory", "item",
];

/// A column that holds amounts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AmountColumn {
    /// Its place in a row, from 0.
    pub index: usize,
    /// It is empty if the file has no header.
    pub heading: String,
    /// Whether it counts towards the balances.
    pub is_used: bool,
}

/// The layout of a file.
pub(super) struct Columns {
    pub id: usize,
    pub server: Option<usize>,
    pub amounts: Vec<AmountColumn>,
    /// The header, or else the first row.
    pub top: Record,
    /// How many rows come before the first balance.
    pub skipped: usize,
}

impl Columns {
    /// Finds the columns by the first row that has an id, and the header above it. `None` if there is no such row.
    pub fn find(rows: &[Record], is_from_json: bool) -> Result<Option<Self>, FileError> {
        let has_id = |row: &Record| row.filled() > 1 && row.cells().any(|cell| looks_like_id(own_id(cell)));
        let first_with_id = rows.iter().position(has_id);
        let above = &rows[..first_with_id.unwrap_or(rows.len())];
        let header = above.iter().rposition(is_header).or(is_from_json.then_some(0));
        let Some(first) = header.or(first_with_id) else { return Ok(None) };
        let heading = |column: usize| if header.is_some() { rows[first].cell(column) } else { "" };
        let body = &rows[header.map_or(first, |header| header + 1)..];
        let width = rows[first].filled();

        let holds_ids = |&column: &usize| body.iter().any(|row| looks_like_id(own_id(row.cell(column))));
        // A column such as `server_rank` holds no servers.
        let names_servers = |&column: &usize| {
            let name = letters(heading(column));
            SERVER_WORDS.contains(&name.trim_end_matches("id")) || (has_any(&name, &SERVER_WORDS) && holds_ids(&column))
        };
        let server = (0..width).find(names_servers);
        let names_users = |&column: &usize| has_any(heading(column), &USER_WORDS) || letters(heading(column)) == "id";
        let others = || (0..width).filter(|&column| Some(column) != server);
        let with_ids: Vec<usize> = others().filter(holds_ids).collect();
        let id = match with_ids[..] {
            [only] => only,
            [] => others().find(names_users).ok_or(FileError::NoRows)?,
            _ => with_ids.iter().copied().find(names_users).ok_or(FileError::UnclearIds)?,
        };

        let holds_amounts = |&column: &usize| body.iter().any(|row| looks_like_amount(row.cell(column)));
        let may_be_amounts = |&column: &usize| holds_amounts(&column) || is_money(heading(column)) || width == 2;
        let columns = others().filter(|column| *column != id && !with_ids.contains(column)).filter(may_be_amounts);
        let mut amounts: Vec<AmountColumn> =
            columns.map(|index| AmountColumn { index, heading: heading(index).into(), is_used: false }).collect();
        if amounts.is_empty() {
            return Err(FileError::NoAmounts);
        }
        use_the_likeliest(&mut amounts, width);

        // Titles are skipped. A row with an amount or most of an id is a mistyped entry, and must be reported.
        let is_title = |row: &&Record| {
            let has_amount = amounts.iter().any(|column| looks_like_amount(row.cell(column.index)));
            row.filled() == 1 || (!has_amount && digits_in(row.cell(id)) < SPREADSHEET_DIGITS)
        };
        let skipped = header.map_or_else(|| above.iter().take_while(is_title).count(), |header| header + 1);
        Ok(Some(Self { id, server, amounts, top: rows[first].clone(), skipped }))
    }

    /// The places of the columns that are added up.
    pub fn used(&self) -> impl Iterator<Item = usize> {
        self.amounts.iter().filter(|column| column.is_used).map(|column| column.index)
    }
}

/// The total if there is one, else all that look like money, else the only column beside the ids.
fn use_the_likeliest(amounts: &mut [AmountColumn], width: usize) {
    let total = amounts.iter().find(|column| is_total(&column.heading)).map(|column| column.index);
    // Without headings, a lone column of numbers may be the ranks, beside amounts that cannot be read.
    let is_the_only = amounts.len() == 1 && (width == 2 || amounts[0].index > 0 || !amounts[0].heading.is_empty());
    for column in amounts {
        column.is_used = total.map_or(is_the_only || is_money(&column.heading), |total| total == column.index);
    }
}

fn is_header(row: &Record) -> bool {
    let has_a_known_heading =
        row.cells().any(|cell| is_money(cell) || has_any(cell, &USER_WORDS) || letters(cell) == "id");
    row.filled() > 1 && has_a_known_heading && !row.cells().any(looks_like_amount)
}

fn is_total(heading: &str) -> bool {
    TOTALS.contains(&letters(own_name(heading)).as_str())
}

/// The `loan` of `bank.loan`.
fn own_name(heading: &str) -> &str {
    heading.rsplit('.').find(|name| !name.is_empty()).unwrap_or(heading)
}

fn is_money(heading: &str) -> bool {
    is_total(heading) || (has_any(own_name(heading), &MONEY_WORDS) && !has_any(heading, &NOT_MONEY_WORDS))
}

fn has_any(heading: &str, words: &[&str]) -> bool {
    words.iter().any(|word| letters(heading).contains(word))
}

fn letters(heading: &str) -> String {
    heading.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}

/// Whether the cell is meant as an amount, even one that is refused, such as `1.000` or `2,25`. A date is not.
fn looks_like_amount(cell: &str) -> bool {
    [cell.into(), cell.replace('.', ","), cell.replace(',', ".")]
        .iter()
        .any(|cell: &String| digits_in(cell) > 0 && Amount::read(cell).is_some())
}

fn digits_in(cell: &str) -> usize {
    cell.bytes().filter(u8::is_ascii_digit).count()
}
