//! Card lists, read as people post them. `docs/simulate.md` gives the grammar.

mod cards;
mod edges;
mod groups;
mod json;
mod lines;
mod shape;
mod table;
mod tokens;
mod word;

pub use word::rank_named;

use std::borrow::Cow;

use self::cards::Cards;
use self::tokens::{Token, Tokens, census};
use self::word::Word;
use super::text;
use crate::rules::Rank;

pub const MAX_LISTS: usize = 100_000;
/// The fewest cards that make a round.
pub const ROUND: usize = 4;
/// So many rows or records show what their columns hold.
const SAMPLE: usize = 8;

/// Cards in draw order, and what the reader decided on the way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List {
    pub cards: Vec<Rank>,
    pub notes: Vec<Note>,
}

impl List {
    const fn of(cards: Vec<Rank>) -> Self {
        Self { cards, notes: Vec::new() }
    }
}

/// A choice that the reader made, and that its user should hear of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Note {
    Title(String),
    Count(usize),
    /// A number that stood where a length would, and was read as a card.
    NotCount(usize),
    /// The heading of a sample's output, which was left out.
    Answer(String),
    /// Cards on both sides of an empty line were taken for one list.
    Joined,
    /// Words before or after the list.
    Skipped(String),
    StruckOut(String),
    /// The list has an 11, and no 1, 12 or 13. Its writer may have meant an ace.
    ElevenIsJack,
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
    TooManyLists {
        most: usize,
    },
    MayBeSuits,
    /// There are cards, but words such as this one stand between them.
    AmongWords(String),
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
    let (text, struck_out) = without_markup(&text);
    let mut lists = Vec::new();
    let is_read = json::read(&text, &mut lists)? || table::read(&text, &mut lists)? || groups::read(&text, &mut lists)?;
    if !is_read {
        lines::read(&text, &mut lists)?;
    }
    let mut lists = cards_with_points(&lists).map_or(lists, |list| vec![list]);
    let has_faces = |list: &List| list.cards.iter().any(|rank| matches!(rank.number(), 1 | 12 | 13));
    let has_jacks = |list: &List| list.cards.iter().any(|rank| rank.number() == 11);
    let may_mean_aces = !lists.iter().any(has_faces) && lists.iter().any(has_jacks) && text.contains("11");
    let Some(first) = lists.first_mut().filter(|list| !list.cards.is_empty()) else { return Err(why_no_list(&text)) };
    first.notes.extend(struck_out);
    first.notes.extend(may_mean_aces.then_some(Note::ElevenIsJack));
    Ok(lists)
}

/// The one list in pairs of a card and its points, as in `[["A", 11], ["K", 10]]`. Two cards make no round.
fn cards_with_points(lists: &[List]) -> Option<List> {
    let pair = |list: &List| <[Rank; 2]>::try_from(&list.cards[..]).ok().map(|[card, points]| (card, points));
    let (cards, points): (Vec<Rank>, Vec<Rank>) = lists.iter().map(pair).collect::<Option<_>>()?;
    (cards.len() >= ROUND && cards::are_points_of(&cards, &points)).then(|| List::of(cards))
}

/// Cards, and nothing else.
pub fn read_cards(text: &str) -> Result<Vec<Rank>, ListError> {
    Cards::of(&without_markup(&text::fold(text)).0.replace('+', " "))
}

/// Exactly one card.
pub fn read_up_card(text: &str) -> Result<Rank, ListError> {
    let [up] = read_cards(text)?[..] else { return Err(ListError::OneUpCard) };
    Ok(up)
}

/// Turns Discord's codes for suits into their symbols, and leaves out what is struck through.
fn without_markup(text: &str) -> (Cow<'_, str>, Option<Note>) {
    let mut text = Cow::Borrowed(text);
    if memchr::memchr2(b':', b'~', text.as_bytes()).is_none() {
        return (text, None);
    }
    for (code, symbol) in [(":spades:", "♠"), (":hearts:", "♥"), (":diamonds:", "♦"), (":clubs:", "♣")] {
        if text.contains(code) {
            text = text.replace(code, symbol).into();
        }
    }
    let parts: Vec<&str> = text.split("~~").collect();
    if parts.len() < 3 || parts.len().is_multiple_of(2) {
        return (text, None);
    }
    let every_other = |first: usize| parts[first..].iter().step_by(2).copied().collect::<Vec<_>>().join(" ");
    (every_other(0).into(), Some(Note::StruckOut(text::excerpt(&every_other(1)))))
}

fn why_no_list(text: &str) -> ListError {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return ListError::NotUtf8;
    }
    let mut words = Tokens::new(text).filter_map(|token| if let Token::Word(word) = token { Some(word) } else { None });
    match words.find(|word| Word::of(word) == Word::Prose) {
        Some(word) if census(text).cards >= ROUND => ListError::AmongWords(text::excerpt(word)),
        Some(word) if edges::looks_like_a_card(word) => cards::refusal(0, word),
        _ => ListError::NoCards,
    }
}

fn keep(lists: &mut Vec<List>, list: List) -> Result<(), ListError> {
    lists.push(list);
    if lists.len() > MAX_LISTS { Err(ListError::TooManyLists { most: MAX_LISTS }) } else { Ok(()) }
}
