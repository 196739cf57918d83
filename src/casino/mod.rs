//! Who may do what: hands, shared tables, wallets, settings and fairness.
//!
//! Each thing that a player can ask for is a struct that implements [`Request`], in the public module of its feature.
//! [`Casino::ask`] decides the request in memory, stores the outcome with one commit, and returns the answer.
//!
//! `features` imports `round`, which imports `transactions`, which imports the files beside this one.

mod audit;
pub mod backup;
mod calendar;
mod caller;
mod features;
mod game;
mod player;
mod refusal;
mod round;
mod transactions;

pub use audit::{Audit, audit};
pub use calendar::NextDaily;
pub use caller::{Caller, Member};
pub use features::clocks::{Reach, TableClocks, TableUpdate};
pub use features::pages::Page;
pub use game::{Shuffle, TURN_TIME};
pub use player::Player;
pub use refusal::{Decision, Detail, Error, Refusal, Shortfall};
pub use round::board::{
    Board, BoardChange, BoardReply, CalledOff, Cause, Closed, Lobby, MemberView, NextHand, Place, RoundView, SeatView,
    Step,
};
pub use round::lobby::{BETTING_TIME, IDLE_TIME, LOBBY_TIME};
pub use round::tally::RANKED_AFTER;
pub use round::wager::read_bet;
pub use transactions::large_change::LargeChange;
pub use transactions::request::{Answer, Casino, Request};
pub use transactions::transaction::Transaction;

pub use features::{
    balances, coach, contests, economy, fairness, help, moderation, play, practice, privacy, rankings, records,
    seasons, settings, tables,
};
pub use round::mistakes;
