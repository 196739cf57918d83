//! The headings of columns, and the keys of records, that may stand for cards.

use super::word::is_one_of;

/// Headings, from the most likely to mean cards to the least. A "value" column may hold only the cards' points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Heading {
    Card,
    Rank,
    Code,
    Face,
    Name,
    Value,
}

const NAMES: [(Heading, &[&str]); 6] = [
    (Heading::Card, &["card", "cards", "카드"]),
    (Heading::Rank, &["rank"]),
    (Heading::Code, &["code"]),
    (Heading::Face, &["face"]),
    (Heading::Name, &["name"]),
    (Heading::Value, &["value"]),
];

impl Heading {
    /// `None` for a word that never heads cards.
    pub fn of(word: &str) -> Option<Self> {
        NAMES.into_iter().find(|(_, names)| is_one_of(word, names)).map(|(heading, _)| heading)
    }

    /// Whether it means cards whatever stands below it.
    pub const fn is_sure(self) -> bool {
        matches!(self, Self::Card | Self::Rank)
    }
}

/// Whether the word means cards even outside a table or a record.
pub(super) fn names_cards(word: &str) -> bool {
    Heading::of(word).is_some_and(Heading::is_sure)
}
