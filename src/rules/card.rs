//! Cards: their ranks, values and suits.

use std::fmt;

/// Ace (1) to king (13).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rank(u8);

impl Rank {
    pub const ACE: Self = Self(1);

    /// `None` unless the number is from 1 to 13.
    pub const fn new(number: u8) -> Option<Self> {
        match number {
            1..=13 => Some(Self(number)),
            _ => None,
        }
    }

    /// From the ace to the king.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=13).map(Self)
    }

    /// From 1 to 13.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The rank's value: 10 for a face card, and 1 for an ace.
    pub fn value(self) -> Value {
        Value(self.0.min(10))
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
        f.write_str(NAMES[usize::from(self.0 - 1)])
    }
}

/// What a rank counts, with an ace as 1. Play depends on nothing else about a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(u8);

impl Value {
    pub const ACE: Self = Self(1);
    pub const TEN: Self = Self(10);

    /// From the ace to ten.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=10).map(Self)
    }

    /// From 1 to 10.
    pub const fn points(self) -> u8 {
        self.0
    }

    /// The value with this [index](Self::index).
    pub fn at(index: u8) -> Self {
        Self(index.min(9) + 1)
    }

    /// The value that counts these points, with 1 for the ace.
    pub fn from_points(points: u8) -> Self {
        Self(points.clamp(1, 10))
    }

    /// From 0 for the ace to 9 for a ten, for arrays with an entry for each value.
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// The lowest rank with this value.
    pub const fn rank(self) -> Rank {
        Rank(self.0)
    }

    /// The hole card that makes a blackjack with this up card.
    pub fn blackjack_partner(self) -> Option<Self> {
        match self {
            Self::ACE => Some(Self::TEN),
            Self::TEN => Some(Self::ACE),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rank().fmt(f)
    }
}

/// A suit is only shown. It never matters in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];

    /// As in `♠`.
    pub const fn symbol(self) -> char {
        match self {
            Self::Spades => '♠',
            Self::Hearts => '♥',
            Self::Diamonds => '♦',
            Self::Clubs => '♣',
        }
    }
}

/// One playing card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Card {
    pub rank: Rank,
    pub suit: Suit,
}

impl Card {
    /// Card `n` of an unshuffled shoe.
    pub const fn numbered(n: usize) -> Self {
        Self { rank: Rank((n % 13) as u8 + 1), suit: Suit::ALL[n / 13 % 4] }
    }

    /// The card's index in an unshuffled deck, from 0 to 51.
    pub fn number(self) -> usize {
        let suit = Suit::ALL.iter().position(|&suit| suit == self.suit).unwrap_or(0);
        13 * suit + usize::from(self.rank.0 - 1)
    }

    /// The value of the card's rank.
    pub fn value(self) -> Value {
        self.rank.value()
    }
}

/// Card lists and analysis have no suits, and show none.
impl From<Rank> for Card {
    fn from(rank: Rank) -> Self {
        Self { rank, suit: Suit::Spades }
    }
}

impl From<Value> for Card {
    fn from(value: Value) -> Self {
        value.rank().into()
    }
}

impl Default for Card {
    fn default() -> Self {
        Rank::ACE.into()
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank, self.suit.symbol())
    }
}
