//! The simulator's hot loop, which deals from all the shoes in step.
//!
//! Its loops have no branches, and are compiled for each width of vector instructions; the result is the same on all.
//! Their arithmetic cannot overflow, and is written as wrapping because an overflow check is a branch.
//! They go by index, as a test build does not inline `zip` or `array::from_fn`, and would take several times as long.

use std::hint::select_unpredictable;

use rand::RngExt;

use super::bounds::{ALL_CARDS, Bounds, running_count, take, true_count_slot};
use super::streams::{Bits, Streams};
use super::tally::Tally;
use super::{FEWEST_CARDS, Played, SHOES, Shoes};
use crate::analysis::MAX_TRUE_COUNT;
use crate::analysis::automaton::{ENDINGS, FIRST_EVENT, ROW_LENGTH, SPLIT_ENDED, START, State};

/// The rounds that have ended in one pass over the shoes.
#[repr(C, align(64))]
struct Pass {
    /// The state in which each shoe's round ended, or else [`START`].
    endings: [State; SHOES],
    /// With counting, these two are as they were before the next round's first card.
    running_counts: [i16; SHOES],
    cards_left: [i16; SHOES],
}

impl Shoes<'_> {
    /// Makes so many passes, and gives `record` each finished round with its shoe.
    #[inline(always)]
    pub(super) fn deal(&mut self, passes: u64, mut record: impl FnMut(usize, Played)) {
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
    pub(super) fn deal_uncounted(&mut self, passes: u64, tally: &mut Tally) {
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
