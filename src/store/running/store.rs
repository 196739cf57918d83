//! The database while the bot runs: reads and commits for async callers.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use jiff::Timestamp;
use tokio::sync::Semaphore;
use tracing::{debug, warn};

use super::commits::CommitQueue;
use super::heartbeat::LastHeartbeat;
use super::outage_log::OutageLog;
use super::pool::{FileCheck, LOCK_WAIT, Pool, Wrap};
use crate::store::drivers::sqlite_files::SqliteFiles;
use crate::store::{Batch, CommitError, Connection, Database, Db, EventId, Fault, Result};

const READERS: usize = 4;
const READER_TIMEOUT: Duration = Duration::from_secs(10);
/// SQLite has one writer, so batches that arrive together share a transaction and its sync.
const SQLITE_GROUP_SIZE: usize = 64;
/// PostgreSQL groups the syncs of several connections by itself.
const POSTGRES_WRITERS: usize = 8;
/// The pauses, in milliseconds, before each new try at a commit whose outcome is unknown.
const RETRY_PAUSES: [u64; 6] = [0, 100, 400, 1_000, 2_000, 4_000];

/// Why a batch's guard failed.
enum Conflict {
    /// An earlier try at this same batch was stored.
    AlreadyStored,
    /// Another batch has served its event.
    EventServed,
    RowChanged,
}

impl Conflict {
    /// The outcome that the caller of `commit` gets.
    const fn result(self) -> Result<(), CommitError> {
        match self {
            Self::AlreadyStored => Ok(()),
            Self::EventServed => Err(CommitError::Repeated),
            Self::RowChanged => Err(CommitError::Conflict),
        }
    }
}

/// A running bot's access to its database.
pub struct Store {
    readers: Arc<Pool>,
    /// Limits how many reads run at once.
    read_permits: Semaphore,
    writers: Arc<Pool>,
    commits: CommitQueue,
    /// Held during an exclusive transaction, so that those that wait hold no connection.
    exclusive: tokio::sync::Mutex<()>,
    heartbeat: Arc<LastHeartbeat>,
    outage_log: OutageLog,
    commits_ended: AtomicU64,
    /// `None` on PostgreSQL, and once the store is closed.
    files: Arc<Mutex<Option<SqliteFiles>>>,
}

impl Store {
    /// The database must be [prepared](Database::prepare).
    pub fn start(database: &Database) -> Result<Self> {
        Self::start_wrapped(database, Arc::new(|connection| connection))
    }

    /// Starts with every connection passed through `wrap`, with which tests make the database slow or faulty.
    pub fn start_wrapped(database: &Database, wrap: Wrap) -> Result<Self> {
        let (files, threads, group_size) = match database {
            Database::Sqlite(path) => (Some(SqliteFiles::open(path, LOCK_WAIT)?), 1, SQLITE_GROUP_SIZE),
            Database::Postgres(_) => (None, POSTGRES_WRITERS, 1),
        };
        let check_files: FileCheck = match &files {
            Some(files) => Arc::new(files.file_check()),
            None => Arc::new(|| Ok(())),
        };
        let heartbeat = Arc::new(LastHeartbeat::default());
        let new_pool = || {
            Arc::new(Pool::new(database.clone(), Arc::clone(&wrap), Arc::clone(&check_files), Arc::clone(&heartbeat)))
        };
        let writers = new_pool();
        Ok(Self {
            readers: new_pool(),
            read_permits: Semaphore::new(READERS),
            commits: CommitQueue::start(&writers, threads, group_size)?,
            writers,
            exclusive: tokio::sync::Mutex::new(()),
            heartbeat,
            outage_log: OutageLog::default(),
            commits_ended: AtomicU64::new(0),
            files: Arc::new(Mutex::new(files)),
        })
    }

    /// Runs queries, outside any transaction. They run a second time if an idle connection turns out to be broken.
    pub async fn read<T: Send + 'static>(
        &self,
        queries: impl Fn(&mut Db<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let pool = Arc::clone(&self.readers);
        let outcome = match tokio::time::timeout(READER_TIMEOUT, self.read_permits.acquire()).await {
            Ok(_permit) => tokio::task::spawn_blocking(move || read(&pool, queries)).await.unwrap_or(Err(Fault::Panic)),
            Err(_) => Err(Fault::Busy),
        };
        outcome.inspect_err(|fault| self.outage_log.note_failure(fault))
    }

    /// Begins to commit the batch at once, so that the caller can do something else before it awaits the outcome.
    pub fn commit(&self, batch: Batch) -> impl Future<Output = Result<(), CommitError>> {
        let batch = Arc::new(batch);
        let first_try = self.commits.submit(Arc::clone(&batch));
        async move {
            let outcome = match first_try.await {
                Err(CommitError::Conflict) => match self.explain_conflict(&batch).await {
                    Ok(conflict) => conflict.result(),
                    Err(fault) => Err(fault.into()),
                },
                Err(CommitError::Unknown(fault)) => self.send_again(&batch, fault).await,
                outcome => outcome,
            };
            self.note_outcome(&outcome);
            outcome
        }
    }

    /// Runs `work` in a transaction for which every other event's commit waits, unless this event has been served.
    pub async fn transact<T: Send + 'static>(
        &self,
        event: EventId,
        now: Timestamp,
        work: impl FnOnce(&mut Db<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T, CommitError> {
        let _turn = self.exclusive.lock().await;
        let pool = Arc::clone(&self.writers);
        // After a failure the connection is dropped, which rolls back.
        let transaction = move || {
            let mut connection = pool.connect()?;
            connection.script(connection.dialect().begin_exclusive)?;
            let mut db = Db(&mut *connection);
            match db.apply(&Batch::claiming(event, now)) {
                Err(CommitError::Conflict) => return Err(CommitError::Repeated),
                claimed => claimed?,
            }
            let reply = work(&mut db)?;
            connection.script("COMMIT").map_err(CommitError::Unknown)?;
            Ok(reply)
        };
        let outcome = tokio::task::spawn_blocking(transaction).await.unwrap_or(Err(Fault::Panic.into()));
        self.note_outcome(&outcome);
        outcome
    }

    /// How many of this process's commits have ended, in any way. While it stays the same, the process has changed nothing.
    pub fn commits_ended(&self) -> u64 {
        self.commits_ended.load(Ordering::Acquire)
    }

    fn note_outcome<T>(&self, outcome: &Result<T, CommitError>) {
        self.commits_ended.fetch_add(1, Ordering::Release);
        self.outage_log.note_outcome(outcome);
    }

    /// Records that a bot is running on the database.
    pub async fn mark_alive(&self, now: Timestamp) -> Result<(), CommitError> {
        let mut batch = Batch::default();
        batch.mark_alive(now);
        self.commit(batch).await?;
        self.heartbeat.set(now);
        Ok(())
    }

    /// A batch can be stored only once. So sending it again is safe, and tells what became of the first try.
    async fn send_again(&self, batch: &Arc<Batch>, cause: Fault) -> Result<(), CommitError> {
        debug!("a commit was not confirmed, and is sent again: {cause}");
        for pause in RETRY_PAUSES {
            tokio::time::sleep(Duration::from_millis(pause)).await;
            match self.commits.submit(Arc::clone(batch)).await {
                Ok(()) => return Ok(()),
                Err(CommitError::Conflict) => match self.explain_conflict(batch).await {
                    Ok(conflict) => return conflict.result(),
                    Err(fault) => debug!("could not look the commit up: {fault}"),
                },
                Err(error) => debug!("the commit failed again: {error}"),
            }
        }
        Err(CommitError::Unknown(cause))
    }

    async fn explain_conflict(&self, batch: &Batch) -> Result<Conflict> {
        let Some(claim) = batch.claim else { return Ok(Conflict::RowChanged) };
        Ok(match self.read(move |db| db.attempt_at(claim.event)).await? {
            Some(stored) if stored == claim.attempt => Conflict::AlreadyStored,
            Some(_) => Conflict::EventServed,
            None => Conflict::RowChanged,
        })
    }

    /// Empties SQLite's write-ahead log, which still holds deleted rows. Returns `false` if a reader prevented that.
    pub async fn truncate_wal(&self) -> Result<bool> {
        let files = Arc::clone(&self.files);
        let empty = move || match files.lock().unwrap_or_else(PoisonError::into_inner).as_mut() {
            Some(files) => files.truncate_wal(),
            None => Ok(true),
        };
        tokio::task::spawn_blocking(empty).await.unwrap_or(Err(Fault::Panic))
    }

    /// Closes every connection. An SQLite database is then one whole file, unless another program has it open.
    pub fn close(&self) -> Result<()> {
        self.readers.close();
        self.writers.close();
        if let Some(mut files) = self.files.lock().unwrap_or_else(PoisonError::into_inner).take()
            && !files.truncate_wal()?
        {
            warn!("the database is still in use, so its -wal file stays until the last program closes it");
        }
        Ok(())
    }
}

fn read<T>(pool: &Pool, queries: impl Fn(&mut Db<'_>) -> Result<T>) -> Result<T> {
    let run = |mut connection: Box<dyn Connection>| {
        let outcome = queries(&mut Db(&mut *connection));
        if outcome.is_ok() {
            pool.put_back(connection);
        }
        outcome
    };
    if let Some(idle) = pool.reuse()? {
        match run(idle) {
            Err(fault @ (Fault::Database(_) | Fault::Timeout)) => {
                debug!("a query failed, and runs again on a new connection: {fault}");
                pool.clear();
            }
            outcome => return outcome,
        }
    }
    run(pool.connect()?)
}
