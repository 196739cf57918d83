//! Card lists, read as people post them. `docs/simulate.md` gives the rules.

mod cards;
mod column;
mod layout;
mod markup;
mod post;
mod ranks;
mod runs;
mod tokens;
mod word;

pub use post::{Post, texts_of_fields};
pub use ranks::rank_named;

use self::cards::CardReader;
use super::table::{Nested, Table, TableError};
use super::text;
use crate::analysis::{List, Note};
use crate::rules::Rank;

/// The most lists that one text may hold.
pub const MAX_LISTS: usize = 100_000;
/// The largest file that Discord's `/simulate` takes.
pub const USUAL_MAX_BYTES: usize = 10 << 20;

/// Why a text could not be read as a card list. Positions count cards, from 1.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::From)]
pub enum ListError {
    Table(TableError),
    NoCards,
    #[from(skip)]
    NotACard {
        position: usize,
        word: String,
    },
    #[from(skip)]
    Missing {
        position: usize,
    },
    #[from(skip)]
    WrongCount {
        says: usize,
        has: usize,
    },
    /// A number alone on a line in mid-list equals the number of cards on the next line, so it may be a count.
    #[from(skip)]
    CardOrCount {
        position: usize,
    },
    /// The text has columns, and it is unclear which holds the cards.
    Columns,
    /// A list's bracket is never closed.
    Unclosed,
    /// A list ends with a bracket that was never opened.
    Unopened,
    #[from(skip)]
    TooManyLists {
        most: usize,
    },
    /// Every other number is 1 to 4, so those numbers may be suits.
    MayBeSuits,
    /// There are cards, but no four of them stand together.
    Scattered,
    /// An up card was asked for, and the text has no card or several.
    OneUpCard,
    /// An error in a list after the first, with that list's number, from 1.
    #[from(skip)]
    InList(usize, Box<ListError>),
}

/// Reads every list in a file or message. On success there is at least one list, and none is empty.
pub fn read(bytes: &[u8]) -> Result<Vec<List>, ListError> {
    let limit = bytes.len().max(USUAL_MAX_BYTES);
    let file = Table::open_without_json(bytes, limit)?;
    let text = text::normalise(&file.text);
    let (text, struck_out) = markup::without_markup(&text);
    let table = Table { text, is_from_json: false };

    // Code in another language may begin as JSON does, and is read as text.
    let has_objects = table.text.trim_start().starts_with(['{', '[']) && table.text.contains('{');
    let in_column = match has_objects.then(|| table.read_as_json(limit, Nested::AsRows)) {
        Some(Ok(json)) => json.find(|rows| column::read(rows, true))?,
        _ => table.find(|rows| column::read(rows, false))?,
    };
    let mut lists = match in_column {
        Some(lists) => lists,
        None => runs::read(&markup::without_numbering(&table.text))?,
    };

    let may_mean_aces = elevens_may_be_aces(&table.text, &lists);
    let first = lists.first_mut().ok_or(ListError::NoCards)?;
    first.notes.extend(struck_out);
    first.notes.extend(may_mean_aces.then_some(Note::ElevenIsJack));
    Ok(lists)
}

/// Reads a text that must hold cards and nothing else.
pub fn read_cards(text: &str) -> Result<Vec<Rank>, ListError> {
    let text = text::normalise(text);
    let (text, _) = markup::without_markup(&text);
    CardReader::read_all(&text.replace('+', " "))
}

/// Reads a text that must hold exactly one card.
pub fn read_up_card(text: &str) -> Result<Rank, ListError> {
    let [up] = read_cards(text)?[..] else { return Err(ListError::OneUpCard) };
    Ok(up)
}

/// A writer who has an 11 but no 1, 12 or 13 may be counting points.
fn elevens_may_be_aces(text: &str, lists: &[List]) -> bool {
    let has_any =
        |numbers: &[u8]| lists.iter().flat_map(|list| &list.cards).any(|rank| numbers.contains(&rank.number()));
    !has_any(&[1, 12, 13]) && has_any(&[11]) && text.contains("11")
}

/// Adds a list to those before it. An error gets the list's number, unless that is the first.
fn keep(lists: &mut Vec<List>, list: Result<List, ListError>) -> Result<(), ListError> {
    match list {
        _ if lists.len() == MAX_LISTS => return Err(ListError::TooManyLists { most: MAX_LISTS }),
        Ok(list) => lists.push(list),
        Err(error) if lists.is_empty() => return Err(error),
        Err(error) => return Err(ListError::InList(lists.len() + 1, Box::new(error))),
    }
    Ok(())
}
