//! What all transactions of one process share.

use std::sync::{Mutex, PoisonError};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tokio::sync::OnceCell;

use super::advisor::Advisor;
use super::cache::Cache;
use super::player_locks::PlayerLocks;
use super::round_ids::RoundIds;
use crate::casino::game::Shuffle;
use crate::rules::Secret;
use crate::store::{Result, Store};

/// The database, what is held in memory beside it, and the source of chance.
pub struct Resources {
    pub store: Store,
    pub cache: Cache,
    pub players: PlayerLocks,
    pub advisor: Advisor,
    pub round_ids: RoundIds,
    pub shuffle: Shuffle,
    secrets: Mutex<StdRng>,
    salt: OnceCell<String>,
}

impl Resources {
    /// Nothing is held in memory yet.
    pub fn new(store: Store, secrets: StdRng, shuffle: Shuffle) -> Self {
        Self {
            store,
            cache: Cache::new(),
            players: PlayerLocks::default(),
            advisor: Advisor::new(),
            round_ids: RoundIds::default(),
            shuffle,
            secrets: Mutex::new(secrets),
            salt: OnceCell::new(),
        }
    }

    /// A secret for a shuffle, or for the end of a chain.
    pub fn new_secret(&self) -> Secret {
        Secret::new(self.secrets.lock().unwrap_or_else(PoisonError::into_inner).random())
    }

    /// A source of chance for one request.
    pub fn new_random(&self) -> StdRng {
        StdRng::from_seed(self.secrets.lock().unwrap_or_else(PoisonError::into_inner).random())
    }

    /// The database's salt, which is read once.
    pub async fn salt(&self) -> Result<&str> {
        let salt = self.salt.get_or_try_init(|| self.store.read(|db| db.salt())).await?;
        Ok(salt)
    }
}
