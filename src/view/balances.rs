//! Every wallet as CSV, and what a file of balances would change.

use super::format::{grouped, joined, name, quote};
use super::{Action, Download, Emphasis, File, Locale, Menu, MenuItem, Message, limits, problem, t};
use crate::casino::balances::{BalanceChanges, BalancesSet};
use crate::input::balance_file::{AmountColumn, FileError, MAX_ROWS, Reading};
use crate::input::text;
use crate::store::{EventId, Holding};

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

/// The answer to `/balances` with a file, which asks for a confirmation. `upload` is the command that brought the file.
pub fn confirm(locale: &Locale, upload: EventId, reading: &Reading, changes: &BalanceChanges) -> Message {
    let mut lines = vec![t!(
        locale,
        "balances-confirm",
        rows = grouped(changes.rows),
        new = grouped(changes.new_wallets),
        changed = grouped(changes.changed),
        before = locale.chips(changes.before),
        after = locale.chips(changes.after),
    )];
    lines.extend(reading_lines(locale, reading));
    if let Some(max_bet) = changes.dwarfed_max_bet {
        lines.push(t!(locale, "balances-dwarf-bets", max = locale.chips(max_bet.chips())));
    }
    for (player, before, after) in &changes.largest {
        lines.push(format!("{} · {} → **{}**", name(player), grouped(before), grouped(after)));
    }
    let confirm = Action::SetBalances(changes.file).button(t!(locale, "button-balances"), Emphasis::Danger);
    Message { buttons: vec![confirm], menu: menu(locale, upload, reading), ..Message::private(lines.join("\n")) }
}

/// The answer to a file in which no column is known to hold the balances.
pub fn ask_for_columns(locale: &Locale, upload: EventId, reading: &Reading) -> Message {
    Message { menu: menu(locale, upload, reading), ..Message::private(t!(locale, "balances-choose")) }
}

fn reading_lines(locale: &Locale, reading: &Reading) -> Vec<String> {
    let names = |is_used: bool| {
        let columns = reading.columns.iter().filter(move |column| column.is_used == is_used);
        columns.map(|column| quote(&column_name(locale, column)))
    };
    let mut lines = vec![t!(locale, "balances-columns", columns = joined(names(true), " + "))];
    if names(false).next().is_some() {
        lines.push(t!(locale, "balances-columns-left-out", columns = joined(names(false), ", ")));
    }
    if reading.other_servers > 0 {
        lines.push(t!(locale, "balances-other-servers", rows = grouped(reading.other_servers)));
    }
    if reading.rounded > 0 {
        lines.push(t!(locale, "balances-rounded", rows = grouped(reading.rounded)));
    }
    lines
}

/// `None` if there is nothing to choose.
fn menu(locale: &Locale, upload: EventId, reading: &Reading) -> Option<Menu> {
    if matches!(&reading.columns[..], [only] if only.is_used) {
        return None;
    }
    let item = |column: &AmountColumn| MenuItem {
        number: column.index,
        label: column_name(locale, column),
        is_chosen: column.is_used,
    };
    let mut items: Vec<MenuItem> = reading.columns.iter().map(item).collect();
    items.sort_by_key(|item| !item.is_chosen);
    items.truncate(limits::CHOICES);
    Some(Menu { action: Action::ChooseColumns(upload), prompt: t!(locale, "balances-menu"), most: items.len(), items })
}

fn column_name(locale: &Locale, column: &AmountColumn) -> String {
    match column.heading.as_str() {
        "" => t!(locale, "balances-column", number = column.index + 1),
        heading => text::excerpt(heading),
    }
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
        FileError::Table(error) => problem::table(locale, error),
        FileError::NoAmounts => t!(locale, "file-no-amounts"),
        FileError::UnclearIds => t!(locale, "file-columns"),
        FileError::OnlyOtherServers => t!(locale, "file-other-servers"),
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
