//! Strategies, play over card lists, exact odds and simulation. There is no I/O, clock or ambient randomness here.
//!
//! ```
//! use blackjack_bot::analysis::{ListResult, ListTerms, Odds, Strategy, Terms};
//! use blackjack_bot::input::{NamedHand, list};
//! use blackjack_bot::rules::{Bet, Move, Rules};
//!
//! // A strategy over a card list that someone posted.
//! let lists = list::read(b"Q 7 J 6 2 Q").unwrap();
//! let terms = ListTerms::Chart(Terms::new(Rules::CLASSIC, Strategy::Simple, Bet::default()));
//! assert_eq!(ListResult::play(&lists[0].cards, &terms).money().to_string(), "2");
//!
//! // The exact worth of each move.
//! let hand = NamedHand::read("8 8").unwrap();
//! let up = list::read_up_card("10").unwrap();
//! let advice = Odds::of(&Rules::CASINO).ask(&hand.cards, up).unwrap();
//! assert_eq!(advice.best(), Move::Split);
//! ```

mod automaton;
mod bankroll;
mod best_play;
mod card_list;
mod chart;
mod counting;
mod dealer_ends;
mod drill;
mod earnings;
mod estimate;
mod exact;
mod indices;
mod monte_carlo;
mod played_lists;
mod ramp;
mod replay;
mod report;
mod shoes;
mod story;
mod strategy;
mod test_lists;

pub use bankroll::{Band, Forecast, LifetimeRuin, Ruin, Session};
pub use card_list::{List, Note};
pub use chart::{Cell, Chart, Row};
pub use counting::{Bets, Counting, MAX_TRUE_COUNT, Spread, SpreadStep, Tags};
pub use drill::{Moment, Question, Verdict, kind_of};
pub use earnings::{Earnings, Figure};
pub use estimate::{CountRow, Estimate};
pub use exact::{Advice, DealerTotals, Difference, HandError, Odds, RatedChart};
pub use indices::{IndexPlay, Indices, When};
pub use monte_carlo::Experiment;
pub use played_lists::{PlayedList, PlayedLists, Rival};
pub use replay::{ListResult, ListTerms, MIN_ROUND_CARDS, PlayedRound, Terms, WinsAndLosses};
pub use report::Report;
pub use story::{Receiver, Step, Story};
pub use strategy::{BEST, Strategy};
pub use test_lists::{shorter_lists, test_lists};
