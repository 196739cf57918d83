//! What the automaton cannot do by a look-up alone.

use super::split_rounds::{Resumed, SplitEvent, SplitRound};
use crate::rules::{Payoff, Value};

/// A row's offset in the automaton's look-up array.
pub type State = u16;

/// A step that needs the round's memory, or the count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Event {
    Split(SplitEvent),
    /// The move depends on whether the true count has reached `index`.
    Index {
        index: i16,
        /// The player has not seen it, so it is left out of the count. `None` after a split, whose memory has it.
        hole: Option<Value>,
        below: State,
        at_or_above: State,
    },
    Insured {
        net: Payoff,
        then: State,
    },
}

/// What a round must remember besides its state.
#[derive(Clone, Copy, Default)]
pub struct Memory {
    split: SplitRound,
    /// What it has won apart from its ending: the result of insurance, and of its split hands.
    pub(super) net: Payoff,
}

impl Memory {
    /// Applies an event, and returns the next state. `None` if it ends a split round.
    /// `has_reached` tells whether the true count without this hole card is at least this index.
    #[inline(always)]
    pub(super) fn apply(&mut self, event: &Event, has_reached: impl Fn(i16, Value) -> bool) -> Option<State> {
        match *event {
            Event::Split(ref event) => match self.split.resume(event) {
                Resumed::At(state) => Some(state),
                Resumed::Over(net) => {
                    self.net = self.net + net;
                    None
                }
            },
            Event::Index { index, hole, below, at_or_above } => {
                let has_reached = hole.or(self.split.hole).is_some_and(|hole| has_reached(index, hole));
                Some(std::hint::select_unpredictable(has_reached, at_or_above, below))
            }
            Event::Insured { net, then } => {
                self.net = net;
                Some(then)
            }
        }
    }
}
