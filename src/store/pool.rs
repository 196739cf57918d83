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
    reads: Sender<Box<dyn Job>>,
    writes: Sender<Box<dyn Job>>,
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
        let (reply, answer) = oneshot::channel();
        let queue = if scope == Scope::Read { &self.reads } else { &self.writes };
        queue.try_send(Box::new(Task { scope, work: Some(work), outcome: None, reply })).map_err(|_| Fault::Busy)?;
        tokio::time::timeout(patience, answer).await.ok().and_then(Result::ok).unwrap_or(Err(Fault::Timeout))
    }
}

trait Job: Send {
    fn scope(&self) -> Scope;
    fn is_awaited(&self) -> bool;
    fn run(&mut self, tx: &mut Tx<'_>) -> Result<()>;
    fn finish(self: Box<Self>, committed: Result<()>);
}

struct Task<F, T> {
    scope: Scope,
    work: Option<F>,
    outcome: Option<T>,
    reply: oneshot::Sender<Result<T>>,
}

impl<F: FnOnce(&mut Tx<'_>) -> Result<T> + Send, T: Send> Job for Task<F, T> {
    fn scope(&self) -> Scope {
        self.scope
    }

    fn is_awaited(&self) -> bool {
        !self.reply.is_closed()
    }

    fn run(&mut self, tx: &mut Tx<'_>) -> Result<()> {
        self.outcome = self.work.take().map(|work| work(tx)).transpose()?;
        Ok(())
    }

    fn finish(self: Box<Self>, committed: Result<()>) {
        // The caller may have given up.
        self.reply.send(committed.and(self.outcome.ok_or(Fault::Timeout))).ok();
    }
}

struct Worker {
    database: Database,
    connection: Option<Box<dyn Connection>>,
    jobs: Receiver<Box<dyn Job>>,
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
            jobs.into_iter().for_each(|job| job.finish(committed.clone()));
        }
    }

    /// The connection goes back only after a commit: dropping it is the surest rollback.
    fn transact(&mut self, jobs: &mut Vec<Box<dyn Job>>) -> Result<()> {
        let begin = |mut connection: Box<dyn Connection>| connection.begin(jobs[0].scope()).map(|()| connection);
        // An idle connection may have been cut, and nothing has been done on it yet.
        let mut connection = match self.connection.take().map(begin) {
            Some(Ok(connection)) => connection,
            _ => begin(self.database.connect(SILENCE)?)?,
        };
        jobs.extend(self.jobs.try_iter().take(self.batch - 1));
        commit(&mut *connection, |tx| jobs.iter_mut().filter(|job| job.is_awaited()).try_for_each(|job| job.run(tx)))?;
        self.connection = Some(connection);
        Ok(())
    }
}
