//! A strategy played over shuffled shoes.

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::automaton::Automaton;
use super::shoes::Shoes;
use super::{Counting, Estimate, Terms};

/// A simulation to run. The same seed gives the same result.
#[derive(Clone)]
pub struct Experiment {
    pub terms: Terms,
    pub rounds: u64,
    pub seed: u64,
    /// The percentage of the shoe that is dealt before a shuffle. At 0, every round has a fresh shoe.
    pub penetration: f64,
    pub counting: Option<Counting>,
    /// The rounds that are played in an hour.
    pub pace: u64,
}

/// Work is cut into batches with a random stream each, so the result does not depend on which thread takes which.
const BATCH: u64 = 1 << 21;

impl Experiment {
    pub const MAX_ROUNDS: u64 = 1_000_000_000_000;
    pub const USUAL_PACE: u64 = 100;
    pub const MAX_PACE: u64 = 10_000;

    /// The penetration if none is given. A counter needs one.
    pub const fn usual_penetration(is_counting: bool) -> f64 {
        if is_counting { 75.0 } else { 0.0 }
    }

    /// Calls `progress` with the number of rounds in each finished batch, and ends with its first error.
    pub(super) fn run<E: Send>(&self, progress: impl Fn(u64) -> Result<(), E> + Sync) -> Result<Estimate, E> {
        let automaton = self.automaton();
        let batches = (0..self.rounds.div_ceil(BATCH)).into_par_iter().map(|batch| {
            let rounds = BATCH.min(self.rounds - batch * BATCH);
            let estimate = self.shoes(&automaton, &format!("batch {batch}")).play(rounds);
            progress(rounds)?;
            Ok(estimate)
        });
        batches.try_reduce(Estimate::default, |first, second| Ok(first.merged(second)))
    }

    /// The strategy, in the form in which the simulator plays it.
    pub(super) fn automaton(&self) -> Automaton {
        let indices = self.counting.as_ref().map(|counting| counting.indices.clone());
        Automaton::new(&self.terms.rules, &self.terms.chart, &indices.unwrap_or_default())
    }

    /// Shuffled shoes, whose cards follow from the seed and from their name.
    pub(super) fn shoes<'a>(&self, automaton: &'a Automaton, name: &str) -> Shoes<'a> {
        let tags = self.counting.as_ref().map(|counting| counting.tags);
        let seed = Sha256::digest(format!("{}:{name}", self.seed)).into();
        Shoes::new(automaton, &self.terms.rules, self.penetration, tags, seed)
    }
}
