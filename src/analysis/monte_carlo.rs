//! A strategy played over shuffled shoes.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::automaton::Automaton;
use super::shoes::Shoes;
use super::{Odds, Record, Terms};
use crate::rules::Payoff;

/// A simulation to run. The same seed gives the same result.
pub struct Experiment {
    pub terms: Terms,
    pub rounds: u64,
    pub seed: u64,
    /// The percentage of the shoe that is dealt before a shuffle. At 0, every round has a fresh one.
    pub penetration: f64,
}

/// Work is cut into batches with a random stream each, so the result does not depend on which thread takes which.
const BATCH: u64 = 1 << 20;

impl Experiment {
    pub const MAX_ROUNDS: u64 = 1_000_000_000_000;

    /// The exact house edge. It is known only if every round has a fresh shoe.
    pub fn exact_edge(&self) -> Option<f64> {
        (self.penetration == 0.0).then(|| Odds::of(&self.terms.rules).edge_of(&self.terms.chart))
    }

    /// Runs on the current rayon pool, and tells `progress` of each batch's rounds.
    pub fn run(&self, progress: impl Fn(u64) + Sync) -> Estimate {
        let automaton = Automaton::new(&self.terms.rules, &self.terms.chart);
        let batches = (0..self.rounds.div_ceil(BATCH)).into_par_iter().map(|batch| {
            let rounds = BATCH.min(self.rounds - batch * BATCH);
            let estimate = Shoes::new(self, &automaton, batch).play(rounds);
            progress(rounds);
            estimate
        });
        batches.reduce(Estimate::default, |mut all, batch| {
            all.counts.iter_mut().zip(batch.counts.iter()).for_each(|(all, batch)| *all += batch);
            all
        })
    }
}

/// How often each net result came up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// In the order of [`Payoff::all_results`].
    counts: Vec<u64>,
}

impl Default for Estimate {
    fn default() -> Self {
        Self { counts: Payoff::all_results().map(|_| 0).collect() }
    }
}

impl Estimate {
    pub(super) fn add(&mut self, net: Payoff, rounds: u64) {
        let above_the_worst = net + Payoff::MAX_STAKE;
        self.counts[above_the_worst.tenths() as usize] += rounds;
    }

    /// The rounds that were played.
    pub fn rounds(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Each result that came up, with its share of the rounds.
    pub fn shares(&self) -> impl Iterator<Item = (Payoff, f64)> {
        let rounds = self.rounds() as f64;
        let seen = Payoff::all_results().zip(&self.counts).filter(|&(_, &count)| count > 0);
        seen.map(move |(net, &count)| (net, count as f64 / rounds))
    }

    /// The shares won, lost and pushed.
    pub fn record(&self) -> Record<f64> {
        let share = |side: Ordering| {
            let results = self.shares().filter(|(net, _)| net.cmp(&Payoff::ZERO) == side);
            results.fold(0.0, |sum, (_, share)| sum + share)
        };
        Record { wins: share(Ordering::Greater), losses: share(Ordering::Less), pushes: share(Ordering::Equal) }
    }

    /// The house's share of the first bet.
    pub fn edge(&self) -> f64 {
        0.0 - self.shares().map(|(net, share)| net.bets() * share).sum::<f64>()
    }

    /// The standard deviation, in bets a round.
    pub fn deviation(&self) -> f64 {
        let mean = -self.edge();
        self.shares().map(|(net, share)| (net.bets() - mean).powi(2) * share).sum::<f64>().sqrt()
    }

    /// The standard error of the edge.
    pub fn standard_error(&self) -> f64 {
        self.deviation() / (self.rounds() as f64).sqrt()
    }
}
