//! What the automaton cannot do by a look-up alone.

use super::split_rounds::{Resumed, SplitEvent, SplitRound};
use crate::rules::Payoff;

/// A row's offset in the automaton's look-up array.
pub(super) type State = u16;

/// What a round must remember besides its state.
#[derive(Clone, Copy, Default)]
pub(super) struct Memory {
    split: SplitRound,
    /// What it has won apart from its ending: the result of its split hands.
    pub net: Payoff,
}

impl Memory {
    /// Applies an event, and returns the next state. `None` if it ends a split round.
    #[inline(always)]
    pub fn apply(&mut self, event: &SplitEvent) -> Option<State> {
        match self.split.resume(event) {
            Resumed::At(state) => Some(state),
            Resumed::Over(net) => {
                self.net = self.net + net;
                None
            }
        }
    }
}
