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

    /// The move to make where it is allowed.
    pub const fn first_choice(self) -> Move {
        match self {
            Self::Hit => Move::Hit,
            Self::Stand => Move::Stand,
            Self::Split => Move::Split,
            Self::DoubleOrHit | Self::DoubleOrStand => Move::Double,
            Self::SurrenderOrHit | Self::SurrenderOrStand | Self::SurrenderOrSplit => Move::Surrender,
        }
    }

    /// The move to make where the first choice is not allowed.
    pub const fn second_choice(self) -> Move {
        match self {
            Self::Hit | Self::DoubleOrHit | Self::SurrenderOrHit => Move::Hit,
            Self::Stand | Self::DoubleOrStand | Self::SurrenderOrStand => Move::Stand,
            Self::Split | Self::SurrenderOrSplit => Move::Split,
        }
    }

    /// The first choice if it is among these moves, and else the second.
    #[inline]
    pub(super) const fn choice_among(self, moves: Moves) -> Move {
        if moves.has(self.first_choice()) { self.first_choice() } else { self.second_choice() }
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
    const HARD_ROWS: usize = 18;
    const SOFT_ROWS: usize = 10;
    const PAIR_ROWS: usize = 10;
    pub const COUNT: usize = Self::HARD_ROWS + Self::SOFT_ROWS + Self::PAIR_ROWS;

    /// Every row of a chart, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (4..=21).map(Self::Hard).chain((12..=21).map(Self::Soft)).chain(Value::all().map(Self::Pair))
    }

    /// The hard or soft row of a hand, even if the hand is a pair.
    pub fn by_total(hand: &Hand) -> Self {
        Self::of_total(hand.total())
    }

    /// The row that a hand with these moves is looked up in.
    pub fn of(hand: &Hand, moves: Moves) -> Self {
        match hand.pair() {
            Some(value) if moves.has(Move::Split) => Self::Pair(value),
            _ => Self::by_total(hand),
        }
    }

    /// The hard or soft row of a total.
    pub const fn of_total(total: Total) -> Self {
        if total.is_soft() { Self::Soft(total.points()) } else { Self::Hard(total.points()) }
    }

    /// What a hand in this row counts.
    pub fn total(self) -> Total {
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

    /// Its number among [all](Self::all) the rows.
    pub fn index(self) -> usize {
        match self {
            Self::Hard(points) => usize::from(points) - 4,
            Self::Soft(points) => Self::HARD_ROWS + usize::from(points) - 12,
            Self::Pair(value) => Self::HARD_ROWS + Self::SOFT_ROWS + value.index(),
        }
    }
}

/// A cell for each row and up card. Every strategy is played as a chart. Only pair rows split.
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

    /// The chart with the cell that a function gives for each row and up card.
    pub fn from_fn(mut cell: impl FnMut(Row, Value) -> Cell) -> Self {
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

    /// The chart as CSV, which can be read back as a chart file.
    pub fn to_csv(&self) -> String {
        let mut csv = String::from("kind,hand");
        for up in Self::columns() {
            csv.extend([',', Self::heading(up)]);
        }
        csv.push('\n');
        for row in Row::all() {
            let cells: Vec<&str> = Self::columns().map(|up| self.cell(row, up).code()).collect();
            csv += &format!("{},{},{}\n", row.kind(), row.hand(), cells.join(","));
        }
        csv
    }

    /// Whether it ever splits as its first choice.
    pub(super) fn splits(&self) -> bool {
        self.0.as_flattened().contains(&Cell::Split)
    }

    /// The chart's move for this hand, chosen from `moves`. No chart takes insurance.
    #[inline]
    pub fn choose(&self, hand: &Hand, up: Value, moves: Moves) -> Move {
        Self::choose_by(|row| self.cell(row, up), hand, moves)
    }

    /// The same, for a chart of which only one column is at hand.
    #[inline]
    pub(super) fn choose_by(cell: impl FnOnce(Row) -> Cell, hand: &Hand, moves: Moves) -> Move {
        if !moves.has(Move::Stand) {
            return moves.passive();
        }
        let choice = cell(Row::of(hand, moves)).choice_among(moves);
        // Split aces may not hit.
        if moves.has(choice) { choice } else { Move::Stand }
    }

    /// Plays on until the round is over or the cards run out.
    #[inline]
    pub fn play(&self, round: &mut Round, cards: impl Iterator<Item = Card>) {
        round.play_out(cards, |turn| self.choose(&turn.hand, turn.up, turn.moves));
    }
}
