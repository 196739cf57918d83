//! A list as one column of a table. A row is one card, unless its cell holds a whole list.

use super::cards::{CardReader, are_points_of, count_cards, not_a_card};
use super::tokens::{Token, Tokens};
use super::word::{Word, is_one_of};
use super::{ListError, keep};
use crate::analysis::{List, MIN_ROUND_CARDS};
use crate::input::table::{Record, Rows};
use crate::rules::{Rank, Value};

/// Headings that may stand for cards, the likeliest first. A "value" column may hold only the cards' points.
const HEADINGS: [&str; 9] = ["card", "cards", "카드", "rank", "deck", "code", "face", "name", "value"];
/// This many of them mean cards, whatever stands below.
const SURE_HEADINGS: usize = 4;
/// The first cell of a row that adds the others up.
const TOTALS: [&str; 3] = ["total", "sum", "합계"];
/// How many rows are looked at to find the column.
const TOP_ROWS: usize = 100;
/// How many rows must agree on what their columns hold.
const SAMPLE: usize = 8;

/// The lists in the column of cards. `None` if the rows have no such column.
pub(super) fn read(mut rows: Rows<'_>, is_from_json: bool) -> Result<Option<Vec<List>>, ListError> {
    let top = rows.peek(TOP_ROWS);
    let Some((skipped, column)) = find(&top, rows.delimiter, is_from_json)? else { return Ok(None) };
    let first_cell = top[skipped..].iter().map(|row| row.cell(column)).find(|cell| !cell.is_empty());
    let has_a_list_in_each_row = first_cell.is_some_and(|cell| count_cards(cell) >= MIN_ROUND_CARDS);
    rows.by_ref().take(skipped).for_each(drop);

    let mut lists = Vec::new();
    let mut cards = Vec::new();
    let mut array = None;
    let mut row = Record::default();
    while rows.read(&mut row)? {
        // In JSON each array of records is a list, and objects elsewhere need not be cards.
        if is_from_json && array.as_deref() != Some(row.cell(0)) {
            if row.cell(column).is_empty() {
                continue;
            }
            array = Some(row.cell(0).to_owned());
            keep_if_any(&mut lists, &mut cards)?;
        }
        if has_a_list_in_each_row {
            keep(&mut lists, list_in_cell(row.cell(column)))?;
        } else {
            cards.push(card_of(&row, column, cards.len())?);
        }
    }
    keep_if_any(&mut lists, &mut cards)?;
    Ok(Some(lists))
}

fn keep_if_any(lists: &mut Vec<List>, cards: &mut Vec<Rank>) -> Result<(), ListError> {
    if cards.is_empty() { Ok(()) } else { keep(lists, Ok(List::of(std::mem::take(cards)))) }
}

fn list_in_cell(cell: &str) -> Result<List, ListError> {
    let cards = CardReader::read_all(cell)?;
    if cards.is_empty() { Err(ListError::Missing { position: 1 }) } else { Ok(List::of(cards)) }
}

fn card_of(row: &Record, column: usize, cards_before: usize) -> Result<Rank, ListError> {
    match row.cell(column) {
        _ if is_one_of(row.cell(0), &TOTALS) => Err(not_a_card(cards_before, row.cell(0))),
        "" => Err(ListError::Missing { position: cards_before + 1 }),
        "0" if row.cells().any(|cell| Word::of(cell) == Word::Suit) => Ok(Value::TEN.rank()),
        cell => CardReader::read_single(cell).ok_or_else(|| not_a_card(cards_before, cell)),
    }
}

/// How many rows stand above the cards, and their column.
fn find(top: &[Record], delimiter: u8, is_from_json: bool) -> Result<Option<(usize, usize)>, ListError> {
    let has_cards = |row: &Record| row.cells().any(|cell| count_cards(cell) > 0);
    for (index, row) in top.iter().enumerate() {
        let below = &top[index + 1..];
        if let Some(column) = by_contents(&top[index..])? {
            return Ok(Some((index, column)));
        }
        if !may_stand_above_cards(row) || below.is_empty() {
            break;
        }
        if has_cards(row) {
            continue;
        }
        match by_header(row, below, delimiter, is_from_json) {
            Ok(Some(column)) => return Ok(Some((index + 1, column))),
            Err(unclear) if by_contents(below)?.is_none() => return Err(unclear),
            _ => {}
        }
    }
    Ok(None)
}

/// A title or a header has words, and may hold a number. A row with a suit is a card, whatever stands before it.
fn may_stand_above_cards(row: &Record) -> bool {
    let is_a_letter = |cell: &str| Word::of(cell) == Word::Other && cell.chars().all(char::is_alphabetic);
    let has_words = row.cells().any(|cell| Word::of(cell) == Word::Prose) || row.cells().all(is_a_letter);
    let mut tokens = row.cells().flat_map(Tokens::new);
    let has_suit = tokens.any(|token| matches!(token, Token::Word(word) if Word::of(word) == Word::Suit));
    has_words && !(has_suit && row.cells().any(|cell| count_cards(cell) > 0))
}

/// The column, if this row is a header of several columns.
fn by_header(header: &Record, below: &[Record], delimiter: u8, is_from_json: bool) -> Result<Option<usize>, ListError> {
    let sample = &below[..below.len().min(SAMPLE)];
    // Headings that are lined up with spaces look like a title, so they count only above numbered rows.
    let is_spaced = delimiter == b' ';
    let is_numbered = sample.len() >= MIN_ROUND_CARDS && counts_up(sample, 0);
    let without_heading = if is_spaced { below[0].filled().saturating_sub(header.filled()) } else { 0 };
    let width = header.filled() + without_heading;
    let fits = (2..=width).contains(&below[0].filled());
    if !(is_from_json || fits) || (is_spaced && !is_numbered) {
        return Ok(None);
    }

    let holds_a_card = |column: usize| sample.iter().any(|row| count_cards(row.cell(column)) > 0);
    let mut candidates = Vec::new();
    for (name, column) in header.cells().zip(without_heading..) {
        let heading = HEADINGS.iter().position(|heading| heading.eq_ignore_ascii_case(name));
        candidates.extend(
            heading
                .filter(|&heading| heading < SURE_HEADINGS || holds_a_card(column))
                .map(|heading| (!holds_a_card(column), heading, column)),
        );
    }
    candidates.sort_unstable();
    match candidates[..] {
        [(_, first, _), (_, second, _), ..] if first == second => Err(ListError::Columns),
        [(_, _, column), ..] if !is_spaced || column > 0 => Ok(Some(column)),
        // Columns without a heading for cards are refused, so that their cells are not read as one list.
        _ if !is_from_json && sample.iter().all(|row| row.filled() == width) && (0..width).any(holds_a_card) => {
            Err(ListError::Columns)
        }
        _ => Ok(None),
    }
}

/// Rows without a header have columns if one column holds suits, or the points of the cards.
fn by_contents(rows: &[Record]) -> Result<Option<usize>, ListError> {
    let sample = &rows[..rows.len().min(SAMPLE)];
    let width = sample.first().map_or(0, Record::filled);
    if sample.len() < 2 || width < 2 || sample.iter().any(|row| row.filled() != width) {
        return Ok(None);
    }
    let holds_suits = |&column: &usize| sample.iter().all(|row| Word::of(row.cell(column)) == Word::Suit);
    let has_suits = (0..width).filter(holds_suits).count() == 1;
    let ranks_in = |column: usize| {
        let ranks: Option<Vec<Rank>> = sample.iter().map(|row| CardReader::read_single(row.cell(column))).collect();
        Some((column, ranks?))
    };
    let mut ranks: Vec<(usize, Vec<Rank>)> = (0..width).filter_map(ranks_in).collect();
    if ranks.len() > 1 && counts_up(sample, ranks[0].0) {
        ranks.remove(0);
    }
    // Numbers beside their own points could be a plain list. Suits or names show that they are not.
    let has_names = |column: usize| rows.iter().any(|row| row.cell(column).starts_with(char::is_alphabetic));
    let holds_the_cards = |(column, cards): &(usize, Vec<Rank>), (_, points): &(usize, Vec<Rank>)| {
        are_points_of(cards, points) && (has_suits || has_names(*column))
    };
    Ok(match &ranks[..] {
        [(only, _)] if has_suits => Some(*only),
        [first, second] if holds_the_cards(first, second) => Some(first.0),
        [first, second] if holds_the_cards(second, first) => Some(second.0),
        [_, _, ..] if has_suits => return Err(ListError::Columns),
        _ => None,
    })
}

fn counts_up(rows: &[Record], column: usize) -> bool {
    let counts_from =
        |first: usize| rows.iter().zip(first..).all(|(row, number)| row.cell(column).parse() == Ok(number));
    counts_from(0) || counts_from(1)
}
