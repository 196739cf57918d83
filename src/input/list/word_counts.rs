//! Counting the kinds of word in a text, to tell cards from prose.

use super::tokens::{Token, Tokens};
use super::word::Word;

/// Only this many tokens are counted. That is enough to tell prose from cards, and keeps a huge line cheap.
const TOKENS_COUNTED: usize = 400;

/// How many words of each kind a text has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WordCounts {
    pub cards: usize,
    pub suits: usize,
    pub prose: usize,
    pub others: usize,
    /// The most cards in a row.
    pub longest_run: usize,
    /// The cards in a row at the end.
    last_run: usize,
    starts_with_prose: bool,
}

/// Counts the first words of a text.
pub(super) fn count_words(text: &str) -> WordCounts {
    let mut counts = WordCounts::default();
    for token in Tokens::new(text).take(TOKENS_COUNTED) {
        if let Token::Word(word) = token {
            counts.add(Word::of(word));
        }
    }
    counts
}

impl WordCounts {
    /// Counts the next word.
    #[inline(always)]
    pub fn add(&mut self, word: Word) {
        match word {
            Word::Card(_) => self.add_cards(1),
            Word::Joined(cards) => self.add_cards(cards),
            Word::Prose => {
                self.starts_with_prose |= self.cards + self.others == 0;
                self.prose += 1;
                self.last_run = 0;
            }
            Word::Other => {
                self.others += 1;
                self.last_run = 0;
            }
            Word::Suit => self.suits += 1,
            Word::Filler => {}
        }
    }

    #[inline(always)]
    fn add_cards(&mut self, cards: usize) {
        self.cards += cards;
        self.last_run += cards;
        self.longest_run = self.longest_run.max(self.last_run);
    }

    /// Counts the words of a text that follows.
    pub fn append(&mut self, next: &Self) {
        self.starts_with_prose |= self.cards + self.others == 0 && next.starts_with_prose;
        self.last_run = if next.prose + next.others == 0 { self.last_run + next.cards } else { 0 };
        self.longest_run = self.longest_run.max(self.last_run).max(next.longest_run);
        self.cards += next.cards;
        self.suits += next.suits;
        self.prose += next.prose;
        self.others += next.others;
    }

    /// Whether the text is prose that may hold a number, and not cards that may hold a typo.
    pub fn is_prose(&self) -> bool {
        // A list seldom begins with a typo, so a first word counts twice.
        let words = self.prose + self.others + usize::from(self.starts_with_prose);
        self.prose > 0 && self.longest_run < 3 && words > self.cards
    }
}
