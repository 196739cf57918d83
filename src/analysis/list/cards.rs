//! The inside of a list: cards, and nothing else.

use super::ListError;
use super::tokens::{Token, Tokens};
use super::word::Word;
use crate::analysis::text;
use crate::rules::Rank;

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
    /// Whether cards stand in brackets of their own. All do or none, so `[1] 4 10` is not three cards.
    bracketed: Option<bool>,
}

impl Cards {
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

    fn unusual(&mut self, word: &str, kind: Word, bracketed: bool) -> Result<(), ListError> {
        let read = self.len();
        match (kind, &mut self.suits) {
            (Word::Card(rank), _) if self.bracketed.is_none() => {
                self.bracketed = Some(bracketed);
                self.ranks.push(rank);
            }
            (Word::Card(_), _) if bracketed => return Err(self.refuse(&format!("({word})"))),
            (Word::Card(_), _) => return Err(ListError::Outside),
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
            _ => Ok(self.ranks),
        }
    }
}

pub(super) fn refusal(cards_before: usize, word: &str) -> ListError {
    if word.contains(char::REPLACEMENT_CHARACTER) {
        ListError::NotUtf8
    } else {
        ListError::NotACard { position: cards_before + 1, word: text::excerpt(word) }
    }
}
