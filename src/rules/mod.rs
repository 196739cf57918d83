//! Blackjack itself. No I/O, clock or randomness: cards and moves are passed in.

mod card;
mod chips;
mod hand;
mod house;
mod moves;
mod notation;
mod outcome;
mod round;
mod shoe;
mod sight;

pub use card::{Card, Rank, Suit, Value};
pub use chips::{Bet, Chips, Payoff};
pub use hand::{Hand, Total};
pub use house::{BlackjackPays, Doubling, Rules, Splits};
pub use moves::{Move, Moves};
pub use notation::RulesError;
pub use outcome::Outcome;
pub use round::{Illegal, Round, Seat, SeatHand, Turn};
pub use shoe::{Secret, Shoe};
pub use sight::{Dealer, SeatResult, Sight};
