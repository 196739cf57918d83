//! A round from its bet to its payout. Solo hands and shared tables both use this.

pub mod board;
pub mod contest;
pub mod dealing;
pub mod lobby;
pub mod mistakes;
pub mod seating;
pub mod showing;
pub mod tally;
pub mod wager;
