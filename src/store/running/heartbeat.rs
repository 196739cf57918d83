//! Noticing that an older copy has taken the database's place while the bot runs.
//!
//! Such a copy holds secrets that `/verify` may have revealed. A restore breaks every connection to a server, so it is
//! enough to check each new one.

use std::sync::{Mutex, MutexGuard, PoisonError};

use jiff::{SignedDuration, Timestamp};

use crate::store::{Db, Fault, Result};

/// A database on which no bot has run for this long may be a copy of one that was played on.
pub const MAX_DOWNTIME: SignedDuration = SignedDuration::from_hours(1);

/// When this process last knew a bot to be running on the database.
#[derive(Default)]
pub(in crate::store) struct LastHeartbeat(Mutex<Option<Timestamp>>);

impl LastHeartbeat {
    /// Keeps the time of a heartbeat that this process has stored.
    pub fn set(&self, at: Timestamp) {
        *self.lock() = Some(at);
    }

    /// Fails if the database's heartbeat is much older than the last one. The first call only takes note of it.
    pub fn check(&self, db: &mut Db<'_>) -> Result<()> {
        let Some(stored) = db.alive_at()? else { return Ok(()) };
        let last = *self.lock().get_or_insert(stored);
        if last.duration_since(stored) < MAX_DOWNTIME {
            return Ok(());
        }
        Err(Fault::Unusable(format!(
            "the database has gone back to {stored} while the bot ran, as after a restore, so it is not used; \
             restart the bot, which then renews the secrets"
        )))
    }

    fn lock(&self) -> MutexGuard<'_, Option<Timestamp>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
