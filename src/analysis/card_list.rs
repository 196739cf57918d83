//! A list of cards to play.

use crate::rules::Rank;

/// Cards in draw order, and what the reader decided on the way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List {
    pub cards: Vec<Rank>,
    pub notes: Vec<Note>,
}

impl List {
    /// A list without notes.
    pub const fn of(cards: Vec<Rank>) -> Self {
        Self { cards, notes: Vec::new() }
    }
}

/// A choice that the reader made, and that its user should hear of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Note {
    /// A first number that was read as the list's length.
    Count(usize),
    /// A number that stood where a length would, and was read as a card.
    NotCount(usize),
    /// Cards on both sides of an empty line were taken for one list.
    Joined,
    /// Words and stray numbers before or after the list.
    LeftOut(String),
    /// Text between `~~` marks, which was left out.
    StruckOut(String),
    /// The list has an 11, and no 1, 12 or 13. Its writer may have meant an ace.
    ElevenIsJack,
}
