//! Card lists, read as people post them. `docs/simulate.md` gives the grammar.

// One reader for each form that a list can have.
mod brackets;
mod code_marks;
mod columns;
mod json;
mod lines;

// The parts that the readers share.
mod cards;
mod edges;
mod find_column;
mod headings;
mod markup;
mod open_list;
mod post;
mod ranks;
mod shape;
mod tokens;
mod word;
mod word_counts;

pub use post::{Post, texts_of_fields};
pub use ranks::rank_named;

use self::cards::CardReader;
use self::markup::without_markup;
use self::tokens::{Token, Tokens};
use self::word::Word;
use self::word_counts::count_words;
use super::text;
use crate::analysis::{List, MIN_ROUND_CARDS, Note};
use crate::rules::Rank;

/// The most lists that one text may hold.
pub const MAX_LISTS: usize = 100_000;
/// How many rows or records are read to tell what their columns hold.
const SAMPLE: usize = 8;

/// Why a text could not be read as a card list. Positions count cards, from 1.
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
    /// A number alone on a line in mid-list equals the number of cards on the next line, so it may be a count.
    CardOrCount {
        position: usize,
    },
    /// The text has columns, and it is unclear which holds the cards.
    Columns,
    /// A list's bracket is never closed.
    Unclosed,
    /// A list ends with a bracket that was never opened.
    Unopened,
    OpenQuote {
        position: usize,
    },
    /// Cards both inside brackets and outside them.
    Outside,
    NotUtf8,
    TooManyLists {
        most: usize,
    },
    /// Every other number is 1 to 4, so those numbers may be suits.
    MayBeSuits,
    /// There are cards, but words such as this one stand between them.
    AmongWords(String),
    /// An up card was asked for, and the text has no card or several.
    OneUpCard,
    /// An error in a list after the first, with that list's number, from 1.
    InList(usize, Box<ListError>),
}

impl ListError {
    /// Adds the number of the list that the error is in, unless that is the first. `lists` are those before it.
    fn after(self, lists: &[List]) -> Self {
        if lists.is_empty() { self } else { Self::InList(lists.len() + 1, Box::new(self)) }
    }
}

/// Reads every list in a file or message. On success there is at least one list, and none is empty.
pub fn read(bytes: &[u8]) -> Result<Vec<List>, ListError> {
    let text = text::decode(bytes);
    let text = text::normalise(&text);
    if text.contains('\0') {
        return Err(ListError::NotUtf8);
    }
    let (text, struck_out) = without_markup(&text);
    let mut lists = read_any_form(&text)?;
    if let Some(list) = cards_with_points(&lists) {
        lists = vec![list];
    }
    let may_mean_aces = elevens_may_be_aces(&text, &lists);
    match lists.first_mut() {
        Some(first) if !first.cards.is_empty() => {
            first.notes.extend(struck_out);
            if may_mean_aces {
                first.notes.push(Note::ElevenIsJack);
            }
            Ok(lists)
        }
        _ => Err(why_no_list(&text)),
    }
}

/// Reads a text that must hold cards and nothing else.
pub fn read_cards(text: &str) -> Result<Vec<Rank>, ListError> {
    let text = text::normalise(text);
    let (text, _) = without_markup(&text);
    CardReader::read_all(&text.replace('+', " "))
}

/// Reads a text that must hold exactly one card.
pub fn read_up_card(text: &str) -> Result<Rank, ListError> {
    let [up] = read_cards(text)?[..] else { return Err(ListError::OneUpCard) };
    Ok(up)
}

/// Tries the forms from the strictest to the loosest.
fn read_any_form(text: &str) -> Result<Vec<List>, ListError> {
    let mut lists = Vec::new();
    let is_read =
        json::read(text, &mut lists)? || columns::read(text, &mut lists)? || read_set_apart(text, &mut lists)?;
    if !is_read {
        lines::read(text, &mut lists)?;
    }
    Ok(lists)
}

/// Adds the lists in brackets, or else those in code marks. Returns whether there were any.
fn read_set_apart(text: &str, lists: &mut Vec<List>) -> Result<bool, ListError> {
    Ok(brackets::read(text, lists)? || code_marks::read(text, lists)?)
}

/// Joins the lists into one if each is a card and its points, as in `[["A", 11], ["K", 10]]`.
/// No real list is lost by this, because two cards are too few for a round.
fn cards_with_points(lists: &[List]) -> Option<List> {
    let mut cards = Vec::new();
    let mut points = Vec::new();
    for list in lists {
        let [card, its_points] = list.cards[..] else { return None };
        cards.push(card);
        points.push(its_points);
    }
    (cards.len() >= MIN_ROUND_CARDS && cards::are_points_of(&cards, &points)).then(|| List::of(cards))
}

/// A writer who has an 11 but no 1, 12 or 13 may be counting points.
fn elevens_may_be_aces(text: &str, lists: &[List]) -> bool {
    let has_any =
        |numbers: &[u8]| lists.iter().flat_map(|list| &list.cards).any(|rank| numbers.contains(&rank.number()));
    !has_any(&[1, 12, 13]) && has_any(&[11]) && text.contains("11")
}

/// The most helpful error for a text in which no list was found.
fn why_no_list(text: &str) -> ListError {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return ListError::NotUtf8;
    }
    let first_prose = Tokens::new(text).find_map(|token| match token {
        Token::Word(word) if Word::of(word) == Word::Prose => Some(word),
        _ => None,
    });
    match first_prose {
        Some(word) if count_words(text).cards >= MIN_ROUND_CARDS => ListError::AmongWords(text::excerpt(word)),
        Some(word) if edges::looks_like_a_card(word) => cards::not_a_card(0, word),
        _ => ListError::NoCards,
    }
}

/// Adds a list, unless there are too many.
fn keep(lists: &mut Vec<List>, list: List) -> Result<(), ListError> {
    if lists.len() == MAX_LISTS {
        return Err(ListError::TooManyLists { most: MAX_LISTS });
    }
    lists.push(list);
    Ok(())
}
