//! Lists in brackets, amid prose or code.

use super::cards::CardReader;
use super::edges::note_of_skipped;
use super::tokens::{Token, Tokens, has_any};
use super::word::Word;
use super::word_counts::WordCounts;
use super::{ListError, keep};
use crate::analysis::{List, MIN_ROUND_CARDS};

/// Opening brackets that are nested deeper than this are ignored, which bounds the memory used.
const MAX_DEPTH: usize = 64;

/// Adds each list that stands in brackets. Returns whether there were any.
pub(super) fn read(text: &str, lists: &mut Vec<List>) -> Result<bool, ListError> {
    if !has_any(text, *b"([{") && !has_any(text, *b"]}<") {
        return Ok(false);
    }
    let mut reader = Reader { text, lists, current: Group::default(), outer: Vec::new(), end_of_last_list: None };
    let mut tokens = Tokens::new(text);
    while let Some(token) = tokens.next() {
        match token {
            Token::Word(word) => match Word::of(word) {
                Word::Prose if tokens.take_key(word) => {}
                kind => reader.current.counts.add(kind),
            },
            Token::Open(bracket) => reader.open(bracket, tokens.at - 1),
            Token::Close(bracket) => reader.close(bracket, tokens.at - 1)?,
            Token::Colon => reader.current.counts.add(Word::Prose),
            Token::Comma => {}
        }
    }
    reader.finish()
}

/// What stands in one pair of brackets, or outside all of them.
#[derive(Default)]
struct Group {
    /// The opening bracket, or 0 outside all brackets.
    bracket: u8,
    /// The offset of the opening bracket.
    start: usize,
    counts: WordCounts,
    /// Whether a list has been read from brackets inside this group.
    holds_list: bool,
    /// Whether the bracket is a `(` right after a name, as in a function call.
    is_call: bool,
}

impl Group {
    fn is_list(&self) -> bool {
        let WordCounts { cards, suits, prose, others, .. } = self.counts;
        // Numbers that are not cards count too: `[14, 15, 16, 17]` is a list to refuse, not to pass over.
        let has_several_items = cards >= 2 || (prose == 0 && cards + others >= 3);
        // `range(1, 5)` is code.
        let is_code = self.is_call && cards < MIN_ROUND_CARDS;
        // `(Ace, Spades, 11)` is one card.
        let is_record = cards == 2 && suits == 1;
        has_several_items && !is_code && !is_record && !self.holds_list && !self.counts.is_prose()
    }

    /// As in `[1, [4, 10], 6]`.
    const fn has_cards_beside_a_list(&self) -> bool {
        self.holds_list && self.counts.prose == 0 && self.counts.cards > 0
    }

    /// Counts what an inner group holds as if it had no brackets.
    fn append(&mut self, inner: &Self) {
        self.counts.append(&inner.counts);
        self.holds_list |= inner.holds_list;
    }
}

struct Reader<'a> {
    text: &'a str,
    lists: &'a mut Vec<List>,
    /// The innermost group that is open.
    current: Group,
    /// The groups around `current`, from the outermost.
    outer: Vec<Group>,
    end_of_last_list: Option<usize>,
}

impl Reader<'_> {
    fn open(&mut self, bracket: u8, at: usize) {
        if self.outer.len() == MAX_DEPTH {
            return;
        }
        let is_call = bracket == b'(' && self.text[..at].ends_with(|c: char| c.is_ascii_alphabetic());
        let inner = Group { bracket, start: at, is_call, ..Group::default() };
        self.outer.push(std::mem::replace(&mut self.current, inner));
    }

    /// Goes out to the group around the current one, and returns the one that it has left.
    fn leave_group(&mut self) -> Option<Group> {
        let parent = self.outer.pop()?;
        Some(std::mem::replace(&mut self.current, parent))
    }

    fn close(&mut self, bracket: u8, at: usize) -> Result<(), ListError> {
        // A `>` without its `<` is a comparison, and so is a `<` that is still open when another bracket closes.
        if bracket == b'>' && self.current.bracket != b'<' {
            return Ok(());
        }
        while bracket != b'>'
            && self.current.bracket == b'<'
            && let Some(comparison) = self.leave_group()
        {
            self.current.append(&comparison);
        }

        let Some(group) = self.leave_group() else {
            // A `)` alone may number a line, or be part of a smiley.
            return if bracket != b')' && self.current.is_list() { Err(ListError::Unopened) } else { Ok(()) };
        };
        if group.is_list() {
            self.read_list(group.start, at)?;
        } else if group.is_call {
            self.current.holds_list |= group.holds_list;
        } else if group.has_cards_beside_a_list() {
            return Err(ListError::Outside);
        } else {
            self.current.append(&group);
        }
        Ok(())
    }

    /// Reads the cards between the brackets at these offsets.
    fn read_list(&mut self, opening: usize, closing: usize) -> Result<(), ListError> {
        let cards = CardReader::read_all(&self.text[opening + 1..closing]).map_err(|error| error.after(self.lists))?;
        let text_before = self.text.get(self.end_of_last_list.unwrap_or(0)..opening).unwrap_or_default();
        let notes = note_of_skipped(text_before).into_iter().collect();
        keep(self.lists, List { cards, notes })?;
        self.end_of_last_list = Some(closing + 1);
        self.current.holds_list = true;
        // Cards on both sides of the list are not in a row.
        self.current.counts.add(Word::Other);
        Ok(())
    }

    /// Returns whether any list was read.
    fn finish(mut self) -> Result<bool, ListError> {
        while let Some(unclosed) = self.leave_group() {
            let is_list = unclosed.bracket != b'<' && unclosed.is_list();
            // An open `(` before a list may be part of a smiley, as in `:(`.
            let surrounds_list = b"[{".contains(&unclosed.bracket) && unclosed.holds_list;
            if is_list || surrounds_list {
                return Err(ListError::Unclosed);
            }
            self.current.append(&unclosed);
        }
        if self.current.holds_list && self.current.counts.longest_run >= MIN_ROUND_CARDS {
            return Err(ListError::Outside);
        }
        if let (Some(end), Some(last)) = (self.end_of_last_list, self.lists.last_mut()) {
            last.notes.extend(note_of_skipped(&self.text[end..]));
        }
        Ok(self.end_of_last_list.is_some())
    }
}
