//! The simulator's hot loop: many shoes dealt in step.
//!
//! A shoe is only its counts of each value, so drawing from all of them is arithmetic on arrays. The loops have no
//! branches, and are compiled for each width of vector instructions; the result is the same on all.
//! Their arithmetic cannot overflow, and is written as wrapping because an overflow check is a branch.

use fearless_simd::{Level, dispatch};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::automaton::{Automaton, ENDINGS, EVENT, ROW, SPLIT_ENDED, START};
use super::counting::MAX_TRUE_COUNT;
use super::exact::Counts;
use super::split_rounds::{Resumed, SplitRound, State};
use super::{Estimate, Tags};
use crate::rules::{Payoff, Rules};

const SHOES: usize = 128;
/// A slot is a true count plus [`MAX_TRUE_COUNT`].
const SLOTS: usize = 2 * MAX_TRUE_COUNT as usize + 1;
/// Every net result in tenths of a bet, from the worst.
const RESULTS: usize = 2 * Payoff::MAX_STAKE.tenths() as usize + 1;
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
    /// The true count's slot at the start of each shoe's round.
    slots: [u16; SHOES],
    splits: [SplitRound; SHOES],
    automaton: &'a Automaton,
    full: Shoe,
    /// A round that leaves this many cards or fewer is followed by a shuffle.
    cut: i16,
    /// What a card that is gone from each bound adds to the running count, in halves. `None` without counting.
    weights: Option<Shoe>,
    random: Xoshiro256PlusPlus,
    rounds_by_result: Vec<[u32; RESULTS]>,
    finished: u64,
}

impl<'a> Shoes<'a> {
    pub fn new(automaton: &'a Automaton, rules: &Rules, penetration: f64, tags: Option<Tags>, seed: [u8; 32]) -> Self {
        let counts = Counts::shoe(rules).0;
        let full: Shoe = std::array::from_fn(|value| counts[..=value].iter().map(|&count| i16::from(count)).sum());
        // A card is gone from its own bound and from every higher one, whose weights add up to its tag.
        let weights = |Tags(tags)| std::array::from_fn(|value| tags[value] - tags.get(value + 1).unwrap_or(&0));
        Self {
            automaton,
            bounds: full.map(|bound| [bound; SHOES]),
            states: [0; SHOES],
            slots: [MAX_TRUE_COUNT.cast_unsigned(); SHOES],
            splits: [SplitRound::default(); SHOES],
            full,
            cut: full[9] - (f64::from(full[9]) * penetration.clamp(0.0, 100.0) / 100.0).round() as i16,
            weights: tags.map(weights),
            random: Xoshiro256PlusPlus::from_seed(seed),
            rounds_by_result: vec![[0; RESULTS]; if tags.is_some() { SLOTS } else { 1 }],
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
        let first_slot = if self.weights.is_some() { 0 } else { SLOTS / 2 };
        let mut estimate = Estimate::default();
        for (by_result, slot) in self.rounds_by_result.iter().zip(first_slot..) {
            Payoff::all_results().zip(by_result).for_each(|(net, &rounds)| estimate.add(slot, net, rounds.into()));
        }
        estimate
    }

    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "one index runs through many arrays")]
    fn deal_in_step(&mut self, steps: u64) {
        // Rounds that did not split are tallied here: by shoe, or with counting by slot.
        let mut by_shoe = [[0_u16; SHOES]; ENDINGS];
        let mut by_slot = [[0_u32; ENDINGS + 1]; SLOTS];
        let mut streams = Streams(self.random.random());
        for _ in 0..steps {
            let values = self.draw_from_each(&streams.next());
            self.automaton.step_all(&mut self.states, &values);
            for shoe in shoes_where(&self.states, |state| state >= EVENT) {
                self.resume(shoe);
            }
            self.shuffle_where_due();
            if let Some(weights) = self.weights {
                for shoe in shoes_where(&self.states, |state| state < START) {
                    let tally = &mut by_slot[usize::from(self.slots[shoe])][usize::from(self.states[shoe] / ROW)];
                    *tally = tally.wrapping_add(1);
                }
                self.take_true_counts(&weights);
            } else {
                for shoe in 0..SHOES {
                    for ending in 0..ENDINGS {
                        let has_ended_so = self.states[shoe] == ending as State * ROW;
                        by_shoe[ending][shoe] = by_shoe[ending][shoe].wrapping_add(u16::from(has_ended_so));
                    }
                }
            }
        }
        for (index, ending) in self.automaton.endings.iter().enumerate() {
            self.add(0, ending.net, by_shoe[index].into_iter().map(u32::from).sum());
            for slot in 0..self.rounds_by_result.len() {
                self.add(slot, ending.net, by_slot[slot][index]);
            }
        }
    }

    #[inline(always)]
    fn draw_from_each(&mut self, bits: &Bits) -> [u16; SHOES] {
        let positions = self.pick_positions(bits);
        let mut values = [0; SHOES];
        for shoe in 0..SHOES {
            let mut bounds: Shoe = std::array::from_fn(|value| self.bounds[value][shoe]);
            values[shoe] = take(&mut bounds, positions[shoe]);
            (0..10).for_each(|value| self.bounds[value][shoe] = bounds[value]);
        }
        values
    }

    #[inline(always)]
    fn shuffle_where_due(&mut self) {
        let (full, cut) = (self.full, self.cut);
        let is_due = |state: State, left: i16| (state < START) & (left <= cut);
        if !(0..SHOES).fold(false, |any, shoe| any | is_due(self.states[shoe], self.bounds[9][shoe])) {
            return;
        }
        for shoe in 0..SHOES {
            let all_bits_if_due = -i16::from(is_due(self.states[shoe], self.bounds[9][shoe]));
            // No bound is ever above the full shoe's.
            (0..10).for_each(|value| {
                self.bounds[value][shoe] = self.bounds[value][shoe].max(full[value] & all_bits_if_due)
            });
        }
    }

    /// For each shoe that is about to begin a round.
    #[inline(always)]
    fn take_true_counts(&mut self, weights: &Shoe) {
        let full = self.full;
        for shoe in 0..SHOES {
            let slot = true_count_slot(&std::array::from_fn(|value| self.bounds[value][shoe]), &full, weights);
            self.slots[shoe] = std::hint::select_unpredictable(self.states[shoe] < START, slot, self.slots[shoe]);
        }
    }

    /// Goes on after an event of a split round.
    #[inline(always)]
    fn resume(&mut self, shoe: usize) {
        self.states[shoe] = match self.automaton.resume(self.states[shoe], &mut self.splits[shoe]) {
            Resumed::At(state) => state,
            Resumed::Over(net) => {
                self.add_round(shoe, net);
                SPLIT_ENDED
            }
        };
    }

    #[inline(always)]
    fn add_round(&mut self, shoe: usize, net: Payoff) {
        self.add(if self.weights.is_some() { self.slots[shoe].into() } else { 0 }, net, 1);
    }

    #[inline(always)]
    fn add(&mut self, slot: usize, net: Payoff, rounds: u32) {
        self.rounds_by_result[slot][(net + Payoff::MAX_STAKE).tenths() as usize] += rounds;
        self.finished += u64::from(rounds);
    }

    /// Lemire's method turns 32 random bits into a position in each shoe. The few that would bias it are drawn again.
    #[inline(always)]
    fn pick_positions(&mut self, bits: &Bits) -> [i16; SHOES] {
        let upper_half = |a: u16, b: u16| (u32::from(a).wrapping_mul(b.into()) >> 16) as u16;
        let (mut positions, mut least) = ([0; SHOES], u16::MAX);
        for (shoe, position) in positions.iter_mut().enumerate() {
            let left = self.bounds[9][shoe] as u16;
            // The product has 48 bits. Its top third is the position, and only a middle third of 0 can be biased.
            let from_low = upper_half(bits.low[shoe], left);
            let middle = bits.high[shoe].wrapping_mul(left).wrapping_add(from_low);
            let carry = u16::from(middle < from_low);
            *position = upper_half(bits.high[shoe], left).wrapping_add(carry) as i16;
            least = least.min(middle);
        }
        if least == 0 {
            self.pick_again(bits, &mut positions);
        }
        positions
    }

    #[cold]
    fn pick_again(&mut self, bits: &Bits, positions: &mut [i16; SHOES]) {
        for (shoe, position) in positions.iter_mut().enumerate() {
            let left = self.bounds[9][shoe] as u32;
            let number = u32::from(bits.high[shoe]) << 16 | u32::from(bits.low[shoe]);
            if left == 0 || number.wrapping_mul(left) < left.wrapping_neg() % left {
                let mut bounds = self.shoe(shoe);
                *position = pick_position(&mut bounds, &self.full, &mut self.random);
                self.put_back(shoe, bounds);
            }
        }
    }

    /// Plays one shoe's round out, a card at a time.
    #[inline(never)]
    fn finish(&mut self, shoe: usize) {
        let mut bounds = self.shoe(shoe);
        loop {
            let position = pick_position(&mut bounds, &self.full, &mut self.random);
            self.states[shoe] = self.automaton.step(self.states[shoe], take(&mut bounds, position));
            if self.states[shoe] >= EVENT {
                self.resume(shoe);
            } else if let Some(ending) = self.automaton.endings.get(usize::from(self.states[shoe] / ROW)) {
                self.add_round(shoe, ending.net);
            }
            if self.states[shoe] < START {
                break;
            }
        }
        let bounds = if bounds[9] <= self.cut { self.full } else { bounds };
        self.put_back(shoe, bounds);
        if let Some(weights) = &self.weights {
            self.slots[shoe] = true_count_slot(&bounds, &self.full, weights);
        }
    }

    fn shoe(&self, shoe: usize) -> Shoe {
        std::array::from_fn(|value| self.bounds[value][shoe])
    }

    fn put_back(&mut self, shoe: usize, bounds: Shoe) {
        self.bounds.iter_mut().zip(bounds).for_each(|(all, bound)| all[shoe] = bound);
    }
}

/// The shoes whose state is of a kind. They are found as bits, so that only those cost a branch.
#[inline(always)]
fn shoes_where<F: Fn(State) -> bool>(states: &[State; SHOES], is_of_kind: F) -> impl Iterator<Item = usize> + use<F> {
    let flags: [u8; SHOES] = std::array::from_fn(|shoe| u8::from(is_of_kind(states[shoe])));
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |flags: [u8; 8]| (u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    let mut bits = u128::from_le_bytes(std::array::from_fn(|byte| gather(flags.as_chunks().0[byte])));
    std::iter::from_fn(move || {
        let shoe = (bits != 0).then(|| bits.trailing_zeros() as usize % SHOES)?;
        bits &= bits.wrapping_sub(1);
        Some(shoe)
    })
}

/// The running count times 52, over the cards left, rounded down.
#[inline(always)]
fn true_count_slot(shoe: &Shoe, full: &Shoe, weights: &Shoe) -> u16 {
    let mut halves: i16 = 0;
    for value in 0..10 {
        halves = halves.wrapping_add(full[value].wrapping_sub(shoe[value]).wrapping_mul(weights[value]));
    }
    // Numbers this small are divided exactly enough for the rounding to be right.
    let most = f32::from(MAX_TRUE_COUNT);
    let true_count = (f32::from(halves) * 26.0 / f32::from(shoe[9].max(1))).floor().clamp(-most, most);
    // Adding 2^23 leaves a whole number in a float's low bits. A cast would check its range, with a branch.
    (true_count + most + 8_388_608.0).to_bits() as u16
}

/// A shoe that runs out in mid-round is followed by a fresh one, as at the table.
#[inline(always)]
fn pick_position(shoe: &mut Shoe, full: &Shoe, random: &mut Xoshiro256PlusPlus) -> i16 {
    if shoe[9] == 0 {
        *shoe = *full;
    }
    random.random_range(0..shoe[9] as u64) as i16
}

/// 32 random bits for each shoe, in halves: a vector multiplies twice as many of those at once.
struct Bits {
    high: [u16; SHOES],
    low: [u16; SHOES],
}

/// As many xoshiro128++ generators as shoes, laid out word by word so that they all step at once.
#[repr(align(64))]
struct Streams([[u32; SHOES]; 4]);

impl Streams {
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "one index runs through many arrays")]
    fn next(&mut self) -> Bits {
        let ([a, b, c, d], mut bits) = (&mut self.0, [[0; 4]; SHOES]);
        for shoe in 0..SHOES {
            bits[shoe] = a[shoe].wrapping_add(d[shoe]).rotate_left(7).wrapping_add(a[shoe]).to_le_bytes();
            let (mixed_c, mixed_d) = (c[shoe] ^ a[shoe], d[shoe] ^ b[shoe]);
            (a[shoe], b[shoe], c[shoe], d[shoe]) =
                (a[shoe] ^ mixed_d, b[shoe] ^ mixed_c, mixed_c ^ b[shoe] << 9, mixed_d.rotate_left(11));
        }
        let halves = bits.as_flattened().as_chunks().0;
        let mut bits = Bits { high: [0; SHOES], low: [0; SHOES] };
        for shoe in 0..SHOES {
            bits.high[shoe] = u16::from_le_bytes(halves[shoe]);
            bits.low[shoe] = u16::from_le_bytes(halves[SHOES + shoe]);
        }
        bits
    }
}
