//! Changes to thousands of rows: a new season, a file of balances, an erasure.
//!
//! Each is one plain transaction, and every other commit waits for it. It gives each row that it changes a new version,
//! so a request that was decided before it is decided again.

use std::sync::Arc;

use super::request::{Answer, Casino};
use crate::casino::caller::Caller;
use crate::casino::refusal::{Decision, Error};
use crate::store::{CommitError, Db, Fault, Settings};

/// Something that a player or a manager asks for, and that is too large to decide in memory.
pub trait LargeChange: Send + 'static {
    type Reply: Send + 'static;

    /// Reads and writes the database, which no one else changes meanwhile. It must refuse before it writes.
    fn apply(self, db: &mut Db<'_>, settings: &mut Settings, caller: &Caller) -> Decision<Self::Reply>;
}

impl Casino {
    /// Makes the change, whole or not at all.
    pub async fn change<C: LargeChange>(&self, caller: &Caller, change: C) -> Result<Answer<C::Reply>, CommitError> {
        let Caller { event, now, .. } = *caller;
        let caller = caller.clone();
        let work = move |db: &mut Db<'_>| {
            let mut settings = db.settings(caller.guild)?;
            let outcome = match change.apply(db, &mut settings, &caller) {
                Ok(reply) => Ok(reply),
                Err(Error::Refused(refusal)) => Err(refusal),
                Err(Error::Fault(fault)) => return Err(fault),
                Err(Error::BrokenRound { damage, .. }) => return Err(Fault::Damaged(damage)),
            };
            Ok(Answer { settings: Arc::new(settings), outcome })
        };
        self.resources.store.transact(event, now, work).await
    }
}
