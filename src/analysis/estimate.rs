//! What a simulation found: how often each result came up, at each true count.

use std::collections::BTreeMap;

use super::{Earnings, Figure, Spread, WinsAndLosses};
use crate::rules::Payoff;

/// Rounds, by true count and net result. Without counting, every true count is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Estimate(BTreeMap<(i16, Payoff), u64>);

/// The rounds at one true count.
#[derive(Clone, Copy, Debug)]
pub struct CountRow {
    pub true_count: i16,
    /// The fraction of all rounds that began at this true count.
    pub share: f64,
    /// The mean result for one unit.
    pub win: Figure,
}

impl CountRow {
    /// The rows go up to plus or minus this true count. More extreme counts are added to the outermost rows.
    pub const OUTERMOST: i16 = 10;
}

impl Estimate {
    /// Counts rounds with this true count and result.
    pub(super) fn add(&mut self, true_count: i16, net: Payoff, rounds: u64) {
        if rounds > 0 {
            *self.0.entry((true_count, net)).or_default() += rounds;
        }
    }

    /// Adds another estimate's rounds to this estimate.
    pub(super) fn merged(mut self, other: Self) -> Self {
        for (key, rounds) in other.0 {
            *self.0.entry(key).or_default() += rounds;
        }
        self
    }

    /// The rounds that were played.
    pub fn rounds(&self) -> u64 {
        self.0.values().sum()
    }

    /// What a round brings someone who bets by this spread.
    pub fn earnings(&self, spread: &Spread) -> Earnings {
        let result = |true_count: i16, net: Payoff| f64::from(spread.units(true_count)) * net.bets();
        let mean = self.mean(result);
        Earnings {
            rounds: self.rounds(),
            mean,
            deviation: self.mean(|true_count, net| (result(true_count, net) - mean).powi(2)).sqrt(),
            average_bet: self.mean(|true_count, _| spread.units(true_count).into()),
        }
    }

    /// The shares won, lost and pushed.
    pub fn wins_and_losses(&self) -> WinsAndLosses<f64> {
        let share = |is_of_kind: fn(Payoff) -> bool| self.mean(|_, net| f64::from(is_of_kind(net)));
        WinsAndLosses {
            wins: share(|net| net > Payoff::ZERO),
            losses: share(|net| net < Payoff::ZERO),
            pushes: share(|net| net == Payoff::ZERO),
        }
    }

    /// The house's share of the first bet, for someone who always bets the same.
    pub fn edge(&self) -> Figure {
        let win = self.earnings(&Spread::default()).win();
        // Subtracted from zero, because a negated zero would be shown as -0.
        Figure { value: 0.0 - win.value, ..win }
    }

    /// Each true count that came up, from the lowest.
    pub fn by_count(&self) -> Vec<CountRow> {
        let deviation = self.earnings(&Spread::default()).deviation;
        let row = |shown: i16| {
            let is_here =
                |true_count: i16| f64::from(true_count.clamp(-CountRow::OUTERMOST, CountRow::OUTERMOST) == shown);
            let share = self.mean(|true_count, _| is_here(true_count));
            let win = self.mean(|true_count, net| is_here(true_count) * net.bets()) / share;
            let error = deviation / (share * self.rounds() as f64).sqrt();
            CountRow { true_count: shown, share, win: Figure { value: win, error } }
        };
        (-CountRow::OUTERMOST..=CountRow::OUTERMOST).map(row).filter(|row| row.share > 0.0).collect()
    }

    /// The mean over all rounds, of a function of their true count and their result.
    pub(super) fn mean(&self, of: impl Fn(i16, Payoff) -> f64) -> f64 {
        let sum: f64 = self.0.iter().map(|(&(true_count, net), &rounds)| of(true_count, net) * rounds as f64).sum();
        sum / self.rounds() as f64
    }
}
