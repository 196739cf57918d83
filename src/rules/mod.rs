//! Blackjack itself. There is no I/O, clock or randomness here: cards and moves are passed in.
//!
//! A [`Round`] says what it needs next, a card or a move, until it is over.
//!
//! ```
//! use blackjack_bot::rules::{Bet, Move, Rank, Round, Rules};
//!
//! let rules: Rules = "casino decks=8".parse().unwrap();
//! let mut round = Round::new(rules, 1);
//!
//! // The deal is player, hole card, player, up card: 11 against a dealer's 17.
//! for number in [5, 10, 6, 7] {
//!     round.deal(Rank::new(number).unwrap().into())?;
//! }
//! assert!(round.turn().unwrap().moves.has(Move::Double));
//!
//! round.play(Move::Double)?;
//! round.deal(Rank::new(9).unwrap().into())?;
//! let net = Bet::new(10).unwrap() * round.net(0).unwrap();
//! assert_eq!(net.to_string(), "20");
//! # Ok::<(), blackjack_bot::rules::Illegal>(())
//! ```

mod card;
mod chips;
mod hand;
mod house_rules;
mod moves;
mod notation;
mod outcome;
mod results;
mod round;
mod seat;
mod secret;
mod shoe;
mod sight;

pub use card::{Card, Rank, Suit, Value};
pub use chips::{Bet, Chips, Payoff};
pub use hand::{Hand, Total};
pub use house_rules::{BlackjackPays, Doubling, Peek, Rules, Soft17, Splits};
pub use moves::{Move, Moves};
pub use notation::{Preset, RuleKey, RulesError};
pub use outcome::Outcome;
pub use results::{HandResult, Results};
pub use round::{Illegal, Round, Turn};
pub use seat::{Seat, SeatHand};
pub use secret::Secret;
pub use shoe::Shoe;
pub use sight::{Dealer, SeatResult, Sight};
