//! Counting finished rounds, in an array that is quick to add to.

use super::Played;
use crate::analysis::{Estimate, MAX_TRUE_COUNT};
use crate::rules::Payoff;

/// The number of true counts.
const SLOTS: usize = 2 * MAX_TRUE_COUNT as usize + 1;
/// The number of possible net results, in steps of a tenth of a bet.
const RESULTS: usize = 2 * Payoff::MAX_STAKE.tenths() as usize + 1;

/// The number of rounds, by slot and then by net result.
pub(super) struct Tally(Vec<[u32; RESULTS]>);

impl Tally {
    pub fn new() -> Self {
        Self(vec![[0; RESULTS]; SLOTS])
    }

    /// Counts this many rounds like this one. A batch has too few rounds for a sum to overflow.
    #[inline(always)]
    pub fn add(&mut self, round: Played, rounds: u32) {
        let result = round.net.tenths().wrapping_add(Payoff::MAX_STAKE.tenths()) as usize;
        let sum = &mut self.0[usize::from(round.slot)][result];
        *sum = sum.wrapping_add(rounds);
    }

    /// All the rounds that have been counted.
    pub fn rounds(&self) -> u64 {
        self.0.as_flattened().iter().fold(0_u32, |sum, &rounds| sum.wrapping_add(rounds)).into()
    }

    pub fn estimate(&self) -> Estimate {
        let mut estimate = Estimate::default();
        for (by_result, true_count) in self.0.iter().zip(-MAX_TRUE_COUNT..) {
            for (net, &rounds) in Payoff::all_results().zip(by_result) {
                estimate.add(true_count, net, rounds.into());
            }
        }
        estimate
    }
}
