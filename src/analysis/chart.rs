//! A strategy chart: one move for each kind of hand against each up card.

use crate::rules::{Card, Hand, Move, Moves, Round, Total, Value};

/// A chart's advice: a move, and what to do where that one is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Cell {
    Hit,
    Stand,
    DoubleOrHit,
    DoubleOrStand,
    SurrenderOrHit,
    SurrenderOrStand,
    Split,
    SurrenderOrSplit,
}

impl Cell {
    /// As charts print it.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Hit => "H",
            Self::Stand => "S",
            Self::DoubleOrHit => "Dh",
            Self::DoubleOrStand => "Ds",
            Self::SurrenderOrHit => "Rh",
            Self::SurrenderOrStand => "Rs",
            Self::Split => "P",
            Self::SurrenderOrSplit => "Rp",
        }
    }

    /// The first choice and the second.
    pub const fn moves(self) -> (Move, Move) {
        match self {
            Self::Hit => (Move::Hit, Move::Hit),
            Self::Stand => (Move::Stand, Move::Stand),
            Self::DoubleOrHit => (Move::Double, Move::Hit),
            Self::DoubleOrStand => (Move::Double, Move::Stand),
            Self::SurrenderOrHit => (Move::Surrender, Move::Hit),
            Self::SurrenderOrStand => (Move::Surrender, Move::Stand),
            Self::Split => (Move::Split, Move::Split),
            Self::SurrenderOrSplit => (Move::Surrender, Move::Split),
        }
    }
}

/// A kind of hand: a hard or soft total, or a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Row {
    Hard(u8),
    Soft(u8),
    Pair(Value),
}

impl Row {
    pub const COUNT: usize = 38;

    /// Every row of a chart, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (4..=21).map(Self::Hard).chain((12..=21).map(Self::Soft)).chain(Value::all().map(Self::Pair))
    }

    /// The row of a hand that is not split.
    pub fn by_total(hand: &Hand) -> Self {
        Self::of_total(hand.total())
    }

    /// The row that a hand with these moves is looked up in.
    pub fn of(hand: &Hand, moves: Moves) -> Self {
        hand.pair().filter(|_| moves.has(Move::Split)).map_or_else(|| Self::by_total(hand), Self::Pair)
    }

    pub(super) const fn of_total(total: Total) -> Self {
        if total.is_soft() { Self::Soft(total.points()) } else { Self::Hard(total.points()) }
    }

    pub(super) fn total(self) -> Total {
        match self {
            Self::Hard(points) => Total::new(points, false),
            Self::Soft(points) => Total::new(points, true),
            Self::Pair(value) => Total::default().plus(value).plus(value),
        }
    }

    /// `hard`, `soft` or `pair`.
    pub const fn kind(self) -> &'static str {
        match self {
            Self::Hard(_) => "hard",
            Self::Soft(_) => "soft",
            Self::Pair(_) => "pair",
        }
    }

    /// `16`, or `88` for a pair.
    pub fn hand(self) -> String {
        match self {
            Self::Hard(points) | Self::Soft(points) => points.to_string(),
            Self::Pair(value) => Chart::heading(value).to_string().repeat(2),
        }
    }

    pub(super) fn index(self) -> usize {
        match self {
            Self::Hard(points) => usize::from(points) - 4,
            Self::Soft(points) => usize::from(points) + 6,
            Self::Pair(value) => 28 + value.index(),
        }
    }
}

/// Every strategy comes down to one of these. Only pair rows split.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart(Box<[[Cell; 10]; Row::COUNT]>);

impl Chart {
    /// Up cards as charts print them: 2 to 10, then the ace.
    pub fn columns() -> impl Iterator<Item = Value> {
        Value::all().skip(1).chain([Value::ACE])
    }

    /// An up card as one letter, with `T` for ten.
    pub const fn heading(value: Value) -> char {
        b"A23456789T"[value.index()] as char
    }

    pub(super) fn from_fn(mut cell: impl FnMut(Row, Value) -> Cell) -> Self {
        let mut cells = Box::new([[Cell::Stand; 10]; Row::COUNT]);
        for row in Row::all() {
            for up in Value::all() {
                cells[row.index()][up.index()] = cell(row, up);
            }
        }
        Self(cells)
    }

    /// The advice for a row against an up card.
    pub fn cell(&self, row: Row, up: Value) -> Cell {
        self.0[row.index()][up.index()]
    }

    pub(super) fn splits(&self) -> bool {
        self.0.as_flattened().contains(&Cell::Split)
    }

    /// One of `moves`. No chart takes insurance.
    #[inline]
    pub fn choose(&self, hand: &Hand, up: Value, moves: Moves) -> Move {
        if !moves.has(Move::Stand) {
            return moves.passive();
        }
        let (first, second) = self.cell(Row::of(hand, moves), up).moves();
        if moves.has(first) {
            first
        } else if moves.has(second) {
            second
        } else {
            Move::Stand
        }
    }

    /// Plays on until the round is over or the cards run out.
    #[inline]
    pub fn play(&self, round: &mut Round, mut cards: impl Iterator<Item = Card>) {
        loop {
            let accepted = match round.turn() {
                Some(turn) => round.play(self.choose(&turn.hand, turn.up, turn.moves)).is_ok(),
                None => round.needs_card() && cards.next().is_some_and(|card| round.deal(card).is_ok()),
            };
            if !accepted {
                return;
            }
        }
    }
}
