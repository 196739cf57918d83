//! Telling a second tap on a table's move from a new decision.
//!
//! A table's buttons keep their ids through a round, because Discord refuses a press on an id that an edit has removed.
//! So it is the pressed message's footer that says how far the round had come.

use jiff::{SignedDuration, Timestamp};
use quick_cache::sync::Cache;

use crate::casino::{Caller, Step};
use crate::rules::Move;
use crate::store::{RoundId, UserId};
use crate::view;

/// The usual limit of a double click. Discord's copy of the message may show the new card sooner than this.
const DOUBLE_TAP: SignedDuration = SignedDuration::from_millis(500);
const PRESSES_REMEMBERED: usize = 1024;

/// When each player last pressed each move, and the step that they saw then.
pub struct TablePresses(Cache<(UserId, RoundId, Move), (Timestamp, Step)>);

impl TablePresses {
    /// No press is known yet.
    pub fn new() -> Self {
        Self(Cache::new(PRESSES_REMEMBERED))
    }

    /// The step of the round that the player saw when they pressed this move.
    pub fn step_seen(&self, caller: &Caller, round: RoundId, choice: Move, footer: Option<&str>) -> Step {
        let key = (caller.player, round, choice);
        let pressed_at = caller.event.created_at();
        if let Some((last_pressed_at, step)) = self.0.get(&key)
            && pressed_at.duration_since(last_pressed_at) < DOUBLE_TAP
        {
            return step;
        }
        // Someone may have removed the embed. The press then counts as up to date.
        let moves = footer.and_then(view::moves_in_footer).unwrap_or(usize::MAX);
        let step = Step { round, moves };
        self.0.insert(key, (pressed_at, step));
        step
    }
}
