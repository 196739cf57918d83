//! Who may do what: hands, shared tables, wallets, settings and fairness.
//!
//! Each thing that a player can ask for is a struct that implements [`Request`], in the public module of its feature.
//! [`Casino::ask`] decides the request in memory, stores the outcome with one commit, and returns the answer.

pub mod balances;
pub mod coach;
pub mod economy;
pub mod fairness;
pub mod help;
pub mod mistakes;
pub mod moderation;
pub mod play;
pub mod practice;
pub mod privacy;
pub mod rankings;
pub mod records;
pub mod seasons;
pub mod settings;
pub mod tables;

mod advisor;
mod audit;
pub mod backup;
mod board;
mod cache;
mod calendar;
mod call_off;
mod caller;
mod clocks;
mod dealing;
mod game;
mod housekeeping;
mod large_change;
mod lobby;
mod pages;
mod player;
mod player_locks;
mod refusal;
mod request;
mod round_ids;
mod showing;
mod tally;
mod transaction;
mod wager;

use std::sync::{Mutex, PoisonError};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

pub use audit::{Audit, audit};
pub use board::{
    Board, BoardChange, BoardReply, CalledOff, Cause, Closed, Lobby, MemberView, NextHand, RoundView, SeatView, Step,
};
pub use calendar::NextDaily;
pub use caller::{Caller, Member};
pub use clocks::{Reach, TableClocks, TableUpdate};
pub use game::{Shuffle, TURN_TIME};
pub use large_change::LargeChange;
pub use lobby::{BETTING_TIME, IDLE_TIME, LOBBY_TIME};
pub use pages::Page;
pub use player::Player;
pub use refusal::{Decision, Detail, Error, Refusal, Shortfall};
pub use request::{Answer, Request};
pub use tally::RANKED_AFTER;
pub use transaction::Transaction;
pub use wager::read_bet;

use self::advisor::Advisor;
use self::cache::Cache;
use self::player_locks::PlayerLocks;
use self::round_ids::RoundIds;
use crate::rules::{Secret, Shoe};
use crate::store::{Result, Store};

/// The game service of one process. Several can share a database.
pub struct Casino {
    store: Store,
    cache: Cache,
    players: PlayerLocks,
    advisor: Advisor,
    round_ids: RoundIds,
    secrets: Mutex<StdRng>,
    shuffle: Shuffle,
    salt: tokio::sync::OnceCell<String>,
}

impl Casino {
    /// A casino on this store. Every shuffle's secret comes from `secrets`, so outside tests the OS must seed it.
    pub fn new(store: Store, secrets: StdRng) -> Self {
        Self::with_shuffle(store, secrets, Shoe::new)
    }

    /// A casino that orders its shoes with `shuffle`. Tests use it to deal rare hands.
    pub fn with_shuffle(store: Store, secrets: StdRng, shuffle: Shuffle) -> Self {
        Self {
            store,
            cache: Cache::new(),
            players: PlayerLocks::default(),
            advisor: Advisor::new(),
            round_ids: RoundIds::default(),
            secrets: Mutex::new(secrets),
            shuffle,
            salt: tokio::sync::OnceCell::new(),
        }
    }

    /// Closes the database. Every later request fails.
    pub fn close(&self) -> Result<()> {
        self.store.close()
    }

    fn new_secret(&self) -> Secret {
        Secret::new(self.secrets.lock().unwrap_or_else(PoisonError::into_inner).random())
    }

    fn new_random(&self) -> StdRng {
        StdRng::from_seed(self.secrets.lock().unwrap_or_else(PoisonError::into_inner).random())
    }

    /// The database's salt, which is read once.
    async fn salt(&self) -> Result<&str> {
        let salt = self.salt.get_or_try_init(|| self.store.read(|db| db.salt())).await?;
        Ok(salt)
    }
}
