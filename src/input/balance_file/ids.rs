//! Users' ids as files hold them, and what spreadsheets do to them.

use crate::input::text;
use crate::store::UserId;

/// Discord's ids have 17 digits or more, and a spreadsheet keeps 15.
pub(super) const ID_DIGITS: usize = 17;
pub(super) const SPREADSHEET_DIGITS: usize = 15;

/// Reads an id: plain digits, a mention, or digits in the `="…"` that keeps them text in a spreadsheet.
pub(super) fn read_id(cell: &str) -> Option<UserId> {
    let in_mention = cell.strip_prefix("<@").and_then(|rest| rest.strip_suffix('>'));
    let digits = text::trim_cell(in_mention.unwrap_or(cell).trim_start_matches(['!', '=', '@']));
    digits.parse::<i64>().ok().filter(|&id| id > 0).map(|id| UserId(id.unsigned_abs()))
}

/// Whether the cell is meant as an id, even one that is rounded. A short number is more likely a balance.
pub(super) fn looks_like_id(cell: &str) -> bool {
    let is_mention_or_long = cell.starts_with('<') || cell.len() >= ID_DIGITS;
    is_in_scientific_form(cell) || (is_mention_or_long && read_id(cell).is_some())
}

/// Whether the cell is an id that a spreadsheet has turned into a number like `1.23457E+17`.
pub(super) fn is_in_scientific_form(cell: &str) -> bool {
    cell.contains(['e', 'E']) && cell.replace(',', ".").parse::<f64>().is_ok_and(|number| number > 1e15)
}

/// Whether every digit after the 15th is 0, as in an id that a spreadsheet has rounded.
pub(super) fn ends_in_lost_digits(player: UserId) -> bool {
    let digits = player.to_string();
    digits.len() >= ID_DIGITS && digits[SPREADSHEET_DIGITS..].bytes().all(|digit| digit == b'0')
}
