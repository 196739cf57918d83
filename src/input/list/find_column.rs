//! Finding the column that holds the cards: by its heading, or else by what the first rows hold.

use super::cards::{CardReader, are_points_of};
use super::headings::Heading;
use super::shape::{is_numbered, is_title};
use super::tokens::{has_word, lines};
use super::word::Word;
use super::word_counts::count_words;
use super::{ListError, SAMPLE};
use crate::input::text::{self, DELIMITERS, is_divider};
use crate::rules::Rank;

/// A longer line is not taken for a header, or for a row of a table that has no header.
const MAX_LINE_BYTES: usize = 4096;
/// How many lines are searched for a header.
const MAX_HEADER_LINES: usize = 100;
/// Rows without a header that have more cells than this are lists of cards.
const MAX_COLUMNS: usize = 8;
const OPENING_BRACKETS: [char; 3] = ['[', '{', '('];
const CLOSING_BRACKETS: [char; 3] = [']', '}', ')'];

/// Where in a row the cards are.
#[derive(Clone, Copy)]
pub(super) struct Column {
    /// A space stands for any run of whitespace.
    pub delimiter: u8,
    pub index: usize,
}

/// The rows below any title and header, and their column of cards. `None` if the text has no columns.
pub(super) fn find_column(text: &str) -> Result<Option<(&str, Column)>, ListError> {
    let filled_lines = lines(text).filter(|(_, line)| !is_divider(line) && has_word(line));
    let (starts, top): (Vec<usize>, Vec<&str>) = filled_lines.take(MAX_HEADER_LINES).unzip();
    for (number, &line) in top.iter().enumerate() {
        // An unclosed bracket starts a list, and not a table.
        if line.len() > MAX_LINE_BYTES
            || line.matches(OPENING_BRACKETS).count() > line.matches(CLOSING_BRACKETS).count()
        {
            break;
        }
        if let Some(column) = by_contents(&top[number..])? {
            return Ok(Some((&text[starts[number]..], column)));
        }
        let may_be_header = is_title(line) || count_words(line).cards == 0;
        let rows_below = &top[number + 1..];
        if !may_be_header || rows_below.is_empty() {
            break;
        }
        let body = &text[starts[number + 1]..];
        match by_header(line, rows_below[0], body) {
            Ok(Some(column)) => return Ok(Some((body, column))),
            Ok(None) => {}
            // An unclear header does not matter if the rows show the column, which the next iteration checks.
            Err(_) if by_contents(rows_below)?.is_some() => {}
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}

/// The column, if `line` is a header of several columns above `body`.
fn by_header(line: &str, first_row: &str, body: &str) -> Result<Option<Column>, ListError> {
    let first_row = &first_row[..first_row.floor_char_boundary(MAX_LINE_BYTES)];
    for delimiter in DELIMITERS.into_iter().filter(|delimiter| line.as_bytes().contains(delimiter)) {
        if let Some(index) = by_delimited_header(line, first_row, body, delimiter)? {
            return Ok(Some(Column { delimiter, index }));
        }
    }
    by_spaced_header(line, first_row, body)
}

fn by_delimited_header(line: &str, first_row: &str, body: &str, delimiter: u8) -> Result<Option<usize>, ListError> {
    let header = text::cells(line, delimiter);
    let row_width = text::cells(first_row, delimiter).len();
    let names = header.iter().filter(|name| !name.is_empty()).count();
    let candidates = columns_headed_as_cards(&header, body, delimiter);

    let Some(&(best, index)) = candidates.first() else {
        // Columns without a heading for cards are refused, so that their cells are not read as one list.
        let heads_columns = names > 1 && row_width == header.len() && !is_title(first_row);
        return if heads_columns && !line.contains(OPENING_BRACKETS) { Err(ListError::Columns) } else { Ok(None) };
    };
    let row_is_a_list = row_width <= 1 && count_words(first_row).cards > 1;
    if row_width > header.len() || row_is_a_list {
        return Ok(None);
    }
    if candidates.get(1).is_some_and(|&(second, _)| second == best) {
        return Err(ListError::Columns);
    }
    // A column of row numbers may have no heading.
    let has_several_columns = names > 1 || (index > 0 && row_width > 1);
    Ok(has_several_columns.then_some(index))
}

/// Each heading that may mean cards, with its index. The likeliest is first.
fn columns_headed_as_cards(header: &[String], body: &str, delimiter: u8) -> Vec<(Heading, usize)> {
    // Several rows are sampled, so that one typo does not make a column of points win.
    let top = lines(&body[..body.floor_char_boundary(MAX_LINE_BYTES)]).take(SAMPLE);
    let sample: Vec<Vec<String>> = top.map(|(_, row)| text::cells(row, delimiter)).collect();
    let holds_a_card = |index: usize| {
        let mut cells = sample.iter().filter_map(|row| row.get(index));
        cells.any(|cell| count_words(cell).cards > 0)
    };
    let mut candidates = Vec::new();
    for (index, name) in header.iter().enumerate() {
        if let Some(heading) = Heading::of(name)
            && (heading.is_sure() || holds_a_card(index))
        {
            candidates.push((heading, index));
        }
    }
    candidates.sort_by_key(|&(heading, index)| (!holds_a_card(index), heading));
    candidates
}

/// Headings that are lined up with spaces look like a title, so they count only above numbered rows.
fn by_spaced_header(line: &str, first_row: &str, body: &str) -> Result<Option<Column>, ListError> {
    let names: Vec<&str> = line.split_whitespace().collect();
    let Some(named) = names.iter().position(|name| Heading::of(name).is_some()) else { return Ok(None) };
    if !is_numbered(body) {
        return Ok(None);
    }
    let columns_without_heading = first_row.split_whitespace().count().saturating_sub(names.len());
    match named + columns_without_heading {
        // That column holds the rows' numbers.
        0 => Err(ListError::Columns),
        index => Ok(Some(Column { delimiter: b' ', index })),
    }
}

/// Rows without a header have columns if one column holds suits, or the points of the cards.
fn by_contents(rows: &[&str]) -> Result<Option<Column>, ListError> {
    let sample = &rows[..rows.len().min(SAMPLE)];
    if sample.len() < 2 || sample.iter().any(|row| row.len() > MAX_LINE_BYTES) {
        return Ok(None);
    }
    for delimiter in DELIMITERS.into_iter().chain([b' ']) {
        let Some(columns) = columns_of(sample, delimiter) else { continue };
        let holds_suits = |cells: &&Vec<String>| cells.iter().all(|cell| Word::of(cell) == Word::Suit);
        let has_suits = columns.iter().filter(holds_suits).count() == 1;
        // Numbers beside their own points could be a plain list. Suits or names show that they are not.
        let holds_the_cards = |candidate: &RankColumn, other: &RankColumn| {
            let column = Column { delimiter, index: candidate.index };
            are_points_of(&candidate.ranks, &other.ranks) && (has_suits || has_card_names(rows, column))
        };
        let index = match &rank_columns(&columns)[..] {
            [only] if has_suits => only.index,
            [first, second] if holds_the_cards(first, second) => first.index,
            [first, second] if holds_the_cards(second, first) => second.index,
            [_, _, ..] if has_suits => return Err(ListError::Columns),
            _ => continue,
        };
        return Ok(Some(Column { delimiter, index }));
    }
    Ok(None)
}

/// The cells of each column, if every row has the same number of cells, from 2 to `MAX_COLUMNS`.
fn columns_of(sample: &[&str], delimiter: u8) -> Option<Vec<Vec<String>>> {
    let rows: Vec<Vec<String>> = sample.iter().map(|row| text::cells(row, delimiter)).collect();
    let width = rows.first()?.len();
    if !(2..=MAX_COLUMNS).contains(&width) || rows.iter().any(|row| row.len() != width) {
        return None;
    }
    let column = |index: usize| rows.iter().map(|row| row[index].clone()).collect();
    Some((0..width).map(column).collect())
}

/// A column in which each cell could be one card.
struct RankColumn {
    index: usize,
    ranks: Vec<Rank>,
}

/// The columns whose cells are all cards, except a leading column of row numbers.
fn rank_columns(columns: &[Vec<String>]) -> Vec<RankColumn> {
    let mut found = Vec::new();
    for (index, cells) in columns.iter().enumerate() {
        let ranks: Option<Vec<Rank>> = cells.iter().map(|cell| CardReader::read_single(cell)).collect();
        if let Some(ranks) = ranks {
            found.push(RankColumn { index, ranks });
        }
    }
    if found.len() > 1 && counts_up(&columns[found[0].index]) {
        found.remove(0);
    }
    found
}

fn counts_up(cells: &[String]) -> bool {
    let counts_from = |first: usize| cells.iter().zip(first..).all(|(cell, number)| cell.parse() == Ok(number));
    counts_from(0) || counts_from(1)
}

/// Whether the column has a card that is not written as a number, such as `K`.
/// It looks past the sample, because a sorted deck may begin with numbers only.
fn has_card_names(rows: &[&str], column: Column) -> bool {
    let is_name = |cell: &String| cell.parse::<u8>().is_err() && CardReader::read_single(cell).is_some();
    let mut short_rows = rows.iter().filter(|row| row.len() <= MAX_LINE_BYTES);
    short_rows.any(|row| text::cells(row, column.delimiter).get(column.index).is_some_and(is_name))
}
