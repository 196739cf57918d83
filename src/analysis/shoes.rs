//! The simulator's hot loop: many shoes dealt in step.
//!
//! A shoe is only its counts of each value, so drawing from all of them is arithmetic on arrays. The loops have no
//! branches, and are compiled for each width of vector instructions; the result is the same on all.
//! Their arithmetic cannot overflow, and is written as wrapping because an overflow check is a branch.

use fearless_simd::{Level, dispatch};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use sha2::{Digest, Sha256};

use super::automaton::{Automaton, ENDINGS, ROW, SPLIT, START, State};
use super::exact::Counts;
use super::{Estimate, Experiment};
use crate::rules::Value;

const SHOES: usize = 128;
/// Steps between two counts. Few enough for a shoe's count to fit in 16 bits.
const STEPS: u64 = 10_000;

/// For each value, the number of cards left that have it or a lower one. The last is the shoe's size.
type Shoe = [i16; 10];

/// Takes the card at `position`, in the order of values, and gives its [`Value::index`].
#[inline(always)]
fn take(shoe: &mut Shoe, position: i16) -> u16 {
    let mut value: u16 = 0;
    for bound in shoe {
        value = value.wrapping_add(u16::from(position >= *bound));
        *bound = bound.wrapping_sub(i16::from(position < *bound));
    }
    value
}

/// The arrays come first, each on a cache line's edge.
#[repr(C, align(64))]
pub(super) struct Shoes<'a> {
    /// By value, then by shoe.
    bounds: [[i16; SHOES]; 10],
    states: [State; SHOES],
    automaton: &'a Automaton,
    full: Shoe,
    /// A round that leaves this many cards or fewer is followed by a shuffle.
    cut: i16,
    random: Xoshiro256PlusPlus,
    estimate: Estimate,
    finished: u64,
}

impl<'a> Shoes<'a> {
    pub fn new(experiment: &Experiment, automaton: &'a Automaton, batch: u64) -> Self {
        let counts = Counts::shoe(&experiment.terms.rules).0;
        let full: Shoe = std::array::from_fn(|value| counts[..=value].iter().map(|&count| i16::from(count)).sum());
        Self {
            automaton,
            bounds: full.map(|bound| [bound; SHOES]),
            states: [0; SHOES],
            full,
            cut: full[9] - (f64::from(full[9]) * experiment.penetration.clamp(0.0, 100.0) / 100.0).round() as i16,
            random: Xoshiro256PlusPlus::from_seed(Sha256::digest(format!("{}:{batch}", experiment.seed)).into()),
            estimate: Estimate::default(),
            finished: 0,
        }
    }

    pub fn play(mut self, rounds: u64) -> Estimate {
        // Four steps end at most one round a shoe, and leave at most one open.
        while let steps @ 1.. = STEPS.min(((rounds - self.finished) / SHOES as u64).saturating_sub(1) * 4) {
            dispatch!(Level::new(), _ => self.deal_in_step(steps));
        }
        // Every round that began is played out: dropping the open ones would favour short rounds.
        for shoe in 0..SHOES {
            if self.states[shoe] >= START {
                self.finish(shoe);
            }
        }
        while self.finished < rounds {
            self.finish(0);
        }
        self.estimate
    }

    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "one index runs through many arrays")]
    fn deal_in_step(&mut self, steps: u64) {
        let mut counts = [[0_u16; SHOES]; ENDINGS];
        let mut streams = Streams(self.random.random());
        let (automaton, full, cut) = (self.automaton, self.full, self.cut);
        for _ in 0..steps {
            let (positions, mut values) = (self.pick_positions(&streams.next()), [0; SHOES]);
            for shoe in 0..SHOES {
                let mut bounds: Shoe = std::array::from_fn(|value| self.bounds[value][shoe]);
                values[shoe] = take(&mut bounds, positions[shoe]);
                (0..10).for_each(|value| self.bounds[value][shoe] = bounds[value]);
            }
            automaton.step_all(&mut self.states, &values);
            for shoe in 0..SHOES {
                let state = self.states[shoe];
                let shuffle = -i16::from((state < START) & (self.bounds[9][shoe] <= cut));
                // No bound is ever above the full shoe's.
                (0..10)
                    .for_each(|value| self.bounds[value][shoe] = self.bounds[value][shoe].max(full[value] & shuffle));
                for ending in 0..ENDINGS {
                    let ended = state == ending as State * ROW;
                    counts[ending][shoe] = counts[ending][shoe].wrapping_add(u16::from(ended));
                }
            }
            for first in (0..SHOES).step_by(64) {
                let mut splits =
                    (0..64).fold(0, |splits, bit| splits | u64::from(self.states[first + bit] >= SPLIT) << bit);
                while splits != 0 {
                    self.finish(first + splits.trailing_zeros() as usize);
                    splits &= splits - 1;
                }
            }
        }
        for (ending, counts) in automaton.endings.iter().zip(counts) {
            let rounds = counts.into_iter().map(u64::from).sum();
            self.estimate.add(ending.net, rounds);
            self.finished += rounds;
        }
    }

    /// Lemire's method turns 32 random bits into a position in each shoe. The few that would bias it are drawn again.
    #[inline(always)]
    fn pick_positions(&mut self, bits: &[u32; SHOES]) -> [i16; SHOES] {
        let (mut positions, mut least) = ([0; SHOES], u32::MAX);
        for shoe in 0..SHOES {
            let left = u32::from(self.bounds[9][shoe] as u16);
            // The product's upper 32 bits of 48, without a 64-bit multiplication.
            let high = (bits[shoe] >> 16).wrapping_mul(left);
            let low = (bits[shoe] & 0xffff).wrapping_mul(left);
            let upper = high.wrapping_add(low >> 16);
            (positions[shoe], least) = ((upper >> 16) as i16, least.min(upper & 0xffff));
        }
        if least == 0 {
            self.pick_again(bits, &mut positions);
        }
        positions
    }

    #[cold]
    fn pick_again(&mut self, bits: &[u32; SHOES], positions: &mut [i16; SHOES]) {
        for shoe in 0..SHOES {
            let left = self.bounds[9][shoe] as u32;
            if left == 0 || bits[shoe].wrapping_mul(left) < left.wrapping_neg() % left {
                let mut bounds = self.shoe(shoe);
                positions[shoe] = pick_position(&mut bounds, &self.full, &mut self.random);
                self.put_back(shoe, bounds);
            }
        }
    }

    /// Plays one shoe's round out, a card at a time.
    #[inline(never)]
    fn finish(&mut self, shoe: usize) {
        let (mut bounds, mut state) = (self.shoe(shoe), std::mem::take(&mut self.states[shoe]));
        let mut draw = || {
            let position = pick_position(&mut bounds, &self.full, &mut self.random);
            take(&mut bounds, position)
        };
        let net = loop {
            if state >= SPLIT {
                break self
                    .automaton
                    .finish_split(state, std::iter::repeat_with(|| Value::at(draw() as u8).into()))
                    .unwrap_or_default();
            }
            state = self.automaton.step(state, draw());
            if let Some(ending) = self.automaton.endings.get(usize::from(state / ROW)) {
                break ending.net;
            }
        };
        self.estimate.add(net, 1);
        self.finished += 1;
        self.put_back(shoe, if bounds[9] <= self.cut { self.full } else { bounds });
    }

    fn shoe(&self, shoe: usize) -> Shoe {
        std::array::from_fn(|value| self.bounds[value][shoe])
    }

    fn put_back(&mut self, shoe: usize, bounds: Shoe) {
        self.bounds.iter_mut().zip(bounds).for_each(|(all, bound)| all[shoe] = bound);
    }
}

/// A shoe that runs out in mid-round is followed by a fresh one, as at the table.
#[inline(always)]
fn pick_position(shoe: &mut Shoe, full: &Shoe, random: &mut Xoshiro256PlusPlus) -> i16 {
    if shoe[9] == 0 {
        *shoe = *full;
    }
    random.random_range(0..shoe[9] as u64) as i16
}

/// A xoshiro128++ generator for each shoe, laid out word by word so that they all step at once.
#[repr(align(64))]
struct Streams([[u32; SHOES]; 4]);

impl Streams {
    #[inline(always)]
    fn next(&mut self) -> [u32; SHOES] {
        let ([a, b, c, d], mut bits) = (&mut self.0, [0; SHOES]);
        for shoe in 0..SHOES {
            bits[shoe] = a[shoe].wrapping_add(d[shoe]).rotate_left(7).wrapping_add(a[shoe]);
            let (mixed_c, mixed_d) = (c[shoe] ^ a[shoe], d[shoe] ^ b[shoe]);
            (a[shoe], b[shoe], c[shoe], d[shoe]) =
                (a[shoe] ^ mixed_d, b[shoe] ^ mixed_c, mixed_c ^ b[shoe] << 9, mixed_d.rotate_left(11));
        }
        bits
    }
}
