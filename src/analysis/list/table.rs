//! A list as one column of a table. A row is one card, unless its cell holds a whole list.

use csv::StringRecord;

use super::cards::{Cards, are_points_of};
use super::shape::{is_numbered, is_title};
use super::tokens::{census, has_word, lines};
use super::word::{Word, card_heading};
use super::{List, ListError, ROUND, SAMPLE, keep};
use crate::analysis::text::{self, DELIMITERS, bare, is_rule};
use crate::rules::Rank;

/// A longer line is no header, and no row of a table without one.
const WIDEST: usize = 4096;
/// A header stands within so many lines of the top.
const DEEPEST: usize = 100;

/// Where a table's cards are.
struct Column {
    /// The offset of the first row below any header.
    body: usize,
    delimiter: u8,
    index: usize,
}

/// Returns whether the text is a table.
pub(super) fn read(text: &str, lists: &mut Vec<List>) -> Result<bool, ListError> {
    let Some(Column { body, delimiter, index }) = find_column(text)? else { return Ok(false) };
    if delimiter == b' ' {
        let rows = lines(&text[body..]).map(|(_, row)| row.split_whitespace().collect::<Vec<_>>().join("\t") + "\n");
        read_column(&rows.collect::<String>(), b'\t', index, lists)?;
    } else {
        read_column(&text[body..], delimiter, index, lists)?;
    }
    Ok(true)
}

fn find_column(text: &str) -> Result<Option<Column>, ListError> {
    let top: Vec<(usize, &str)> =
        lines(text).filter(|(_, line)| !is_rule(line) && has_word(line)).take(DEEPEST).collect();
    for (number, &(start, line)) in top.iter().enumerate() {
        if line.len() > WIDEST {
            break;
        }
        // Below an open bracket stand the items of a list, and the line with the bracket may hold the first of them.
        if line.matches(['[', '{', '(']).count() > line.matches([']', '}', ')']).count() {
            break;
        }
        if let Some((delimiter, index)) = by_contents(&top[number..])? {
            return Ok(Some(Column { body: start, delimiter, index }));
        }
        let may_be_header = is_title(line) || census(line).cards == 0;
        let Some(&(body, row)) = top.get(number + 1).filter(|_| may_be_header) else { break };
        match by_header(line, row, &text[body..]) {
            Ok(None) => {}
            Ok(Some((delimiter, index))) => return Ok(Some(Column { body, delimiter, index })),
            Err(_) if by_contents(&top[number + 1..])?.is_some() => {}
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}

/// The delimiter and the column, if `line` is a header of several columns above `row`.
fn by_header(line: &str, row: &str, body: &str) -> Result<Option<(u8, usize)>, ListError> {
    let row = &row[..row.floor_char_boundary(WIDEST)];
    for delimiter in DELIMITERS.into_iter().filter(|&delimiter| line.as_bytes().contains(&delimiter)) {
        let header = text::cells(line, delimiter);
        let first = text::cells(row, delimiter);
        let fits = first.len() <= header.len() && (first.len() > 1 || census(row).cards <= 1);
        // More rows than the first are asked, or one typo would give the place to a column of points.
        let top = lines(&body[..body.floor_char_boundary(WIDEST)]).take(SAMPLE);
        let sample: Vec<Vec<String>> = top.map(|(_, row)| text::cells(row, delimiter)).collect();
        let holds_a_card =
            |index: usize| sample.iter().filter_map(|row| row.get(index)).any(|cell| census(cell).cards > 0);
        // Only `card` and `rank` are sure to mean cards. Other headings must have one below them.
        let mut named: Vec<(usize, usize)> =
            header.iter().enumerate().filter_map(|(index, name)| Some((card_heading(name)?, index))).collect();
        named.retain(|&(fit, index)| fit < 2 || holds_a_card(index));
        named.sort_by_key(|&(fit, index)| (!holds_a_card(index), fit));
        let names = header.iter().filter(|name| !name.is_empty()).count();
        match named[..] {
            [(best, _), (second, _), ..] if fits && best == second => return Err(ListError::Columns),
            [(_, index), ..] if fits && header.len() > 1 && (names > 1 || index > 0 && first.len() > 1) => {
                return Ok(Some((delimiter, index)));
            }
            [] if names > 1 && first.len() == header.len() && !is_title(row) && !line.contains(['[', '{', '(']) => {
                return Err(ListError::Columns);
            }
            _ => {}
        }
    }
    // Columns that are lined up with spaces look like a title, so the rows must be numbered.
    let names: Vec<&str> = line.split_whitespace().collect();
    let Some(index) = names.iter().position(|name| card_heading(name).is_some()).filter(|_| is_numbered(body)) else {
        return Ok(None);
    };
    match index + row.split_whitespace().count().saturating_sub(names.len()) {
        0 => Err(ListError::Columns),
        index => Ok(Some((b' ', index))),
    }
}

/// The same for rows without a header. They are a table if one column holds suits, or the points of the cards.
fn by_contents(rows: &[(usize, &str)]) -> Result<Option<(u8, usize)>, ListError> {
    let all_rows = rows;
    let rows = &rows[..rows.len().min(SAMPLE)];
    if rows.len() < 2 || rows.iter().any(|(_, row)| row.len() > WIDEST) {
        return Ok(None);
    }
    for delimiter in DELIMITERS.into_iter().chain([b' ']) {
        let rows: Vec<Vec<String>> = rows.iter().map(|(_, row)| text::cells(row, delimiter)).collect();
        let width = rows[0].len();
        if !(2..=SAMPLE).contains(&width) || rows.iter().any(|row| row.len() != width) {
            continue;
        }
        let cells = |index: usize| rows.iter().map(move |row| row[index].as_str());
        let counts_up =
            |index| [0, 1].iter().any(|&first| cells(index).zip(first..).all(|(cell, row)| cell.parse() == Ok(row)));
        let mut of_cards: Vec<(usize, Vec<Rank>)> =
            (0..width).filter_map(|index| Some((index, cells(index).map(one_card).collect::<Option<_>>()?))).collect();
        if of_cards.len() > 1 && counts_up(of_cards[0].0) {
            of_cards.remove(0);
        }
        let has_suits = (0..width).filter(|&index| cells(index).all(|cell| Word::of(cell) == Word::Suit)).count() == 1;
        // A sorted deck has its first name below the sample.
        let has_names = |index: usize| {
            let is_name = |cell: &String| cell.parse::<u8>().is_err() && one_card(cell).is_some();
            let mut short_rows = all_rows.iter().filter(|(_, row)| row.len() <= WIDEST);
            short_rows.any(|(_, row)| text::cells(row, delimiter).get(index).is_some_and(is_name))
        };
        match &of_cards[..] {
            [(index, _)] if has_suits => return Ok(Some((delimiter, *index))),
            [(index, cards), (_, points)] if are_points_of(cards, points) && (has_suits || has_names(*index)) => {
                return Ok(Some((delimiter, *index)));
            }
            [(_, points), (index, cards)] if are_points_of(cards, points) && (has_suits || has_names(*index)) => {
                return Ok(Some((delimiter, *index)));
            }
            [_, _, ..] if has_suits => return Err(ListError::Columns),
            _ => {}
        }
    }
    Ok(None)
}

fn one_card(cell: &str) -> Option<Rank> {
    let mut cards = Cards::default();
    cards.read_one(cell).ok().and(cards.last())
}

fn read_column(body: &str, delimiter: u8, index: usize, lists: &mut Vec<List>) -> Result<(), ListError> {
    let mut reader = text::csv_reader(body, delimiter);
    let mut record = StringRecord::new();
    let mut cards = Cards::default();
    let mut has_a_list_in_each_row = None;
    let has_odd_quotes = memchr::memchr_iter(b'"', body.as_bytes()).count() % 2 == 1;
    while reader.read_record(&mut record).unwrap_or(false) {
        // A quote that is never closed swallows the rows below it.
        if has_odd_quotes && record.iter().any(|cell| cell.trim_end().contains(['\n', '\r'])) {
            return Err(ListError::OpenQuote { position: cards.len() + 1 });
        }
        let cell = record.get(index).unwrap_or_default();
        let is_zero_for_ten = cell == "0" && record.iter().any(|other| Word::of(bare(other)) == Word::Suit);
        let cell = if is_zero_for_ten { "10" } else { cell };
        if is_rule(cell) && record.iter().all(is_rule) {
            continue;
        }
        let first = bare(record.get(0).unwrap_or_default());
        if ["total", "sum", "합계"].iter().any(|name| name.eq_ignore_ascii_case(first)) {
            return Err(cards.refuse(first));
        }
        if *has_a_list_in_each_row.get_or_insert_with(|| census(cell).cards >= ROUND) {
            let list = Cards::of(cell.trim().trim_matches(['[', ']'])).map_err(|error| error.after(lists))?;
            if list.is_empty() {
                return Err(cards.missing().after(lists));
            }
            keep(lists, List::of(list))?;
        } else {
            cards.read_one(cell).map_err(|error| error.after(lists))?;
        }
    }
    if has_a_list_in_each_row == Some(false) {
        keep(lists, List::of(cards.finish()?))?;
    }
    Ok(())
}
