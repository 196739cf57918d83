//! One seat playing a chart, as a state machine with one step per card.
//!
//! Its look-up array is made by running the round engine on every card from every position, so it holds no rule of its
//! own. A round that splits has too many positions for the array, so `split_rounds` plays it a hand at a time.

mod builder;
mod events;
mod split_rounds;

use self::builder::Builder;
use self::events::Event;
pub(super) use self::events::{Memory, State};
use super::{Chart, Indices};
use crate::rules::{Outcome, Payoff, Round, Rules, Value};

/// What is kept of a finished round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ending {
    pub net: Payoff,
    pub blackjack: bool,
}

impl Ending {
    /// `None` until the round is over.
    pub fn of(round: &Round) -> Option<Self> {
        let results = round.results()?;
        let blackjack = results.hands(0).any(|hand| hand.outcome == Outcome::Blackjack);
        Some(Self { net: results.net(0), blackjack })
    }
}

/// The length of a state's row in the look-up array: one entry for each card value.
/// A state is its row's offset, so a step is one addition and one look-up.
pub(super) const ROW_LENGTH: State = 10;
/// Without a split a round ends in one of seven ways: ±2, ±1, a push, a surrender or a blackjack.
pub(super) const ENDINGS: usize = 7;
/// The state after a round that split. Each lower state follows an unsplit round, whose ending is `state / ROW_LENGTH`.
pub(super) const SPLIT_ENDED: State = ENDINGS as State * ROW_LENGTH;
/// The state before a round's first card. Lower states have just ended a round, so their rows are copies of its row.
pub(super) const START: State = SPLIT_ENDED + ROW_LENGTH;
/// The states from this up have no row. They are events, for [`Automaton::resume`].
pub(super) const FIRST_EVENT: State = 0xd800;

/// The next state for each state and card.
pub(super) struct Automaton {
    /// It has an entry for every possible `State`, so that look-ups need no bounds check.
    next: Box<[State; 1 << 16]>,
    /// How the round ended in each state below `START`, indexed by `state / ROW_LENGTH`.
    /// The last two are empty: they are for a round that split, and for all the states in mid-round.
    pub endings: [Ending; ENDINGS + 2],
    /// Indexed by `state - FIRST_EVENT`.
    events: Vec<Event>,
}

impl Automaton {
    /// Works out every state of this chart and these index plays, under these rules.
    pub fn new(rules: &Rules, chart: &Chart, indices: &Indices) -> Self {
        let mut builder = Builder::new(rules, chart, indices);
        let mut next = Box::new([0; 1 << 16]);
        let rows = next[START.into()..FIRST_EVENT.into()].chunks_exact_mut(ROW_LENGTH.into());
        for (row, states) in rows.zip(std::iter::from_fn(|| builder.next_row())) {
            row.copy_from_slice(&states);
        }
        let first_row = usize::from(START)..usize::from(START + ROW_LENGTH);
        for ended in (0..START).step_by(ROW_LENGTH.into()) {
            next.copy_within(first_row.clone(), ended.into());
        }
        let mut endings = [Ending::default(); ENDINGS + 2];
        // If a new rule adds a way to end, this fails in every test of the simulator.
        endings[..ENDINGS][..builder.endings.len()].copy_from_slice(&builder.endings);
        Self { next, endings, events: builder.events }
    }

    /// The state after a card. `value` is a [`Value::index`].
    #[inline(always)]
    pub fn step(&self, state: State, value: u16) -> State {
        self.next[usize::from(state.wrapping_add(value))]
    }

    /// Advances each state by the card value at the same index.
    #[inline(never)]
    pub fn step_all<const N: usize>(&self, states: &mut [State; N], values: &[u16; N]) {
        // Apart from the look-ups, the additions can use vectors.
        for index in 0..N {
            states[index] = states[index].wrapping_add(values[index]);
        }
        for state in states {
            *state = self.next[usize::from(*state)];
        }
    }

    /// Goes on from a state that is an event, from [`FIRST_EVENT`] up, to one that is not. See [`Memory::apply`].
    #[inline(always)]
    pub fn resume(&self, mut state: State, memory: &mut Memory, has_reached: impl Fn(i16, Value) -> bool) -> State {
        while let Some(event) = state.checked_sub(FIRST_EVENT) {
            state = memory.apply(&self.events[usize::from(event)], &has_reached).unwrap_or(SPLIT_ENDED);
        }
        state
    }

    /// How the round has ended, with the result that is taken out of its memory. At [`START`] nothing has ended.
    #[inline(always)]
    pub fn ending(&self, state: State, memory: &mut Memory) -> Ending {
        let ending = self.endings[usize::from(state / ROW_LENGTH)];
        Ending { net: ending.net + std::mem::take(&mut memory.net), ..ending }
    }
}
