//! The queue of batches, and the threads that commit them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use tokio::sync::oneshot;

use super::pool::Pool;
use crate::store::fault::CommitResult;
use crate::store::{Batch, CommitError, Fault, Result};

/// The most batches that may wait in the queue. Any more fail at once with `Fault::Busy`.
const QUEUE_LENGTH: usize = 1024;
/// A batch that has waited this long is not begun, so its caller knows that nothing changed.
const QUEUE_TIMEOUT: Duration = Duration::from_secs(10);

/// Sends batches to the writer threads. The threads end once this is dropped.
pub(in crate::store) struct CommitQueue(Sender<Job>);

struct Job {
    batch: Arc<Batch>,
    queued_at: Instant,
    reply: oneshot::Sender<CommitResult>,
}

impl Job {
    fn finish(self, outcome: CommitResult) {
        // The caller is gone only if the bot is stopping.
        let _ = self.reply.send(outcome);
    }
}

impl CommitQueue {
    /// Starts the threads that write. Each takes up to `group_size` waiting batches at a time.
    pub fn start(pool: &Arc<Pool>, threads: usize, group_size: usize) -> Result<Self> {
        let (sender, jobs) = crossbeam_channel::bounded(QUEUE_LENGTH);
        for _ in 0..threads {
            let pool = Arc::clone(pool);
            let jobs = jobs.clone();
            std::thread::Builder::new().name("commits".into()).spawn(move || work(&pool, &jobs, group_size))?;
        }
        Ok(Self(sender))
    }

    /// Queues the batch at once. The future has no timeout, as the caller must learn how a begun commit ends.
    pub fn submit(&self, batch: Arc<Batch>) -> impl Future<Output = CommitResult> + use<> {
        let (reply, outcome) = oneshot::channel();
        if let Err(refused) = self.0.try_send(Job { batch, queued_at: Instant::now(), reply }) {
            refused.into_inner().finish(Err(Fault::Busy.into()));
        }
        async { outcome.await.unwrap_or(Err(CommitError::Unknown(Fault::Panic))) }
    }
}

fn work(pool: &Pool, jobs: &Receiver<Job>, group_size: usize) {
    while let Ok(first) = jobs.recv() {
        let mut group = Vec::new();
        for job in std::iter::once(first).chain(jobs.try_iter()).take(group_size) {
            if job.queued_at.elapsed() < QUEUE_TIMEOUT {
                group.push(job);
            } else {
                job.finish(Err(Fault::Busy.into()));
            }
        }
        if group.is_empty() {
            continue;
        }
        let batches: Vec<&Batch> = group.iter().map(|job| &*job.batch).collect();
        // After a panic the jobs are dropped, which their callers take as an unknown outcome.
        let Ok(outcomes) = catch_unwind(AssertUnwindSafe(|| commit(pool, &batches))) else { continue };
        for (job, outcome) in group.into_iter().zip(outcomes) {
            job.finish(outcome);
        }
    }
}

fn commit(pool: &Pool, batches: &[&Batch]) -> Vec<CommitResult> {
    let mut connection = match pool.reuse_or_connect() {
        Ok(connection) => connection,
        Err(fault) => return vec![Err(fault.into()); batches.len()],
    };
    let outcomes = connection.commit(batches);
    let connection_may_be_lost = outcomes.iter().any(|outcome| matches!(outcome, Err(CommitError::Unknown(_))));
    let has_failed = outcomes.iter().any(|outcome| matches!(outcome, Err(CommitError::NotStored(_))));
    if connection_may_be_lost {
        pool.clear();
    } else if !has_failed {
        pool.put_back(connection);
    }
    outcomes
}
