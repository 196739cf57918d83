//! A list as one column of a spreadsheet. A row is one card, unless its cell holds a whole list.

use csv::StringRecord;

use super::cards::CardReader;
use super::find_column::{Column, find_column};
use super::tokens::lines;
use super::word::{Word, is_one_of};
use super::word_counts::count_words;
use super::{ListError, keep};
use crate::analysis::{List, MIN_ROUND_CARDS};
use crate::input::text::{self, is_divider, trim_cell};

/// The first cell of a row that adds the others up.
const TOTALS: [&str; 3] = ["total", "sum", "합계"];

/// Adds the lists in the column of cards. Returns whether the text has columns.
pub(super) fn read(text: &str, lists: &mut Vec<List>) -> Result<bool, ListError> {
    let Some((body, column)) = find_column(text)? else { return Ok(false) };
    if column.delimiter == b' ' {
        read_column(&with_tabs_for_spaces(body), Column { delimiter: b'\t', ..column }, lists)?;
    } else {
        read_column(body, column, lists)?;
    }
    Ok(true)
}

/// A CSV reader would take each of several spaces for a delimiter.
fn with_tabs_for_spaces(body: &str) -> String {
    let mut rows = String::new();
    for (_, row) in lines(body) {
        let cells: Vec<&str> = row.split_whitespace().collect();
        rows += &cells.join("\t");
        rows.push('\n');
    }
    rows
}

fn read_column(body: &str, column: Column, lists: &mut Vec<List>) -> Result<(), ListError> {
    let mut rows = text::csv_reader(body, column.delimiter);
    let mut row = StringRecord::new();
    let mut cards = CardReader::default();
    // `None` until the first row has shown whether a cell holds one card or a whole list.
    let mut has_a_list_in_each_row = None;
    let has_odd_quotes = memchr::memchr_iter(b'"', body.as_bytes()).count() % 2 == 1;
    // The reader cannot fail here: the text is valid UTF-8, and rows of unequal lengths are allowed.
    while let Ok(true) = rows.read_record(&mut row) {
        // A quote that is never closed swallows the rows below it.
        if has_odd_quotes && row.iter().any(|cell| cell.trim_end().contains(['\n', '\r'])) {
            return Err(ListError::OpenQuote { position: cards.len() + 1 });
        }
        let cell = card_cell(&row, column.index);
        if is_divider(cell) && row.iter().all(is_divider) {
            continue;
        }
        let first_cell = trim_cell(row.get(0).unwrap_or_default());
        if is_one_of(first_cell, &TOTALS) {
            return Err(cards.not_a_card(first_cell));
        }
        if *has_a_list_in_each_row.get_or_insert_with(|| count_words(cell).cards >= MIN_ROUND_CARDS) {
            keep(lists, list_in_cell(cell).map_err(|error| error.after(lists))?)?;
        } else {
            cards.read_one(cell).map_err(|error| error.after(lists))?;
        }
    }
    if has_a_list_in_each_row == Some(false) {
        keep(lists, List::of(cards.finish()?))?;
    }
    Ok(())
}

/// The row's cell in the column of cards. In a row with a suit, 0 means a ten.
#[inline(always)]
fn card_cell(row: &StringRecord, index: usize) -> &str {
    let cell = row.get(index).unwrap_or_default();
    if cell == "0" && row.iter().any(|other| Word::of(trim_cell(other)) == Word::Suit) { "10" } else { cell }
}

fn list_in_cell(cell: &str) -> Result<List, ListError> {
    let cards = CardReader::read_all(cell.trim().trim_matches(['[', ']']))?;
    if cards.is_empty() { Err(ListError::Missing { position: 1 }) } else { Ok(List::of(cards)) }
}
