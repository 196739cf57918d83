//! A list as one column of a table.

use csv::StringRecord;

use super::cards::{Cards, refusal};
use super::shape::{is_numbered, is_title};
use super::tokens::{census, has_word, lines};
use super::word::card_column;
use super::{List, ListError};
use crate::analysis::text::{self, DELIMITERS, bare, is_rule};

/// A longer line is no header.
const WIDEST: usize = 4096;
/// A header stands within so many lines of the top.
const DEEPEST: usize = 100;

/// `None` unless a header of several columns stands above the cards.
pub(super) fn read(text: &str) -> Option<Result<List, ListError>> {
    let mut rest = lines(text).filter(|(_, line)| !text::is_rule(line) && has_word(line)).take(DEEPEST).peekable();
    while let Some((start, line)) =
        rest.next().filter(|(_, line)| line.len() <= WIDEST && (is_title(line) || census(line).cards == 0))
    {
        let &(body, row) = rest.peek()?;
        for delimiter in DELIMITERS.into_iter().filter(|&delimiter| line.as_bytes().contains(&delimiter)) {
            let (header, first) = (cells(line, delimiter), cells(&row[..row.floor_char_boundary(WIDEST)], delimiter));
            let fits = first.len() <= header.len() && (first.len() > 1 || census(row).cards <= 1);
            let named: Vec<(usize, usize)> =
                header.iter().enumerate().filter_map(|(index, name)| Some((card_column(name)?, index))).collect();
            let filled = header.iter().filter(|name| !name.is_empty()).count();
            match named.iter().min() {
                Some(&(fit, _)) if fits && named.iter().filter(|&&(other, _)| other == fit).count() > 1 => {
                    return Some(Err(ListError::Columns));
                }
                Some(&(_, index)) if fits && header.len() > 1 && (filled > 1 || index > 0 && first.len() > 1) => {
                    return Some(column(&text[start..], delimiter, index));
                }
                None if filled > 1
                    && first.len() == header.len()
                    && !is_title(row)
                    && !line.contains(['[', '{', '(']) =>
                {
                    return Some(Err(ListError::Columns));
                }
                _ => {}
            }
        }
        // Columns that are lined up with spaces look like a title, so the rows must be numbered.
        let names: Vec<&str> = line.split_whitespace().collect();
        if let Some(index) = names.iter().position(|name| card_column(name).is_some())
            && is_numbered(&text[body..])
        {
            let unnamed = row.split_whitespace().count().saturating_sub(names.len());
            let rows =
                lines(&text[start..]).map(|(_, row)| row.split_whitespace().collect::<Vec<_>>().join("\t") + "\n");
            return Some(if index + unnamed == 0 {
                Err(ListError::Columns)
            } else {
                column(&rows.collect::<String>(), b'\t', index + unnamed)
            });
        }
    }
    None
}

/// Without the empty ones at the end.
fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let record = text::csv_reader(line, delimiter).into_records().flatten().next().unwrap_or_default();
    let mut cells: Vec<String> = record.iter().map(|cell| bare(cell).into()).collect();
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    cells
}

/// `text` begins with the header.
fn column(text: &str, delimiter: u8, index: usize) -> Result<List, ListError> {
    let (mut reader, mut record, mut cards) =
        (text::csv_reader(text, delimiter), StringRecord::new(), Cards::default());
    let mut next = |record: &mut StringRecord| reader.read_record(record).unwrap_or(false);
    next(&mut record);
    let odd_quotes = memchr::memchr_iter(b'"', text.as_bytes()).count() % 2 == 1;
    while next(&mut record) {
        // A quote that is never closed swallows the rows below it.
        if odd_quotes && record.iter().any(|cell| cell.trim_end().contains(['\n', '\r'])) {
            return Err(ListError::OpenQuote { position: cards.len() + 1 });
        }
        let (cell, before) = (record.get(index).unwrap_or_default(), cards.len());
        if is_rule(cell) && record.iter().all(is_rule) {
            continue;
        }
        if let Some(total) = record
            .get(0)
            .map(bare)
            .filter(|first| ["total", "sum", "합계"].iter().any(|name| name.eq_ignore_ascii_case(first)))
        {
            return Err(cards.refuse(total));
        }
        cards.read(cell)?;
        match cards.len() - before {
            0 => return Err(cards.missing()),
            1 => {}
            _ => return Err(refusal(before, cell.trim())),
        }
    }
    Ok(List { cards: cards.finish()?, notes: Vec::new() })
}
