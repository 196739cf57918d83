//! The inside of a list: cards with their suits, and the first mistake among them.

use super::ListError;
use super::tokens::{Token, Tokens};
use super::word::{Word, joined_cards};
use crate::input::table::TableError;
use crate::input::text;
use crate::rules::{Rank, Value};

/// The cards of one list so far.
#[derive(Default)]
pub(super) struct CardReader {
    pub ranks: Vec<Rank>,
    /// How many words were no cards.
    pub bad_words: usize,
    mistake: Option<ListError>,
    /// How many cards had been read when the last suit came as a word of its own, and how many such words there were.
    last_suit_after: Option<usize>,
    suit_words: usize,
    /// How many pairs of brackets have held one card each, as in `(Ace, 11)`.
    pub records: usize,
}

impl CardReader {
    /// The cards of a text that holds nothing else.
    pub fn read_all(text: &str) -> Result<Vec<Rank>, ListError> {
        let mut reader = Self::default();
        reader.read(text);
        reader.finish()
    }

    /// The card of a cell that holds exactly one.
    #[inline]
    pub fn read_single(cell: &str) -> Option<Rank> {
        match Word::of(cell) {
            Word::Card(rank) => Some(rank),
            _ => Self::read_all(cell).ok().filter(|cards| cards.len() == 1)?.pop(),
        }
    }

    /// How many cards and bad words there have been.
    pub const fn items(&self) -> usize {
        self.ranks.len() + self.bad_words
    }

    fn read(&mut self, text: &str) {
        let mut tokens = Tokens::new(text);
        while let Some(token) = tokens.next() {
            match token {
                Token::Word(word) => self.add(word, tokens.kind_of(word)),
                Token::Gap => self.note_gap(),
                Token::Colon => self.note_bad(":"),
                Token::Open(_) | Token::Close(_) => {}
            }
        }
    }

    /// Adds a word of any kind.
    #[inline(always)]
    pub fn add(&mut self, word: &str, kind: Word) {
        match kind {
            Word::Card(rank) => self.ranks.push(rank),
            Word::Joined => self.ranks.extend(joined_cards(word).unwrap_or_default()),
            Word::Filler => {}
            Word::Suit => self.add_suit(word),
            Word::Prose | Word::Other => self.note_bad(word),
        }
    }

    /// Two suits in a row show that a rank is missing.
    fn add_suit(&mut self, suit: &str) {
        self.suit_words += 1;
        if self.last_suit_after.replace(self.ranks.len()) == Some(self.ranks.len()) {
            self.note_bad(suit);
        }
    }

    /// Counts a word that stands where the next card should.
    #[cold]
    pub fn note_bad(&mut self, word: &str) {
        self.bad_words += 1;
        self.mistake.get_or_insert_with(|| not_a_card(self.ranks.len(), word));
    }

    /// Notes two commas with nothing between them.
    pub fn note_gap(&mut self) {
        if !self.ranks.is_empty() {
            self.mistake.get_or_insert(ListError::Missing { position: self.ranks.len() + 1 });
        }
    }

    /// The cards that were read.
    pub fn finish(self) -> Result<Vec<Rank>, ListError> {
        if let Some(mistake) = self.mistake {
            return Err(mistake);
        }
        let records = self.records.max(self.suit_words);
        if records < 2 || self.ranks.len() != 2 * records {
            return Ok(self.ranks);
        }
        // With two numbers in each record, the first should be the card and the second its points.
        let (cards, points): (Vec<Rank>, Vec<Rank>) = self.ranks.chunks(2).map(|pair| (pair[0], pair[1])).unzip();
        if are_points_of(&cards, &points) { Ok(cards) } else { Err(ListError::Columns) }
    }
}

/// Whether each number is the rank or the points of its card. An ace may count 11.
pub(super) fn are_points_of(cards: &[Rank], numbers: &[Rank]) -> bool {
    cards.iter().zip(numbers).all(|(&card, &number)| {
        let is_high_ace = card.value() == Value::ACE && number.number() == 11;
        number == card || number == card.value().rank() || is_high_ace
    })
}

/// The error for a word that is not a card. It names the word's position.
pub(super) fn not_a_card(cards_before: usize, word: &str) -> ListError {
    if word.contains(char::REPLACEMENT_CHARACTER) {
        TableError::NotText.into()
    } else {
        ListError::NotACard { position: cards_before + 1, word: text::excerpt(word) }
    }
}

/// How many cards a line begins with or holds, as far as its start shows.
pub(super) fn count_cards(line: &str) -> usize {
    let mut reader = CardReader::default();
    reader.read(text::beginning(line));
    reader.ranks.len()
}
