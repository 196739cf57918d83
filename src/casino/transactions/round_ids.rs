//! Ids for new rounds. A round needs its id before its commit, so each process reserves a block of them.

use std::ops::Range;

use tokio::sync::Mutex;

use crate::store::{Batch, CommitError, Fault, Result, RoundId, Store};

/// How many ids are reserved at a time. A restart skips what is left of a block.
const BLOCK: u64 = 100;
/// How often to try reserving a block. A try fails if another process has just reserved the same one.
const ATTEMPTS: usize = 20;

/// What is left of this process's block.
#[derive(Default)]
pub struct RoundIds(Mutex<Range<u64>>);

impl RoundIds {
    /// An id that no round has had. It reserves a new block if this one is used up.
    pub async fn next(&self, store: &Store) -> Result<RoundId> {
        let mut block = self.0.lock().await;
        loop {
            if let Some(id) = block.next() {
                return Ok(RoundId(id));
            }
            *block = reserve(store).await?;
        }
    }
}

async fn reserve(store: &Store) -> Result<Range<u64>> {
    for _ in 0..ATTEMPTS {
        let first = store.read(|db| db.next_round_id()).await?;
        let block = first..first + BLOCK;
        let mut batch = Batch::default();
        batch.reserve_round_ids(&block);
        match store.commit(batch).await {
            Ok(()) => return Ok(block),
            Err(CommitError::Conflict | CommitError::Repeated) => {}
            // If the block was reserved after all, it is only skipped.
            Err(CommitError::NotStored(fault) | CommitError::Unknown(fault)) => return Err(fault),
        }
    }
    Err(Fault::Busy)
}
