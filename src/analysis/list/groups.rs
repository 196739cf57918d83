//! Lists in brackets or in code marks, amid prose or code.

use super::cards::Cards;
use super::tokens::{Token, Tokens, census, has_any};
use super::word::{Census, Word};
use super::{List, ListError, Note, ROUND, keep, lines, table};
use crate::analysis::text;

/// Brackets deeper than this are not told apart, which bounds the memory that they take.
const DEEPEST: usize = 64;

#[derive(Default)]
struct Group {
    bracket: u8,
    start: usize,
    census: Census,
    holds_list: bool,
    /// A round bracket right after a name.
    is_call: bool,
}

impl Group {
    /// Numbers that are no cards count too: `[14, 15, 16, 17]` is a list to refuse, not to pass over.
    fn is_list(&self) -> bool {
        let Census { cards, suits, prose, others, .. } = self.census;
        let several = cards >= 2 || prose == 0 && cards + others >= 3;
        // `range(1, 5)` is code.
        let is_code = self.is_call && cards < ROUND;
        // `(Ace, Spades, 11)` is one card.
        let is_record = cards == 2 && suits == 1;
        several && !is_code && !is_record && !self.holds_list && !self.census.is_prose()
    }

    fn absorb(&mut self, inner: &Self) {
        self.census.absorb(&inner.census);
        self.holds_list |= inner.holds_list;
    }
}

/// Whether there were any such lists.
pub(super) fn read(text: &str, lists: &mut Vec<List>) -> Result<bool, ListError> {
    let earlier = lists.len();
    if has_any(text, *b"([{") || has_any(text, *b"]}<") {
        brackets(text, lists)?;
    }
    if lists.len() == earlier && text.contains('`') {
        code_spans(text, lists)?;
    }
    Ok(lists.len() > earlier)
}

fn brackets(text: &str, lists: &mut Vec<List>) -> Result<(), ListError> {
    let (mut group, mut outer) = (Group::default(), Vec::<Group>::new());
    let mut tokens = Tokens::new(text);
    let mut read_up_to = 0;
    while let Some(token) = tokens.next() {
        match token {
            Token::Word(word) => match Word::of(word) {
                Word::Prose if tokens.take_key(word) => {}
                word => group.census.add(word),
            },
            Token::Open(bracket) if outer.len() < DEEPEST => {
                let is_call = bracket == b'(' && text[..tokens.at - 1].ends_with(|c: char| c.is_ascii_alphabetic());
                outer.push(std::mem::replace(
                    &mut group,
                    Group { bracket, start: tokens.at, is_call, ..Group::default() },
                ));
            }
            Token::Close(b'>') if group.bracket != b'<' => {}
            Token::Close(bracket) => {
                // A `<` that meets another bracket's end was a comparison.
                while bracket != b'>'
                    && group.bracket == b'<'
                    && let Some(mut parent) = outer.pop()
                {
                    parent.absorb(&group);
                    group = parent;
                }
                let Some(mut parent) = outer.pop() else {
                    if bracket != b')' && group.is_list() {
                        return Err(ListError::Unopened);
                    }
                    continue;
                };
                if group.is_list() {
                    let cards = Cards::of(&text[group.start..tokens.at - 1]).map_err(|error| error.after(lists))?;
                    let before = text.get(read_up_to..group.start - 1).unwrap_or_default();
                    keep(lists, List { cards, notes: Vec::from_iter(skipped(before)) })?;
                    read_up_to = tokens.at;
                    parent.holds_list = true;
                    parent.census.add(Word::Other);
                } else if group.holds_list && !group.is_call && group.census.prose == 0 && group.census.cards > 0 {
                    return Err(ListError::Outside);
                } else if group.is_call {
                    parent.holds_list |= group.holds_list;
                } else {
                    parent.absorb(&group);
                }
                group = parent;
            }
            Token::Colon => group.census.add(Word::Prose),
            Token::Open(_) | Token::Comma => {}
        }
    }
    while let Some(mut parent) = outer.pop() {
        // An open `(` before a list may be a sad face.
        if group.bracket != b'<' && group.is_list() || b"[{".contains(&group.bracket) && group.holds_list {
            return Err(ListError::Unclosed);
        }
        parent.absorb(&group);
        group = parent;
    }
    if let Some(last) = lists.last_mut().filter(|_| read_up_to > 0) {
        last.notes.extend(skipped(&text[read_up_to..]));
    }
    if group.holds_list && group.census.longest >= ROUND { Err(ListError::Outside) } else { Ok(()) }
}

/// A note of the text around a list, if it has words or cards.
fn skipped(around: &str) -> Option<Note> {
    let found = census(around);
    let words = around.trim_matches(|c: char| !c.is_alphanumeric());
    (found.prose + found.cards > 0).then(|| Note::Skipped(text::excerpt(words)))
}

/// Discord's code marks set a list apart as brackets do, but may hold a title or a count as well.
fn code_spans(text: &str, lists: &mut Vec<List>) -> Result<(), ListError> {
    let mut outside = false;
    let mut notes = Vec::new();
    for (index, span) in text.split(if text.contains("```") { "```" } else { "`" }).enumerate() {
        let found = census(span);
        if index % 2 == 1 && found.cards >= 2 && !found.is_prose() {
            // A block may name its language, as in ```c.
            let code = span
                .split_once('\n')
                .filter(|(name, _)| name.bytes().all(|b| b.is_ascii_lowercase() || b"+#".contains(&b)));
            let code = code.filter(|(name, _)| !matches!(Word::of(name), Word::Card(_))).map_or(span, |(_, code)| code);
            if !table::read(code, lists)? {
                lines::read(code, lists)?;
            }
        } else {
            notes.extend(skipped(span));
            outside |= found.longest >= ROUND || found.cards > 1 && found.prose == 0;
        }
    }
    if let Some(last) = lists.last_mut() {
        last.notes.extend(notes.into_iter().take(2));
    }
    if outside && !lists.is_empty() { Err(ListError::Outside) } else { Ok(()) }
}
