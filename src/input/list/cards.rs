//! The inside of a list: cards, and nothing else.

use super::ListError;
use super::tokens::{Token, Tokens};
use super::word::{Word, joined_cards};
use crate::input::text;
use crate::rules::{Rank, Value};

/// What may join cards, as in `1-4-10-6`.
const JOINERS: [char; 2] = ['-', '/'];

/// Whether suits written as separate words come before or after their ranks.
/// A list must keep to one order, so that a suit whose rank is missing can be detected.
#[derive(Default)]
enum Suits {
    #[default]
    Unseen,
    AfterRanks {
        /// How many cards had been read when the last suit came.
        cards_read: usize,
    },
    BeforeRanks {
        cards_read: usize,
        last_suit: String,
    },
}

/// Reads the cards of one list, from one piece of text after another.
#[derive(Default)]
pub(super) struct CardReader {
    ranks: Vec<Rank>,
    suits: Suits,
    /// How many suits have been written as separate words.
    suit_words: usize,
    /// Whether cards stand in brackets of their own. All do or none, so `[1] 4 10` is not three cards.
    bracketed: Option<bool>,
}

impl CardReader {
    /// The cards of a text that holds nothing else.
    pub fn read_all(text: &str) -> Result<Vec<Rank>, ListError> {
        let mut reader = Self::default();
        reader.read(text)?;
        reader.finish()
    }

    /// The card of a cell that holds exactly one.
    pub fn read_single(cell: &str) -> Option<Rank> {
        let mut reader = Self::default();
        reader.read_one(cell).ok()?;
        reader.last()
    }

    /// The number of cards read so far.
    pub const fn len(&self) -> usize {
        self.ranks.len()
    }

    /// The card that was read last.
    pub fn last(&self) -> Option<Rank> {
        self.ranks.last().copied()
    }

    /// Reads on, from a cell that must hold exactly one card.
    #[inline(always)]
    pub fn read_one(&mut self, cell: &str) -> Result<(), ListError> {
        let cards_before = self.len();
        self.read(cell)?;
        match self.len() - cards_before {
            0 => Err(self.missing()),
            1 => Ok(()),
            _ => Err(not_a_card(cards_before, cell.trim())),
        }
    }

    /// Reads on. Within `text`, two commas in a row mean a missing card.
    #[inline(always)]
    pub fn read(&mut self, text: &str) -> Result<(), ListError> {
        let cards_before = self.len();
        let mut commas_in_a_row = 0;
        let mut open_brackets: usize = 0;
        let mut tokens = Tokens::new(text);
        while let Some(token) = tokens.next() {
            match token {
                Token::Word(_) if commas_in_a_row > 1 && self.len() > cards_before => return Err(self.missing()),
                Token::Word(word) => {
                    commas_in_a_row = 0;
                    self.read_word(word, open_brackets > 0, &mut tokens)?;
                }
                Token::Comma => commas_in_a_row += 1,
                Token::Open(_) => open_brackets += 1,
                Token::Close(_) => open_brackets = open_brackets.saturating_sub(1),
                Token::Colon => return Err(self.not_a_card(&text[tokens.at - 1..tokens.at])),
            }
        }
        Ok(())
    }

    /// `rest` holds the tokens after the word.
    #[inline(always)]
    fn read_word(&mut self, word: &str, bracketed: bool, rest: &mut Tokens<'_>) -> Result<(), ListError> {
        match Word::of(word) {
            // "a queen" may be one card or two.
            Word::Card(_)
                if word == "a"
                    && let Some(name) = rest.clone().next_if_rank_name() =>
            {
                return Err(self.not_a_card(&format!("a {name}")));
            }
            Word::Card(rank) if self.bracketed == Some(bracketed) => self.ranks.push(rank),
            Word::Prose if rest.take_key(word) => {}
            Word::Other if word == "0" && self.is_beside_a_suit(rest.clone()) => self.ranks.push(Value::TEN.rank()),
            kind => self.read_rare_word(word, kind, bracketed)?,
        }
        Ok(())
    }

    /// Whether the next card follows a suit, or is followed by one.
    fn is_beside_a_suit(&self, mut rest: Tokens<'_>) -> bool {
        let suit_follows = matches!(rest.next(), Some(Token::Word(word)) if Word::of(word) == Word::Suit);
        suit_follows || self.suit_without_rank().is_some()
    }

    /// The last suit, if suits come first and its rank is yet to come.
    fn suit_without_rank(&self) -> Option<&str> {
        match &self.suits {
            Suits::BeforeRanks { cards_read, last_suit } if *cards_read == self.len() => Some(last_suit),
            _ => None,
        }
    }

    /// Reads a list's first card, or any less usual word. It is separate so that the loop over plain cards stays small.
    #[inline(never)]
    fn read_rare_word(&mut self, word: &str, kind: Word, bracketed: bool) -> Result<(), ListError> {
        match kind {
            Word::Card(rank) if self.bracketed.is_none() => {
                self.bracketed = Some(bracketed);
                self.ranks.push(rank);
            }
            Word::Card(_) if bracketed => return Err(self.not_a_card(&format!("({word})"))),
            Word::Card(_) => return Err(ListError::Outside),
            Word::Joined(_) => self.ranks.extend(joined_cards(word).unwrap_or_default()),
            Word::Filler => {}
            Word::Suit => self.read_suit(word)?,
            Word::Prose | Word::Other => self.read_hyphenated(word)?,
        }
        Ok(())
    }

    fn read_suit(&mut self, suit: &str) -> Result<(), ListError> {
        let cards_now = self.len();
        self.suit_words += 1;
        match &mut self.suits {
            Suits::Unseen if cards_now == 0 => {
                self.suits = Suits::BeforeRanks { cards_read: 0, last_suit: suit.into() }
            }
            Suits::Unseen => self.suits = Suits::AfterRanks { cards_read: cards_now },
            Suits::AfterRanks { cards_read } if *cards_read < cards_now => *cards_read = cards_now,
            Suits::AfterRanks { .. } => return Err(not_a_card(cards_now, suit)),
            Suits::BeforeRanks { cards_read, last_suit } if *cards_read < cards_now => {
                *cards_read = cards_now;
                suit.clone_into(last_suit);
            }
            Suits::BeforeRanks { last_suit, .. } => return Err(not_a_card(cards_now, last_suit)),
        }
        Ok(())
    }

    /// Reads cards joined as in `1-4-10-6`.
    /// A word with fewer than three joiners is refused, as it may be a range, a date or a signed number.
    fn read_hyphenated(&mut self, word: &str) -> Result<(), ListError> {
        if word.matches(JOINERS).count() < 3 || word.starts_with(JOINERS) {
            return Err(self.not_a_card(word));
        }
        for part in word.split(JOINERS) {
            if part.is_empty() {
                return Err(self.missing());
            }
            self.read(part)?;
        }
        Ok(())
    }

    /// The error for a gap where the next card should be.
    pub fn missing(&self) -> ListError {
        ListError::Missing { position: self.len() + 1 }
    }

    /// The error for this word where the next card should be.
    pub fn not_a_card(&self, word: &str) -> ListError {
        not_a_card(self.len(), word)
    }

    /// The cards that were read.
    pub fn finish(self) -> Result<Vec<Rank>, ListError> {
        if let Some(suit) = self.suit_without_rank() {
            return Err(self.not_a_card(suit));
        }
        let has_two_numbers_a_suit = self.suit_words > 1 && self.len() == 2 * self.suit_words;
        if !has_two_numbers_a_suit {
            return Ok(self.ranks);
        }
        // With two numbers for each suit, the first should be the card and the second its points, as in
        // `(Ace, Spades, 11)`.
        let (cards, points): (Vec<Rank>, Vec<Rank>) = self.ranks.chunks(2).map(|pair| (pair[0], pair[1])).unzip();
        if are_points_of(&cards, &points) { Ok(cards) } else { Err(ListError::Columns) }
    }
}

/// Whether each number is the rank or the points of its card. An ace may count 11.
pub(super) fn are_points_of(cards: &[Rank], numbers: &[Rank]) -> bool {
    cards.iter().zip(numbers).all(|(&card, &number)| {
        let is_high_ace = card == Rank::ACE && number.number() == 11;
        number == card || number == card.value().rank() || is_high_ace
    })
}

/// The error for a word that is not a card. It names the word's position.
pub(super) fn not_a_card(cards_before: usize, word: &str) -> ListError {
    if word.contains(char::REPLACEMENT_CHARACTER) {
        ListError::NotUtf8
    } else {
        ListError::NotACard { position: cards_before + 1, word: text::excerpt(word) }
    }
}
