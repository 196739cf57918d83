//! Every wallet as CSV, and what a file of balances would change.

use super::format::{grouped, name, quote};
use super::{Action, Download, Emphasis, File, Locale, Message, t};
use crate::casino::balances::{BalanceChanges, BalancesSet};
use crate::input::balance_file::{FileError, MAX_ROWS};
use crate::store::Holding;

/// The answer to `/balances` without a file. `None` if the CSV is over the limit.
pub fn list(locale: &Locale, holdings: &[Holding], upload_limit: usize) -> Option<Message> {
    // Without the byte order mark, Excel misreads Korean names.
    let mut csv = String::from("\u{feff}user,name,balance\n");
    for Holding { player, name, balance } in holdings {
        csv += &format!("{player},{},{balance}\n", as_text(name.as_deref().unwrap_or_default()));
    }
    if csv.len() > upload_limit {
        return None;
    }
    let file = File { name: "balances.csv", alt: t!(locale, "balances-alt"), bytes: csv.into() };
    Some(Message {
        file: Some(Download { file, text_without_it: t!(locale, "balances-without-csv") }),
        ..Message::private(t!(locale, "balances", wallets = grouped(holdings.len())))
    })
}

/// A name as one cell. An apostrophe keeps a spreadsheet from taking it for a formula, a number or a date.
fn as_text(name: &str) -> String {
    let apostrophe = if name.starts_with(|c: char| !c.is_alphabetic()) { "'" } else { "" };
    format!("\"{apostrophe}{}\"", name.replace('"', "\"\""))
}

/// The answer to `/balances` with a file, which asks for a confirmation.
pub fn confirm(locale: &Locale, changes: &BalanceChanges) -> Message {
    let mut lines = vec![t!(
        locale,
        "balances-confirm",
        rows = grouped(changes.rows),
        new = grouped(changes.new_wallets),
        changed = grouped(changes.changed),
        before = locale.chips(changes.before),
        after = locale.chips(changes.after),
    )];
    for (player, before, after) in &changes.largest {
        lines.push(format!("{} · {} → **{}**", name(player), grouped(before), grouped(after)));
    }
    let confirm = Action::SetBalances(changes.file).button(t!(locale, "button-balances"), Emphasis::Danger);
    Message { buttons: vec![confirm], ..Message::private(lines.join("\n")) }
}

/// The message that replaces the confirmation once the balances are set.
pub fn set(locale: &Locale, set: &BalancesSet) -> Message {
    let mut lines = vec![t!(locale, "balances-set", rows = grouped(set.wallets))];
    if !set.called_off.is_empty() {
        lines.push(t!(locale, "rounds-called-off", rounds = grouped(set.called_off.len())));
    }
    Message::private(lines.join("\n"))
}

/// Why a file was refused, with the row to mend.
pub(super) fn file_error(locale: &Locale, error: &FileError) -> String {
    match error {
        FileError::NoRows => t!(locale, "file-no-rows"),
        FileError::UnclearColumns => t!(locale, "file-columns"),
        FileError::TooManyRows => t!(locale, "file-too-many", most = grouped(MAX_ROWS)),
        FileError::NotAnId { row, text } => t!(locale, "file-not-an-id", row = row, text = quote(text)),
        FileError::RoundedId { row, text } => t!(locale, "file-rounded-id", row = row, text = quote(text)),
        FileError::RepeatedId { row, first } => t!(locale, "file-repeated-id", row = row, first = first),
        FileError::NotABalance { row, text } => t!(locale, "file-not-a-balance", row = row, text = quote(text)),
        FileError::SplitBalance { row } => t!(locale, "file-split-balance", row = row),
        FileError::ExtraCells { row } => t!(locale, "file-extra-cells", row = row),
        FileError::Debt { row } => t!(locale, "file-debt", row = row),
    }
}
