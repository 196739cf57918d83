//! Which players have a request under way, and whose request could not be served.
//!
//! A table's clock asks both before it ends a turn: time in which a move could not be stored is not the player's.

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use jiff::{SignedDuration, Timestamp};
use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::casino::caller::Caller;
use crate::store::{GuildId, UserId};

/// How long an unserved request is remembered. No turn lasts this long.
const UNSERVED_KEPT_FOR: SignedDuration = SignedDuration::from_mins(5);

type Key = (GuildId, UserId);

/// One lock for each player who is being served, in each server.
#[derive(Default)]
pub struct PlayerLocks {
    locks: DashMap<Key, Arc<Mutex<()>>>,
    unserved: DashMap<Key, Timestamp>,
}

/// Held while a player's request runs.
pub struct PlayerLock<'a> {
    locks: &'a PlayerLocks,
    key: Key,
    guard: Option<OwnedMutexGuard<()>>,
}

impl PlayerLocks {
    /// Waits for the player's earlier requests in this server. `None` if they take longer than `timeout`.
    pub async fn lock(&self, caller: &Caller, timeout: Duration) -> Option<PlayerLock<'_>> {
        let key = (caller.guild, caller.player);
        let mut lock = PlayerLock { locks: self, key, guard: None };
        let mutex = Arc::clone(&self.locks.entry(key).or_default());
        lock.guard = Some(tokio::time::timeout(timeout, mutex.lock_owned()).await.ok()?);
        Some(lock)
    }

    /// Whether a request of the player's is running or waiting.
    pub fn has_request(&self, guild: GuildId, player: UserId) -> bool {
        self.locks.contains_key(&(guild, player))
    }

    /// Records that the caller's request could not be served.
    pub fn note_unserved(&self, caller: &Caller) {
        self.unserved.insert((caller.guild, caller.player), caller.now);
    }

    /// Whether the player has a request on record that could not be served.
    pub fn was_unserved(&self, guild: GuildId, player: UserId) -> bool {
        self.unserved.contains_key(&(guild, player))
    }

    /// Forgets the player's unserved request, once they have moved or their turn has started afresh.
    pub fn clear_unserved(&self, guild: GuildId, player: UserId) {
        self.unserved.remove(&(guild, player));
    }

    /// Forgets the unserved requests that are older than any turn.
    pub fn remove_old(&self, now: Timestamp) {
        self.unserved.retain(|_, at| now.duration_since(*at).abs() < UNSERVED_KEPT_FOR);
    }
}

/// The player's last request removes their mutex, so that the map holds only players who are being served.
impl Drop for PlayerLock<'_> {
    fn drop(&mut self) {
        self.guard = None;
        self.locks.locks.remove_if(&self.key, |_, mutex| Arc::strong_count(mutex) == 1);
    }
}
