//! Index plays: the moves with which a counter departs from the chart.

use std::fmt;

use super::{Chart, Row, Terms};
use crate::rules::{Move, Moves, Turn, Value};

/// When more than one play applies, the first of these moves is made.
const PRECEDENCE: [Move; 5] = [Move::Surrender, Move::Split, Move::Double, Move::Stand, Move::Hit];

/// The true counts at which a play is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    AtOrAbove(i16),
    Below(i16),
}

impl When {
    /// The lowest true count on the upper side.
    const fn index(self) -> i16 {
        let (Self::AtOrAbove(index) | Self::Below(index)) = self;
        index
    }

    const fn includes(self, true_count: i16) -> bool {
        match self {
            Self::AtOrAbove(index) => true_count >= index,
            Self::Below(index) => true_count < index,
        }
    }
}

/// One departure from the chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IndexPlay {
    pub choice: Move,
    pub row: Row,
    pub up: Value,
    pub when: When,
}

impl IndexPlay {
    /// Whether both set the same index. A hit and a stand are two sides of one.
    pub fn overlaps(&self, other: &Self) -> bool {
        let is_hit_or_stand = |play: &Self| Moves::HIT_OR_STAND.has(play.choice);
        let has_same_move = self.choice == other.choice || (is_hit_or_stand(self) && is_hit_or_stand(other));
        self.row == other.row && self.up == other.up && has_same_move
    }

    /// Whether it also says what not to do at the other counts. Between a hit and a stand that is so only where both
    /// are sensible: the other side of `hit 11 v 10 below -4` is a double, and not a stand.
    const fn has_two_sides(&self) -> bool {
        match (self.choice, self.when) {
            (Move::Surrender | Move::Split, _) => true,
            (Move::Hit, When::Below(_)) | (Move::Stand, When::AtOrAbove(_)) => {
                matches!(self.row, Row::Hard(12..=17) | Row::Soft(18))
            }
            _ => false,
        }
    }

    /// Whether it names this hand and this up card, and its move is allowed.
    fn is_about(&self, turn: &Turn) -> bool {
        let names_hand = [Row::of(&turn.hand, turn.moves), Row::by_total(&turn.hand)].contains(&self.row);
        self.up == turn.up && names_hand && turn.moves.has(self.choice)
    }
}

/// A counter's index plays. By default there are none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Indices {
    /// The true count from which insurance is taken.
    pub insure_from: Option<i16>,
    pub plays: Vec<IndexPlay>,
}

impl Indices {
    /// The most plays in a list. The automaton has room for the events of this many.
    pub const MAX_PLAYS: usize = 100;

    /// The move to make at this true count.
    pub fn choose(&self, chart: &Chart, turn: &Turn, true_count: i16) -> Move {
        if turn.moves.has(Move::Insure) && self.insure_from.is_some_and(|index| true_count >= index) {
            return Move::Insure;
        }
        let plays = || self.plays.iter().filter(|play| play.is_about(turn));
        let comes_first = |choice: Move| matches!(choice, Move::Surrender | Move::Split);
        // An index is the line between two moves, so a move that the chart always makes is held back on the other side.
        let is_held_back = |choice: Move| {
            plays().any(|play| play.choice == choice && play.has_two_sides() && !play.when.includes(true_count))
        };
        let moves = turn.moves.filter(|choice| !(comes_first(choice) && is_held_back(choice)));
        let by_chart = match chart.choose(&turn.hand, turn.up, moves) {
            Move::Hit if is_held_back(Move::Hit) => Move::Stand,
            Move::Stand if is_held_back(Move::Stand) && moves.has(Move::Hit) => Move::Hit,
            choice => choice,
        };

        let is_called_for = |choice: Move| plays().any(|play| play.choice == choice && play.when.includes(true_count));
        let first =
            PRECEDENCE.into_iter().find(|&choice| is_called_for(choice) || (choice == by_chart && comes_first(choice)));
        first.unwrap_or(by_chart)
    }

    /// The lowest true count above `true_count` at which the move is another.
    pub(super) fn next_change(&self, chart: &Chart, turn: &Turn, true_count: i16) -> Option<i16> {
        let indices = self.plays.iter().filter(|play| play.is_about(turn)).map(|play| play.when.index());
        let higher = indices.chain(self.insure_from).filter(|&index| index > true_count);
        higher.filter(|&index| self.choose(chart, turn, index) != self.choose(chart, turn, true_count)).min()
    }

    /// The plays whose move the rules do not have, and the doubles that the chart makes at every count.
    pub fn without_effect(&self, terms: &Terms) -> Self {
        let is_allowed = |choice: Move| terms.rules.moves().has(choice);
        let is_in_chart = |play: &IndexPlay| {
            play.choice == Move::Double && terms.chart.cell(play.row, play.up).first_choice() == Move::Double
        };
        let plays = self.plays.iter().filter(|play| !is_allowed(play.choice) || is_in_chart(play));
        Self { insure_from: self.insure_from.filter(|_| !is_allowed(Move::Insure)), plays: plays.copied().collect() }
    }

    /// Each play as it is typed, as in `stand 16 v 10 at 0`.
    pub fn listed(&self) -> Vec<String> {
        let insurance = self.insure_from.map(|index| format!("{} at {index}", Move::Insure));
        insurance.into_iter().chain(self.plays.iter().map(IndexPlay::to_string)).collect()
    }
}

impl fmt::Display for IndexPlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let soft = if matches!(self.row, Row::Soft(_)) { "soft " } else { "" };
        write!(f, "{} {soft}{} v {} ", self.choice, self.row.hand(), self.up)?;
        match self.when {
            When::AtOrAbove(index) => write!(f, "at {index}"),
            When::Below(index) => write!(f, "below {index}"),
        }
    }
}
