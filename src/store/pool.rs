//! Transactions for async callers, run on threads that each own a connection.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};
use tokio::sync::oneshot;

use super::sql::{Connection, commit};
use super::{Database, Fault, Result, Scope, Tx};

/// Transactions that may wait. Past this, callers hear at once that the store is busy.
const QUEUE: usize = 1024;
/// SQLite has one writer, so writes that arrive together share a transaction and its sync.
const SQLITE_BATCH: usize = 64;
/// PostgreSQL groups the syncs of several connections by itself.
const POSTGRES_WRITERS: usize = 6;
const READERS: usize = 2;
const SILENCE: Duration = Duration::from_secs(60);

pub struct Store {
    reads: Sender<Job>,
    writes: Sender<Job>,
}

impl Store {
    /// The database must be [prepared](Database::prepare).
    pub fn start(database: &Database) -> Result<Self> {
        let spawn = |threads: usize, batch: usize| {
            let (sender, jobs) = crossbeam_channel::bounded(QUEUE);
            for _ in 0..threads {
                let worker = Worker { database: database.clone(), connection: None, jobs: jobs.clone(), batch };
                std::thread::Builder::new().name("store".into()).spawn(|| worker.run()).map_err(Fault::database)?;
            }
            Ok::<_, Fault>(sender)
        };
        let writes = match database {
            Database::Sqlite(_) => spawn(1, SQLITE_BATCH)?,
            Database::Postgres(_) => spawn(POSTGRES_WRITERS, 1)?,
        };
        Ok(Self { reads: spawn(READERS, 1)?, writes })
    }

    /// Returns once the transaction is on disk. If it has not begun within `patience`, it never will.
    pub async fn transact<T: Send + 'static>(
        &self,
        scope: Scope,
        patience: Duration,
        work: impl FnOnce(&mut Tx<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.transact_and(scope, patience, work, std::convert::identity).await
    }

    /// The same, and runs `meanwhile` on the outcome while the disk syncs. If the commit fails, its result is dropped.
    pub async fn transact_and<T: Send + 'static, U>(
        &self,
        scope: Scope,
        patience: Duration,
        work: impl FnOnce(&mut Tx<'_>) -> Result<T> + Send + 'static,
        meanwhile: impl FnOnce(T) -> U,
    ) -> Result<U> {
        let ((tell_outcome, outcome), (tell_commit, commit)) = (oneshot::channel(), oneshot::channel());
        let work = Box::new(move |tx: &mut Tx<'_>| work(tx).map(|outcome| drop(tell_outcome.send(outcome))));
        let queue = if scope == Scope::Read { &self.reads } else { &self.writes };
        queue.try_send(Job { scope, work: Some(work), tell_commit }).map_err(|_| Fault::Busy)?;
        let both = async {
            let prepared = outcome.await.map(meanwhile);
            commit.await.map_err(|_| Fault::Timeout)??;
            prepared.map_err(|_| Fault::Timeout)
        };
        tokio::time::timeout(patience, both).await.unwrap_or(Err(Fault::Timeout))
    }
}

type Work = Box<dyn FnOnce(&mut Tx<'_>) -> Result<()> + Send>;

struct Job {
    scope: Scope,
    work: Option<Work>,
    tell_commit: oneshot::Sender<Result<()>>,
}

impl Job {
    fn is_awaited(&self) -> bool {
        !self.tell_commit.is_closed()
    }
}

struct Worker {
    database: Database,
    connection: Option<Box<dyn Connection>>,
    jobs: Receiver<Job>,
    batch: usize,
}

impl Worker {
    fn run(mut self) {
        while let Ok(first) = self.jobs.recv() {
            if !first.is_awaited() {
                continue;
            }
            let mut jobs = vec![first];
            let committed = catch_unwind(AssertUnwindSafe(|| self.transact(&mut jobs)));
            let committed = committed.unwrap_or_else(|_| Err(Fault::Damaged("a transaction panicked".into())));
            // A caller may have given up.
            jobs.into_iter().for_each(|job| drop(job.tell_commit.send(committed.clone())));
        }
    }

    /// The connection goes back only after a commit: dropping it is the surest rollback.
    fn transact(&mut self, jobs: &mut Vec<Job>) -> Result<()> {
        let begin = |mut connection: Box<dyn Connection>| connection.begin(jobs[0].scope).map(|()| connection);
        // An idle connection may have been cut, and nothing has been done on it yet.
        let mut connection = match self.connection.take().map(begin) {
            Some(Ok(connection)) => connection,
            _ => begin(self.database.connect(SILENCE)?)?,
        };
        jobs.extend(self.jobs.try_iter().take(self.batch - 1));
        commit(&mut *connection, |tx| {
            jobs.iter_mut()
                .filter(|job| job.is_awaited())
                .filter_map(|job| job.work.take())
                .try_for_each(|work| work(tx))
        })?;
        self.connection = Some(connection);
        Ok(())
    }
}
