//! Card lists, read as people post them. `docs/simulate.md` gives the grammar.

mod cards;
mod groups;
mod lines;
mod shape;
mod spreadsheet;
mod tokens;
mod word;

pub use word::rank_named;

use self::cards::Cards;
use super::text;
use crate::rules::Rank;

pub const MAX_LISTS: usize = 20;
/// The fewest cards that make a round.
pub const ROUND: usize = 4;

/// Cards in draw order, and what the reader decided on the way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List {
    pub cards: Vec<Rank>,
    pub notes: Vec<Note>,
}

/// A choice that the reader made, and that its user should hear of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    Title(String),
    Count(usize),
    /// A number that stood where a length would, and was read as a card.
    NotCount(usize),
    /// The heading of a sample's output, which was left out.
    Answer(String),
    /// Cards on both sides of an empty line were taken for one list.
    Joined,
}

/// Why a text is no card list. Positions count cards, from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListError {
    NoCards,
    NotACard {
        position: usize,
        word: String,
    },
    Missing {
        position: usize,
    },
    WrongCount {
        says: usize,
        has: usize,
    },
    /// A number alone in mid-list that counts the line after it.
    CardOrCount {
        position: usize,
    },
    Columns,
    Unclosed,
    Unopened,
    OpenQuote {
        position: usize,
    },
    /// Cards both inside brackets and outside them.
    Outside,
    NotUtf8,
    TooManyLists,
    OneUpCard,
    InList(usize, Box<ListError>),
}

impl ListError {
    /// Names the list, unless it is the first.
    fn after(self, lists: &[List]) -> Self {
        if lists.is_empty() { self } else { Self::InList(lists.len() + 1, Box::new(self)) }
    }
}

/// One list or more, none of them empty.
pub fn read(bytes: &[u8]) -> Result<Vec<List>, ListError> {
    let text = text::decode(bytes);
    let text = text::fold(&text);
    if text.contains('\0') {
        return Err(ListError::NotUtf8);
    }
    let mut lists = Vec::new();
    if let Some(list) = spreadsheet::read(&text) {
        lists.push(list?);
    } else if !groups::read(&text, &mut lists)? {
        lines::read(&text, &mut lists)?;
    }
    match lists.first() {
        Some(list) if !list.cards.is_empty() => Ok(lists),
        _ if text.contains(char::REPLACEMENT_CHARACTER) => Err(ListError::NotUtf8),
        _ => Err(ListError::NoCards),
    }
}

/// A hand and an up card: cards, and nothing else.
pub fn read_position(hand: &str, up: &str) -> Result<(Vec<Rank>, Rank), ListError> {
    let read = |text: &str| {
        let mut cards = Cards::default();
        cards.read(&text::fold(text).replace('+', " "))?;
        cards.finish()
    };
    let (hand, up) = (read(hand)?, <[Rank; 1]>::try_from(read(up)?).map_err(|_| ListError::OneUpCard)?);
    Ok((hand, up[0]))
}

fn keep(lists: &mut Vec<List>, list: List) -> Result<(), ListError> {
    lists.push(list);
    if lists.len() > MAX_LISTS { Err(ListError::TooManyLists) } else { Ok(()) }
}
