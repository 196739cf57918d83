//! Lists between Discord's code marks. These set a list apart as brackets do, but may hold a title or a count as well.

use super::edges::note_of_skipped;
use super::word::Word;
use super::word_counts::count_words;
use super::{ListError, columns, lines};
use crate::analysis::{List, MIN_ROUND_CARDS};

/// The most parts of the text around the code that get a note.
const MOST_NOTES: usize = 2;

/// Adds each list that is marked as code. Returns whether there were any.
pub(super) fn read(text: &str, lists: &mut Vec<List>) -> Result<bool, ListError> {
    if !text.contains('`') {
        return Ok(false);
    }
    let lists_before = lists.len();
    let mark = if text.contains("```") { "```" } else { "`" };
    let mut has_cards_outside = false;
    let mut notes = Vec::new();
    for (index, part) in text.split(mark).enumerate() {
        let is_code = index % 2 == 1;
        let counts = count_words(part);
        if is_code && counts.cards >= 2 && !counts.is_prose() {
            read_code(without_language(part), lists)?;
        } else {
            notes.extend(note_of_skipped(part));
            has_cards_outside |= counts.longest_run >= MIN_ROUND_CARDS || (counts.cards > 1 && counts.prose == 0);
        }
    }
    if let Some(last) = lists.last_mut() {
        if has_cards_outside {
            return Err(ListError::Outside);
        }
        last.notes.extend(notes.into_iter().take(MOST_NOTES));
    }
    Ok(lists.len() > lists_before)
}

fn read_code(code: &str, lists: &mut Vec<List>) -> Result<(), ListError> {
    if !columns::read(code, lists)? {
        lines::read(code, lists)?;
    }
    Ok(())
}

/// A block's first line may name its language, as `c++` does.
fn without_language(block: &str) -> &str {
    let Some((first_line, rest)) = block.split_once('\n') else { return block };
    let is_a_name = first_line.bytes().all(|byte| byte.is_ascii_lowercase() || b"+#".contains(&byte));
    let is_a_card = matches!(Word::of(first_line), Word::Card(_));
    if is_a_name && !is_a_card { rest } else { block }
}
