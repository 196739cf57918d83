//! What each move is worth at one decision.

use crate::rules::Move;

/// What each legal move is worth.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// Expected results in first bets, the best first. With a peek, given that the dealer has no blackjack.
    values: Vec<(Move, f64)>,
    /// The move of the chart, which goes by the total and not by the exact cards.
    basic: Move,
    /// The chance that one more card busts the hand, where it may take one.
    pub bust: Option<f64>,
}

impl Advice {
    /// There must be at least one move.
    pub(super) fn new(mut values: Vec<(Move, f64)>, basic: Move, bust: Option<f64>) -> Self {
        values.sort_by(|(_, first), (_, second)| second.total_cmp(first));
        Self { values, basic, bust }
    }

    /// Each legal move with its expected result, the best first.
    pub fn values(&self) -> &[(Move, f64)] {
        &self.values
    }

    /// The move with the highest expected result.
    pub fn best(&self) -> Move {
        let (best, _) = self.values[0];
        best
    }

    /// What the second-best move gives up against the best one. It is 0 if there is only one move.
    pub fn least_mistake(&self) -> f64 {
        self.values.get(1).map_or(0.0, |&(second, _)| self.cost(second))
    }

    /// What a move is counted to cost. The bot teaches `basic`, so its move is never a mistake.
    pub fn mistake(&self, choice: Move) -> f64 {
        if choice == self.basic { 0.0 } else { self.cost(choice) }
    }

    /// What a move gives up against the best one, in first bets.
    pub fn cost(&self, choice: Move) -> f64 {
        let (_, best_value) = self.values[0];
        let found = self.values.iter().find(|&&(other, _)| other == choice);
        found.map_or(0.0, |(_, value)| best_value - value)
    }
}
