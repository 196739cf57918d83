//! The simulator: many shoes that each deal to one player.
//!
//! A shoe is only its counts of each value, so drawing from all of them at once is arithmetic on arrays.

#![allow(clippy::needless_range_loop, reason = "one index runs through many arrays")]

mod bounds;
mod passes;
mod streams;
mod tally;

use fearless_simd::{Level, dispatch};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use self::bounds::{ALL_CARDS, Bounds, running_count, take, true_count_slot};
use self::tally::Tally;
use super::automaton::{Automaton, FIRST_EVENT, Memory, START, State};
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

/// Picks a random card's position. A shoe that has run out in mid-round is refilled first, as in real play.
#[inline(always)]
fn pick_position(shoe: &mut Bounds, full: &Bounds, random: &mut Xoshiro256PlusPlus) -> i16 {
    if shoe[ALL_CARDS] == 0 {
        *shoe = *full;
    }
    random.random_range(0..shoe[ALL_CARDS] as u64) as i16
}
