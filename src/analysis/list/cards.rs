//! The inside of a list: cards, and nothing else.

use super::ListError;
use super::tokens::{Token, Tokens};
use super::word::{Word, joined_cards};
use crate::analysis::text;
use crate::rules::{Rank, Value};

/// Suits that stand as words of their own keep to one side, so that a suit which lost its rank shows.
#[derive(Default)]
enum Suits {
    #[default]
    Unseen,
    /// With the number of cards read when the last suit came.
    After(usize),
    Before(usize, String),
}

#[derive(Default)]
pub(super) struct Cards {
    ranks: Vec<Rank>,
    suits: Suits,
    suit_words: usize,
    /// Whether cards stand in brackets of their own. All do or none, so `[1] 4 10` is not three cards.
    bracketed: Option<bool>,
}

impl Cards {
    /// The cards of a text that holds nothing else.
    pub fn of(text: &str) -> Result<Vec<Rank>, ListError> {
        let mut cards = Self::default();
        cards.read(text)?;
        cards.finish()
    }

    /// Reads on, from a cell that must hold exactly one card.
    #[inline(always)]
    pub fn read_one(&mut self, cell: &str) -> Result<(), ListError> {
        let before = self.len();
        self.read(cell)?;
        match self.len() - before {
            0 => Err(self.missing()),
            1 => Ok(()),
            _ => Err(refusal(before, cell.trim())),
        }
    }

    pub const fn len(&self) -> usize {
        self.ranks.len()
    }

    pub fn last(&self) -> Option<Rank> {
        self.ranks.last().copied()
    }

    /// Reads on. Within `text`, two commas in a row mean a missing card.
    #[inline(always)]
    pub fn read(&mut self, text: &str) -> Result<(), ListError> {
        let (first, mut commas, mut depth) = (self.len(), 0, 0_usize);
        let mut tokens = Tokens::new(text);
        while let Some(token) = tokens.next() {
            match token {
                Token::Word(word) => {
                    if commas > 1 && self.len() > first {
                        return Err(self.missing());
                    }
                    commas = 0;
                    match Word::of(word) {
                        Word::Card(_)
                            if word.starts_with('a')
                                && let Some(name) = tokens.clone().after_article(word) =>
                        {
                            return Err(self.refuse(&format!("a {name}")));
                        }
                        Word::Card(rank) if self.bracketed == Some(depth > 0) => self.ranks.push(rank),
                        Word::Prose if tokens.take_key(word) => {}
                        Word::Other if word == "0" && self.is_beside_a_suit(tokens.clone()) => {
                            self.ranks.push(Value::TEN.rank());
                        }
                        other => self.unusual(word, other, depth > 0)?,
                    }
                }
                Token::Comma => commas += 1,
                Token::Open(_) => depth += 1,
                Token::Close(_) => depth = depth.saturating_sub(1),
                Token::Colon => return Err(self.refuse(&text[tokens.at - 1..tokens.at])),
            }
        }
        Ok(())
    }

    /// Whether the next card follows a suit, or is followed by one.
    fn is_beside_a_suit(&self, mut after: Tokens<'_>) -> bool {
        matches!(self.suits, Suits::Before(at, _) if at == self.len())
            || matches!(after.next(), Some(Token::Word(word)) if Word::of(word) == Word::Suit)
    }

    fn unusual(&mut self, word: &str, kind: Word, bracketed: bool) -> Result<(), ListError> {
        let read = self.len();
        self.suit_words += usize::from(kind == Word::Suit);
        match (kind, &mut self.suits) {
            (Word::Card(rank), _) if self.bracketed.is_none() => {
                self.bracketed = Some(bracketed);
                self.ranks.push(rank);
            }
            (Word::Card(_), _) if bracketed => return Err(self.refuse(&format!("({word})"))),
            (Word::Card(_), _) => return Err(ListError::Outside),
            (Word::Joined(_), _) => self.ranks.extend(joined_cards(word).unwrap_or_default()),
            (Word::Filler, _) => {}
            (Word::Suit, Suits::Unseen) if read == 0 => self.suits = Suits::Before(0, word.into()),
            (Word::Suit, Suits::Unseen) => self.suits = Suits::After(read),
            (Word::Suit, Suits::After(at)) if *at < read => *at = read,
            (Word::Suit, Suits::Before(at, suit)) if *at < read => {
                *at = read;
                word.clone_into(suit);
            }
            (Word::Suit, Suits::Before(_, suit)) => return Err(refusal(read, suit)),
            // Three of these are too many for a range, a date or a sign.
            _ if word.matches(['-', '/']).nth(2).is_some() && !word.starts_with(['-', '/']) => {
                for part in word.split(['-', '/']) {
                    if part.is_empty() { Err(self.missing()) } else { self.read_part(part) }?;
                }
            }
            _ => return Err(self.refuse(word)),
        }
        Ok(())
    }

    #[inline(never)]
    fn read_part(&mut self, text: &str) -> Result<(), ListError> {
        self.read(text)
    }

    pub fn missing(&self) -> ListError {
        ListError::Missing { position: self.len() + 1 }
    }

    pub fn refuse(&self, word: &str) -> ListError {
        refusal(self.len(), word)
    }

    pub fn finish(self) -> Result<Vec<Rank>, ListError> {
        match &self.suits {
            Suits::Before(at, suit) if *at == self.len() => Err(self.refuse(suit)),
            // With two numbers to each suit, one is the card and the other its points, as in `(Ace, Spades, 11)`.
            _ if self.suit_words > 1 && self.len() == 2 * self.suit_words => {
                let (cards, points): (Vec<Rank>, Vec<Rank>) =
                    self.ranks.chunks(2).map(|pair| (pair[0], pair[1])).unzip();
                if are_points_of(&cards, &points) { Ok(cards) } else { Err(ListError::Columns) }
            }
            _ => Ok(self.ranks),
        }
    }
}

/// Whether each number is the rank or the points of its card. An ace may count 11.
pub(super) fn are_points_of(cards: &[Rank], numbers: &[Rank]) -> bool {
    let fits = |(&card, &number): (&Rank, &Rank)| {
        number == card || number == card.value().rank() || card == Rank::ACE && number.number() == 11
    };
    cards.iter().zip(numbers).all(fits)
}

pub(super) fn refusal(cards_before: usize, word: &str) -> ListError {
    if word.contains(char::REPLACEMENT_CHARACTER) {
        ListError::NotUtf8
    } else {
        ListError::NotACard { position: cards_before + 1, word: text::excerpt(word) }
    }
}
