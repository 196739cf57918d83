//! Finding the card lists in a posted message, which may have several texts and a file.

use super::{ListError, read};
use crate::analysis::{List, MIN_ROUND_CARDS};

/// The lists that a message's texts hold, or why they hold none.
pub struct Post(Result<Vec<List>, ListError>);

impl Post {
    /// Takes the first text that holds a whole round. Failing that, the first that holds anything like cards.
    pub fn of(texts: &[String]) -> Self {
        let mut posts: Vec<Self> = texts.iter().map(|text| Self(read(text.as_bytes()))).collect();
        let with_cards = posts.iter().position(|post| post.0 != Err(ListError::NoCards));
        match posts.iter().position(Self::holds_a_round).or(with_cards) {
            Some(index) => posts.swap_remove(index),
            None => Self(Err(ListError::NoCards)),
        }
    }

    /// Whether it has a list that is long enough to play. If not, its text is taken for a remark on its file.
    pub fn holds_a_round(&self) -> bool {
        self.0.iter().flatten().any(|list| list.cards.len() >= MIN_ROUND_CARDS)
    }

    /// The lists of the texts.
    pub fn lists(self) -> Result<Vec<List>, ListError> {
        self.0
    }

    /// The lists of the message's file. If that has no cards, the text was meant, and the text's mistake is reported.
    pub fn lists_of_file(self, file: &[u8]) -> Result<Vec<List>, ListError> {
        match (read(file), self.0) {
            (Err(ListError::NoCards), Err(mistake_in_text)) => Err(mistake_in_text),
            (from_file, _) => from_file,
        }
    }
}

/// The texts to try for an embed's fields: those that hold a round together, one list a line, and then each alone.
pub fn texts_of_fields(fields: Vec<String>) -> Vec<String> {
    let with_a_round = fields.iter().filter(|field| Post(read(field.as_bytes())).holds_a_round());
    // A colon ends a list, and is not quoted as left out.
    let together = with_a_round.map(|field| format!("{field}\n:\n")).collect();
    [vec![together], fields].concat()
}
