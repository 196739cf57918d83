//! What a simulation found: how often each result came up, at each true count.

use std::collections::BTreeMap;

use super::WinsAndLosses;
use super::counting::Spread;
use crate::rules::Payoff;

/// The rows by true count go up to plus or minus this. More extreme counts are added to the outermost rows.
const COUNTS_SHOWN: i16 = 10;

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
    pub win: f64,
}

/// The chance of each result of one round, in tenths of a unit.
#[derive(Clone, Debug)]
pub struct Chances(BTreeMap<i64, f64>);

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

    /// The results of a round for someone who bets by this spread.
    pub fn chances(&self, spread: &Spread) -> Chances {
        let mut rounds_by_result: BTreeMap<i64, u64> = BTreeMap::new();
        for (&(true_count, net), rounds) in &self.0 {
            let result = i64::from(net.tenths()) * i64::from(spread.units(true_count));
            *rounds_by_result.entry(result).or_default() += rounds;
        }
        let all = self.rounds() as f64;
        Chances(rounds_by_result.into_iter().map(|(result, rounds)| (result, rounds as f64 / all)).collect())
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
    pub fn edge(&self) -> f64 {
        // Subtracted from zero, because a negated zero would be shown as -0.
        0.0 - self.chances(&Spread::default()).mean()
    }

    /// The standard error of the edge.
    pub fn standard_error(&self) -> f64 {
        self.chances(&Spread::default()).deviation() / (self.rounds() as f64).sqrt()
    }

    /// The mean first bet under this spread, in units.
    pub fn average_bet(&self, spread: &Spread) -> f64 {
        self.mean(|true_count, _| spread.units(true_count).into())
    }

    /// Each true count that came up, from the lowest.
    pub fn by_count(&self) -> Vec<CountRow> {
        let row = |shown: i16| {
            let is_here = |true_count: i16| f64::from(true_count.clamp(-COUNTS_SHOWN, COUNTS_SHOWN) == shown);
            let share = self.mean(|true_count, _| is_here(true_count));
            let win = self.mean(|true_count, net| is_here(true_count) * net.bets()) / share;
            CountRow { true_count: shown, share, win }
        };
        (-COUNTS_SHOWN..=COUNTS_SHOWN).map(row).filter(|row| row.share > 0.0).collect()
    }

    /// The mean over all rounds, of a function of their true count and their result.
    fn mean(&self, of: impl Fn(i16, Payoff) -> f64) -> f64 {
        let sum: f64 = self.0.iter().map(|(&(true_count, net), &rounds)| of(true_count, net) * rounds as f64).sum();
        sum / self.rounds() as f64
    }
}

impl Chances {
    /// The expected result, in units a round.
    pub fn mean(&self) -> f64 {
        self.0.iter().map(|(&tenths, chance)| tenths as f64 / 10.0 * chance).sum()
    }

    /// The standard deviation, in units a round.
    pub fn deviation(&self) -> f64 {
        let mean = self.mean();
        let variance: f64 = self.0.iter().map(|(&tenths, chance)| (tenths as f64 / 10.0 - mean).powi(2) * chance).sum();
        variance.sqrt()
    }

    /// The rounds after which the expected win equals its standard deviation. `None` if there is no win.
    pub fn rounds_to_one_deviation(&self) -> Option<f64> {
        (self.mean() > 0.0).then(|| (self.deviation() / self.mean()).powi(2))
    }

    /// The chance of ever losing `bankroll` units, by the usual formula, which treats the bankroll as continuous.
    pub fn lifetime_ruin(&self, bankroll: f64) -> f64 {
        if self.deviation() == 0.0 {
            return f64::from(self.mean() < 0.0);
        }
        (-2.0 * self.mean() * bankroll / self.deviation().powi(2)).exp().min(1.0)
    }
}
