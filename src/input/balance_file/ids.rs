//! Users' ids as files hold them, and what spreadsheets do to them.

use crate::input::table::JSON_KEYS;
use crate::input::text::{self, ID_DIGITS, is_id};
use crate::store::UserId;

/// A spreadsheet keeps this many digits of a number.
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

/// The id that is the key of an object in JSON. Any other cell stays as it is.
pub(super) fn own_id(cell: &str) -> &str {
    keys_in(cell).next_back().filter(|key| is_id(key)).unwrap_or(cell)
}

/// The ids among the keys that lead to an object in JSON.
pub(super) fn ids_in(cell: &str) -> impl Iterator<Item = &str> {
    keys_in(cell).filter(|key| is_id(key))
}

fn keys_in(cell: &str) -> impl DoubleEndedIterator<Item = &str> {
    cell.strip_prefix(JSON_KEYS).into_iter().flat_map(|keys| keys.split(' '))
}
