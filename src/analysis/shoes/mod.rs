//! The simulator's hot loop: many shoes dealt in step.
//!
//! A shoe is only its counts of each value, so drawing from all of them is arithmetic on arrays. The loops have no
//! branches, and are compiled for each width of vector instructions; the result is the same on all.
//! Their arithmetic cannot overflow, and is written as wrapping because an overflow check is a branch.
//! They go by index, as a test build does not inline `zip` or `array::from_fn`, and would take several times as long.

#![allow(clippy::needless_range_loop, reason = "one index runs through many arrays")]

mod bounds;
mod streams;
mod tally;

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use self::bounds::{ALL_CARDS, Bounds, running_count, take, true_count_slot};
use self::streams::{Bits, Streams};
use self::tally::Tally;
use super::automaton::{Automaton, ENDINGS, FIRST_EVENT, Memory, ROW_LENGTH, SPLIT_ENDED, START, State};
use super::counting::MAX_TRUE_COUNT;
use super::{Estimate, Tags};
use crate::rules::{Payoff, Rules, Value};

/// How many shoes are dealt side by side.
pub(super) const SHOES: usize = 128;
/// No round has fewer cards than this.
const FEWEST_CARDS: u64 = 4;
/// The most passes in one call of `deal_uncounted`, so that a shoe's tally of rounds fits in 16 bits.
const MAX_PASSES: u64 = 10_000;

/// A finished round.
#[derive(Clone, Copy)]
pub(super) struct Played {
    /// The true count before the deal, plus [`MAX_TRUE_COUNT`].
    pub slot: u16,
    pub net: Payoff,
}

/// The rounds that have ended in one pass over the shoes.
#[repr(C, align(64))]
struct Pass {
    /// The state in which each shoe's round ended, or else [`START`].
    endings: [State; SHOES],
    /// With counting, these two are as they were before the next round's first card.
    running_counts: [i16; SHOES],
    cards_left: [i16; SHOES],
}

/// Shoes that each deal to one player. The arrays come first, each on a cache line's edge.
#[repr(C, align(64))]
pub(super) struct Shoes<'a> {
    /// By value, then by shoe.
    bounds: [[i16; SHOES]; 10],
    states: [State; SHOES],
    /// The true count's slot at the start of each shoe's round.
    slots: [u16; SHOES],
    memories: [Memory; SHOES],
    automaton: &'a Automaton,
    full: Bounds,
    /// A round that leaves this many cards or fewer is followed by a shuffle.
    cut: i16,
    /// The count's [weights](bounds::weights). `None` without counting.
    weights: Option<Bounds>,
    random: Xoshiro256PlusPlus,
}

impl<'a> Shoes<'a> {
    /// Full shoes, of which `penetration` percent is dealt before each shuffle. With `tags`, the cards are counted.
    pub fn new(automaton: &'a Automaton, rules: &Rules, penetration: f64, tags: Option<Tags>, seed: [u8; 32]) -> Self {
        let full = bounds::full_shoe(rules);
        let cards_dealt = (f64::from(full[ALL_CARDS]) * penetration.clamp(0.0, 100.0) / 100.0).round() as i16;
        Self {
            automaton,
            bounds: full.map(|bound| [bound; SHOES]),
            states: [0; SHOES],
            slots: [MAX_TRUE_COUNT.cast_unsigned(); SHOES],
            memories: [Memory::default(); SHOES],
            full,
            cut: full[ALL_CARDS] - cards_dealt,
            weights: tags.map(bounds::weights),
            random: Xoshiro256PlusPlus::from_seed(seed),
        }
    }

    /// Plays exactly `rounds` rounds, which are a fair sample of all the rounds that the shoes would ever deal.
    pub fn play(mut self, rounds: u64) -> Estimate {
        for shoe in 0..SHOES {
            self.skip_to_any_round(shoe);
        }
        let mut tally = Tally::new();
        loop {
            // Take so few passes that the total cannot go over `rounds`, even if each one ends a round in every shoe.
            let rounds_each = (rounds - tally.rounds()) / SHOES as u64;
            let passes = rounds_each.saturating_sub(1).min(MAX_PASSES);
            if passes == 0 {
                break;
            } else if self.weights.is_some() {
                dispatch!(Level::new(), _ => self.deal(passes, |_, round| tally.add(round, 1)));
            } else {
                dispatch!(Level::new(), _ => self.deal_uncounted(passes, &mut tally));
            }
        }
        // Every round that began is played out: dropping the open ones would favour short rounds.
        for shoe in 0..SHOES {
            if self.states[shoe] >= START {
                tally.add(self.play_round(shoe), 1);
            }
        }
        for shoe in (0..SHOES).cycle().take((rounds - tally.rounds()) as usize) {
            tally.add(self.play_round(shoe), 1);
        }
        tally.estimate()
    }

    /// The first `rounds` rounds of each shoe, from its shuffle.
    pub fn play_sessions(mut self, rounds: usize) -> [Vec<Played>; SHOES] {
        // The shoes that are done play on until the last one is.
        let mut sessions: [Vec<Played>; SHOES] = std::array::from_fn(|_| Vec::with_capacity(rounds + rounds / 2));
        while let Some(missing @ 1..) = sessions.iter().map(|played| rounds.saturating_sub(played.len())).max() {
            dispatch!(Level::new(), _ => self.deal(missing as u64, |shoe, round| sessions[shoe].push(round)));
        }
        for session in &mut sessions {
            session.truncate(rounds);
        }
        sessions
    }

    /// Takes a full shoe to one of its rounds, each as likely as any other. Else a short run would have only first
    /// rounds, whose counts are near 0.
    fn skip_to_any_round(&mut self, shoe: usize) {
        let most_rounds = ((self.full[ALL_CARDS] - self.cut) as u64).div_ceil(FEWEST_CARDS);
        let mut rounds_to_skip = self.random.random_range(0..most_rounds.max(1));
        while rounds_to_skip > 0 {
            let cards_before = self.bounds[ALL_CARDS][shoe];
            self.play_round(shoe);
            rounds_to_skip -= 1;
            let was_shuffled = self.bounds[ALL_CARDS][shoe] >= cards_before;
            if was_shuffled {
                // That shoe had no such round, so another is picked.
                rounds_to_skip = self.random.random_range(0..most_rounds);
            }
        }
    }

    /// Makes so many passes, and gives `record` each finished round with its shoe.
    #[inline(always)]
    fn deal(&mut self, passes: u64, mut record: impl FnMut(usize, Played)) {
        let mut streams = Streams::new(&mut self.random);
        for _ in 0..passes {
            let pass = self.pass(&mut streams);
            for shoe in shoes_where(&pass.endings, |state| state < START) {
                record(shoe, self.collect(shoe, pass.endings[shoe]));
            }
            if self.weights.is_some() {
                self.take_true_counts(&pass);
            }
        }
    }

    /// Deals the same cards as [`Self::deal`]. With no count to keep rounds apart, it tallies all the shoes at once.
    #[inline(always)]
    fn deal_uncounted(&mut self, passes: u64, tally: &mut Tally) {
        let mut unsplit_rounds = [[0_u16; SHOES]; ENDINGS];
        let mut streams = Streams::new(&mut self.random);
        for _ in 0..passes {
            let pass = self.pass(&mut streams);
            for shoe in shoes_where(&pass.endings, |state| state == SPLIT_ENDED) {
                tally.add(self.collect(shoe, SPLIT_ENDED), 1);
            }
            for shoe in 0..SHOES {
                for ending in 0..ENDINGS {
                    let has_ended_so = pass.endings[shoe] == ending as State * ROW_LENGTH;
                    unsplit_rounds[ending][shoe] = unsplit_rounds[ending][shoe].wrapping_add(u16::from(has_ended_so));
                }
            }
        }
        for (ending, by_shoe) in self.automaton.endings.iter().zip(unsplit_rounds) {
            let round = Played { slot: MAX_TRUE_COUNT.cast_unsigned(), net: ending.net };
            tally.add(round, by_shoe.into_iter().map(u32::from).sum());
        }
    }

    /// Deals as many cards from each shoe as the shortest round has. So at most one round ends in each, and the
    /// finished rounds need to be looked at only once a pass.
    #[inline(always)]
    fn pass(&mut self, streams: &mut Streams) -> Pass {
        let mut pass = Pass { endings: [START; SHOES], running_counts: [0; SHOES], cards_left: [0; SHOES] };
        for _ in 0..FEWEST_CARDS {
            let values = self.draw_from_each(&streams.next());
            self.automaton.step_all(&mut self.states, &values);
            for shoe in shoes_where(&self.states, |state| state >= FIRST_EVENT) {
                self.resume(shoe);
            }
            for shoe in 0..SHOES {
                pass.endings[shoe] = pass.endings[shoe].min(self.states[shoe]);
            }
            self.shuffle_where_due();
            if let Some(weights) = self.weights {
                self.note_counts(&weights, &mut pass);
            }
        }
        pass
    }

    #[inline(always)]
    fn draw_from_each(&mut self, bits: &Bits) -> [u16; SHOES] {
        let positions = self.pick_positions(bits);
        let mut values = [0; SHOES];
        for shoe in 0..SHOES {
            let mut bounds = self.shoe(shoe);
            values[shoe] = take(&mut bounds, positions[shoe]);
            self.set_shoe(shoe, bounds);
        }
        values
    }

    #[inline(always)]
    fn shuffle_where_due(&mut self) {
        // All bits are set for a shoe that is due. In one loop with the refill, the compiler would make this a branch.
        let mut masks = [0_i16; SHOES];
        for shoe in 0..SHOES {
            let is_due = (self.states[shoe] < START) & (self.bounds[ALL_CARDS][shoe] <= self.cut);
            masks[shoe] = -i16::from(is_due);
        }
        for value in 0..10 {
            let full = self.full[value];
            let bounds = &mut self.bounds[value];
            for shoe in 0..SHOES {
                // No bound exceeds the full shoe's, so `max` refills a shoe that is due and leaves the others alone.
                bounds[shoe] = bounds[shoe].max(full & masks[shoe]);
            }
        }
    }

    /// Notes the count of each shoe that is about to begin a round.
    #[inline(always)]
    fn note_counts(&self, weights: &Bounds, pass: &mut Pass) {
        for shoe in 0..SHOES {
            let has_ended = self.states[shoe] < START;
            let count = running_count(&self.shoe(shoe), &self.full, weights);
            pass.running_counts[shoe] = select_unpredictable(has_ended, count, pass.running_counts[shoe]);
            pass.cards_left[shoe] =
                select_unpredictable(has_ended, self.bounds[ALL_CARDS][shoe], pass.cards_left[shoe]);
        }
    }

    /// Works out the true count of each round that follows one of this pass.
    #[inline(always)]
    fn take_true_counts(&mut self, pass: &Pass) {
        for shoe in 0..SHOES {
            let slot = true_count_slot(pass.running_counts[shoe], pass.cards_left[shoe]);
            self.slots[shoe] = select_unpredictable(pass.endings[shoe] < START, slot, self.slots[shoe]);
        }
    }

    /// Goes on after an event.
    #[inline(always)]
    fn resume(&mut self, shoe: usize) {
        let has_reached = |index: i16, hole: Value| {
            let bounds = bounds_of(&self.bounds, shoe);
            self.weights.is_some_and(|weights| bounds::has_reached(&bounds, &self.full, &weights, index, hole))
        };
        self.states[shoe] = self.automaton.resume(self.states[shoe], &mut self.memories[shoe], has_reached);
    }

    /// The round that has just ended in this shoe, in this state.
    #[inline(always)]
    fn collect(&mut self, shoe: usize, state: State) -> Played {
        let ending = self.automaton.ending(state, &mut self.memories[shoe]);
        Played { slot: self.slots[shoe], net: ending.net }
    }

    /// Turns 16 random bits into a position in each shoe, by Lemire's method. A pick that would be biased is redone.
    #[inline(always)]
    fn pick_positions(&mut self, bits: &Bits) -> [i16; SHOES] {
        let mut positions = [0; SHOES];
        let mut margins = [0; SHOES];
        for shoe in 0..SHOES {
            let left = self.bounds[ALL_CARDS][shoe] as u16;
            // The product's upper half is the position. Only a lower half that is less than `left` can be biased.
            positions[shoe] = (u32::from(bits[shoe]).wrapping_mul(left.into()) >> 16) as i16;
            margins[shoe] = bits[shoe].wrapping_mul(left).saturating_sub(left);
        }
        if margins.iter().fold(u16::MAX, |least, &margin| least.min(margin)) == 0 {
            for shoe in shoes_where(&margins, |margin| margin == 0) {
                self.pick_again(shoe, bits[shoe], &mut positions[shoe]);
            }
        }
        positions
    }

    /// Picks anew if the shoe is empty, or if these bits would favour some positions.
    #[inline(always)]
    fn pick_again(&mut self, shoe: usize, bits: u16, position: &mut i16) {
        let left = self.bounds[ALL_CARDS][shoe] as u16;
        if left == 0 {
            self.set_shoe(shoe, self.full);
        }
        if left == 0 || bits.wrapping_mul(left) < left.wrapping_neg() % left {
            *position = self.random.random_range(0..self.bounds[ALL_CARDS][shoe]);
        }
    }

    /// Plays one shoe's open round out, or else its next round, a card at a time.
    #[inline(never)]
    fn play_round(&mut self, shoe: usize) -> Played {
        let mut bounds = self.shoe(shoe);
        loop {
            let position = pick_position(&mut bounds, &self.full, &mut self.random);
            self.states[shoe] = self.automaton.step(self.states[shoe], take(&mut bounds, position));
            if self.states[shoe] >= FIRST_EVENT {
                self.set_shoe(shoe, bounds);
                self.resume(shoe);
            }
            if self.states[shoe] < START {
                break;
            }
        }
        let round = self.collect(shoe, self.states[shoe]);
        let bounds = if bounds[ALL_CARDS] <= self.cut { self.full } else { bounds };
        self.set_shoe(shoe, bounds);
        if let Some(weights) = &self.weights {
            self.slots[shoe] = true_count_slot(running_count(&bounds, &self.full, weights), bounds[ALL_CARDS]);
        }
        round
    }

    #[inline(always)]
    fn shoe(&self, shoe: usize) -> Bounds {
        bounds_of(&self.bounds, shoe)
    }

    #[inline(always)]
    fn set_shoe(&mut self, shoe: usize, bounds: Bounds) {
        for value in 0..10 {
            self.bounds[value][shoe] = bounds[value];
        }
    }
}

#[inline(always)]
fn bounds_of(all: &[[i16; SHOES]; 10], shoe: usize) -> Bounds {
    let mut bounds = [0; 10];
    for value in 0..10 {
        bounds[value] = all[value][shoe];
    }
    bounds
}

/// The indices of the shoes whose number passes the test. They go into a bit mask, so only matches cost a branch.
#[inline(always)]
fn shoes_where<F: Fn(u16) -> bool>(numbers: &[u16; SHOES], is_of_kind: F) -> impl Iterator<Item = usize> + use<F> {
    let mut flags = [0; SHOES];
    for shoe in 0..SHOES {
        flags[shoe] = u8::from(is_of_kind(numbers[shoe]));
    }
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |flags: [u8; 8]| (u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    let mut bytes = [0; SHOES / 8];
    for byte in 0..SHOES / 8 {
        bytes[byte] = gather(flags.as_chunks().0[byte]);
    }
    let mut bits = u128::from_le_bytes(bytes);
    std::iter::from_fn(move || {
        let shoe = (bits != 0).then(|| bits.trailing_zeros() as usize % SHOES)?;
        bits &= bits.wrapping_sub(1);
        Some(shoe)
    })
}

/// Picks a random card's position. A shoe that has run out in mid-round is refilled first, as in real play.
#[inline(always)]
fn pick_position(shoe: &mut Bounds, full: &Bounds, random: &mut Xoshiro256PlusPlus) -> i16 {
    if shoe[ALL_CARDS] == 0 {
        *shoe = *full;
    }
    random.random_range(0..shoe[ALL_CARDS] as u64) as i16
}
