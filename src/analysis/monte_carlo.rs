//! A strategy played over shuffled shoes.

use std::hint::select_unpredictable;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::automaton::{Automaton, ROW, SPLIT, START, State};
use super::{Odds, Terms};
use crate::rules::{Card, Payoff, Value};

pub struct Experiment {
    pub terms: Terms,
    pub rounds: u64,
    pub seed: u64,
    /// The percentage of the shoe that is dealt before a shuffle. At 0, every round has a fresh one.
    pub penetration: f64,
}

/// Work is cut into batches with a random stream each, so the result does not depend on which thread takes which.
const BATCH: u64 = 1 << 19;

impl Experiment {
    pub const MAX_ROUNDS: u64 = 1_000_000_000_000;

    /// Only a fresh shoe has one.
    pub fn exact_edge(&self) -> Option<f64> {
        (self.penetration == 0.0).then(|| Odds::of(&self.terms.rules).edge_of(&self.terms.chart))
    }

    /// Runs on the current rayon pool, and tells `progress` of each batch's rounds.
    pub fn run(&self, progress: impl Fn(u64) + Sync) -> Estimate {
        let automaton = Automaton::new(&self.terms.rules, &self.terms.chart);
        let batches = (0..self.rounds.div_ceil(BATCH)).into_par_iter().map(|batch| {
            let rounds = BATCH.min(self.rounds - batch * BATCH);
            let estimate = Pit::new(self, &automaton, batch).play(rounds);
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
    counts: Box<[u64; 256]>,
}

impl Default for Estimate {
    fn default() -> Self {
        Self { counts: Box::new([0; 256]) }
    }
}

impl Estimate {
    fn add(&mut self, net: Payoff, rounds: u64) {
        self.counts[usize::from(net.0 as u8)] += rounds;
    }

    pub fn rounds(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Each result that came up, with its share of the rounds.
    pub fn shares(&self) -> impl Iterator<Item = (Payoff, f64)> {
        let rounds = self.rounds() as f64;
        let seen = self.counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        seen.map(move |(net, &count)| (Payoff(net as i8), count as f64 / rounds))
    }

    /// The shares won, lost and pushed.
    pub fn record(&self) -> [f64; 3] {
        [1, -1, 0].map(|sign| {
            self.shares().filter(|(net, _)| net.0.signum() == sign).fold(0.0, |sum, (_, share)| sum + share)
        })
    }

    /// The house's share of the first bet.
    pub fn edge(&self) -> f64 {
        0.0 - self.shares().map(|(net, share)| net.bets() * share).sum::<f64>()
    }

    /// In bets a round.
    pub fn deviation(&self) -> f64 {
        let mean = -self.edge();
        self.shares().map(|(net, share)| (net.bets() - mean).powi(2) * share).sum::<f64>().sqrt()
    }

    pub fn standard_error(&self) -> f64 {
        self.deviation() / (self.rounds() as f64).sqrt()
    }
}

/// Shoes dealt in step. Each card waits on the one before it, so the processor needs several shoes to keep busy.
const LANES: usize = 8;
/// Steps between two counts. A round takes four cards or more, so no ending comes up 256 times in between.
const STEPS: u64 = 120;
/// Room for eight decks, and a power of two, so that a mask replaces the bounds check.
const ROOM: usize = 512;

/// One shoe, shuffled as it is dealt: a drawn card swaps to the end, and a reshuffle only resets `left`.
struct Lane {
    values: [u8; ROOM],
    left: u32,
    state: State,
}

impl Lane {
    /// Lemire's method turns 16 random bits into a place in the shoe. The few that would bias it are drawn again.
    #[inline(always)]
    fn draw(&mut self, bits: u16, size: u32, spare: &mut Xoshiro256PlusPlus) -> u8 {
        let scaled = u32::from(bits) * self.left;
        let place =
            if scaled & 0xffff > self.left.wrapping_sub(1) { scaled >> 16 } else { self.redraw(scaled, size, spare) };
        self.left -= 1;
        let (place, last) = (place as usize % ROOM, self.left as usize % ROOM);
        let value = self.values[place];
        self.values[place] = self.values[last];
        self.values[last] = value;
        value
    }

    #[cold]
    fn redraw(&mut self, scaled: u32, size: u32, spare: &mut Xoshiro256PlusPlus) -> u32 {
        if self.left == 0 {
            // A shoe that runs out in mid-round is followed by a fresh one, as at the table.
            self.left = size;
        } else if scaled & 0xffff >= 0x1_0000 % self.left {
            return scaled >> 16;
        }
        spare.random_range(0..self.left)
    }
}

/// One batch's shoes and its count.
struct Pit<'a> {
    automaton: &'a Automaton,
    size: u32,
    /// A round that leaves this many cards or fewer is followed by a shuffle.
    cut: u32,
    random: Xoshiro256PlusPlus,
    /// For the rare paths, so that `random` can stay in registers.
    spare: Xoshiro256PlusPlus,
    estimate: Estimate,
    /// Rounds that were counted.
    finished: u64,
}

/// By state, a one in the byte that counts its ending. States within a round count nothing.
const TICKS: [u64; START as usize + 1] = {
    let mut ticks = [0; START as usize + 1];
    let mut state = 0;
    while state < START {
        ticks[state as usize] = 1 << (state / ROW * 8);
        state += ROW;
    }
    ticks
};

impl<'a> Pit<'a> {
    fn new(experiment: &Experiment, automaton: &'a Automaton, batch: u64) -> Self {
        let stream = |name: &str| {
            Xoshiro256PlusPlus::from_seed(Sha256::digest(format!("{}:{batch}:{name}", experiment.seed)).into())
        };
        let size = experiment.terms.rules.shoe_size() as u32;
        let cut = size - ((f64::from(size) * experiment.penetration / 100.0).round() as u32).min(size);
        Self {
            automaton,
            size,
            cut,
            random: stream("cards"),
            spare: stream("spare"),
            estimate: Estimate::default(),
            finished: 0,
        }
    }

    fn play(mut self, rounds: u64) -> Estimate {
        let values = std::array::from_fn(|n| Card::numbered(n).value().index() as u8);
        let mut lanes: [Lane; LANES] = std::array::from_fn(|_| Lane { values, left: self.size, state: 0 });
        while rounds - self.finished > LANES as u64 * (STEPS + 1) {
            self.deal_in_step(&mut lanes);
        }
        // Every round that began is played out: dropping the open ones would favour short rounds.
        for lane in &mut lanes {
            while lane.state >= START {
                self.deal_one(lane);
            }
        }
        while self.finished < rounds {
            self.deal_one(&mut lanes[0]);
        }
        self.estimate
    }

    fn deal_in_step(&mut self, lanes: &mut [Lane; LANES]) {
        let mut random = self.random.clone();
        let mut ticks = 0;
        for _ in 0..STEPS {
            for four in lanes.as_chunks_mut::<4>().0 {
                let word = random.next_u64();
                for (place, lane) in four.iter_mut().enumerate() {
                    ticks += self.step(lane, (word >> (16 * place)) as u16);
                }
            }
        }
        self.random = random;
        self.count(ticks);
    }

    fn deal_one(&mut self, lane: &mut Lane) {
        let bits = self.random.random();
        let ticks = self.step(lane, bits);
        self.count(ticks);
    }

    #[inline(always)]
    fn step(&mut self, lane: &mut Lane, bits: u16) -> u64 {
        let value = lane.draw(bits, self.size, &mut self.spare);
        let state = self.automaton.step(lane.state, value);
        if state >= SPLIT {
            self.split(lane, state);
            return 0;
        }
        lane.state = state;
        let cut = select_unpredictable(state < START, self.cut + 1, 0);
        lane.left = select_unpredictable(lane.left < cut, self.size, lane.left);
        TICKS[usize::from(state.min(START))]
    }

    #[cold]
    fn split(&mut self, lane: &mut Lane, state: State) {
        let cards = std::iter::from_fn(|| {
            let index = lane.draw(self.spare.random(), self.size, &mut self.spare);
            Value::all().nth(index.into()).map(Card::from)
        });
        if let Some(net) = self.automaton.finish_split(state, cards) {
            self.estimate.add(net, 1);
            self.finished += 1;
        }
        lane.state = 0;
        if lane.left <= self.cut {
            lane.left = self.size;
        }
    }

    fn count(&mut self, ticks: u64) {
        for (ending, rounds) in self.automaton.endings.iter().zip(ticks.to_le_bytes()) {
            self.estimate.add(ending.net, rounds.into());
            self.finished += u64::from(rounds);
        }
    }
}
