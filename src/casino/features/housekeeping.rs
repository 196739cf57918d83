//! Work that no player asks for: the heartbeat, dropping what has expired, and figures for monitoring.

use jiff::{SignedDuration, Timestamp};

use super::balances::CONFIRM_WITHIN;
use crate::casino::transactions::request::Casino;
use crate::store::{Batch, CommitError, Result};

/// How long a served event is remembered. Discord does not replay older events.
const EVENTS_KEPT_FOR: SignedDuration = SignedDuration::from_hours(1);

impl Casino {
    /// Records that a bot is running on the database. It also shows whether the database takes a write.
    pub async fn mark_alive(&self, now: Timestamp) -> Result<(), CommitError> {
        self.resources.store.mark_alive(now).await
    }

    /// Lets go of what has expired, in memory and in the database.
    pub async fn tidy(&self, now: Timestamp) -> Result<(), CommitError> {
        self.resources.cache.remove_idle_games(now);
        self.resources.players.remove_old(now);
        let mut batch = Batch::default();
        batch.drop_events(now - EVENTS_KEPT_FOR);
        batch.drop_erased(now);
        batch.drop_new_balances(now - CONFIRM_WITHIN);
        self.resources.store.commit(batch).await?;
        // Erased rows may still be in SQLite's write-ahead log, if a long export kept the erasure from emptying it.
        self.resources.store.truncate_wal().await?;
        Ok(())
    }

    /// Lobbies and open rounds, in the whole database.
    pub async fn unfinished_rounds(&self) -> Result<i64> {
        self.resources.store.read(|db| db.count_unfinished_rounds()).await
    }

    /// Lobbies and open rounds in this process's memory.
    pub fn live_games(&self) -> usize {
        self.resources.cache.live_games()
    }
}
