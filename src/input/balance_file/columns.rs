//! Finding the column of ids and the column of balances.

use super::ids::{SPREADSHEET_DIGITS, looks_like_id};
use super::rows::FileRow;
use super::{FileError, read_chips};

// Headings, without spaces or punctuation.
const SURE_ID_HEADINGS: &[&str] =
    &["userid", "memberid", "discordid", "playerid", "유저id", "사용자id", "아이디", "mention"];
const OTHER_ID_HEADINGS: &[&str] = &["user", "member", "player", "id", "사용자", "유저"];
const SURE_BALANCE_HEADINGS: &[&str] = &["balance", "잔액"];
#[rustfmt::skip]
const OTHER_BALANCE_HEADINGS: &[&str] = &[
    "chips", "money", "cash", "wallet", "purse", "bank", "total", "networth", "coins", "credits", "gold", "points",
    "amount", "금액", "돈", "지갑", "은행", "포인트",
];

/// The layout of a file.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub id: usize,
    pub balance: usize,
    /// How many cells the header or the first row has, without the empty ones at its end.
    filled: usize,
    /// How many cells that row has, with the empty ones at its end.
    width: usize,
    /// How many rows come before the first balance.
    pub skipped: usize,
}

impl Columns {
    /// Whether the balance is not the last column.
    pub const fn has_column_after_balance(&self) -> bool {
        self.balance + 1 < self.filled
    }

    /// Whether a comma in 1,000 without quotes may have moved the row's cells along.
    pub const fn has_extra_cells(&self, row: &FileRow) -> bool {
        row.cells.len() > self.filled || (row.width > self.width && self.has_column_after_balance())
    }

    /// The first row whose balance and next cell could be one number, as `1,500` under `balance,note`.
    /// `None` if another row shows that the next column holds numbers of its own.
    pub fn first_split_balance(&self, rows: impl Iterator<Item = FileRow>) -> Option<usize> {
        let mut first = None;
        for row in rows {
            let balance = row.cell(self.balance);
            let next = row.cell(self.balance + 1);
            if read_chips(next).is_none() {
                continue;
            }
            let could_be_one_number = digits_in(balance) <= 3 && read_chips(&format!("{balance},{next}")).is_some();
            if !could_be_one_number {
                return None;
            }
            first = first.or(Some(row.number));
        }
        first
    }
}

/// Finds the columns by the header, or without a header by the contents of the first row that has an id.
pub(super) fn find_columns(top: &[FileRow]) -> Result<Columns, FileError> {
    let has_id = |row: &FileRow| row.cells.len() > 1 && row.cells.iter().any(|cell| looks_like_id(cell));
    let (above, rest) = top.split_at(top.iter().position(has_id).unwrap_or(top.len()));
    let first_with_id = rest.first();
    for (index, row) in above.iter().enumerate() {
        if let Some((id, balance)) = by_header(row, first_with_id)? {
            return Ok(Columns { id, balance, filled: row.cells.len(), width: row.width, skipped: index + 1 });
        }
    }

    let first = first_with_id.ok_or(FileError::NoRows)?;
    let (id, balance) = by_contents(first).ok_or(FileError::UnclearColumns)?;
    // Titles are skipped. A row with a balance or most of an id is a mistyped entry, and must be reported.
    let is_title = |row: &&FileRow| {
        let has_balance = looks_like_amount(row.cell(balance));
        let has_id = digits_in(row.cell(id)) >= SPREADSHEET_DIGITS;
        row.cells.len() == 1 || (!has_balance && !has_id)
    };
    let skipped = above.iter().take_while(is_title).count();
    Ok(Columns { id, balance, filled: first.cells.len(), width: first.width, skipped })
}

/// The columns of the ids and the balances, if this row is a header.
fn by_header(header: &FileRow, first_with_id: Option<&FileRow>) -> Result<Option<(usize, usize)>, FileError> {
    let Some(balance) = column_with_heading(&header.cells, &[SURE_BALANCE_HEADINGS, OTHER_BALANCE_HEADINGS])? else {
        return Ok(None);
    };
    // A sure heading wins, as a column of ids may hold a server's id. Next comes the one column that holds an id.
    // A heading such as `user` comes last, as its column may hold names.
    let holding_an_id = first_with_id.and_then(|row| only_match(&row.cells, looks_like_id));
    let id = match (column_with_heading(&header.cells, &[SURE_ID_HEADINGS]), holding_an_id) {
        (Ok(Some(id)), _) | (_, Some(id)) => Some(id),
        (Ok(None), None) => column_with_heading(&header.cells, &[OTHER_ID_HEADINGS])?,
        (Err(unclear), None) => return Err(unclear),
    };
    match id {
        Some(id) if header.cells.len() > 1 => Ok(Some((id, balance))),
        _ => Ok(None),
    }
}

/// The columns of the id and the balance, in a row that has one id and one other number.
fn by_contents(row: &FileRow) -> Option<(usize, usize)> {
    let id = only_match(&row.cells, looks_like_id)?;
    if row.cells.len() == 2 {
        return Some((id, 1 - id));
    }
    // Any digit counts. Else a rank would be taken for the balance when the amount cannot be read.
    let balance = only_match(&row.cells, |cell| !looks_like_id(cell) && digits_in(cell) > 0)?;
    Some((id, balance))
}

/// Whether the cell is meant as an amount, even one that is refused, such as `1.000` or `2.25`. A date is not.
fn looks_like_amount(cell: &str) -> bool {
    let groups_with_points = read_chips(&cell.replace('.', ",")).is_some();
    let is_decimal = digits_in(cell) > 0 && cell.replace(',', ".").parse::<f64>().is_ok();
    read_chips(cell).is_some() || groups_with_points || is_decimal
}

fn digits_in(cell: &str) -> usize {
    cell.bytes().filter(u8::is_ascii_digit).count()
}

/// The column whose heading is in one of the groups, which are tried in order. Two matches in a group are an error.
fn column_with_heading(cells: &[String], groups: &[&[&str]]) -> Result<Option<usize>, FileError> {
    for names in groups {
        let is_named =
            |cell: &str| names.contains(&cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "").as_str());
        if cells.iter().any(|cell| is_named(cell)) {
            return only_match(cells, is_named).map(Some).ok_or(FileError::UnclearColumns);
        }
    }
    Ok(None)
}

/// The index of the cell that fits. `None` unless exactly one does.
fn only_match(cells: &[String], fits: impl Fn(&str) -> bool) -> Option<usize> {
    let mut fitting = (0..cells.len()).filter(|&index| fits(&cells[index]));
    let first = fitting.next()?;
    if fitting.next().is_none() { Some(first) } else { None }
}
