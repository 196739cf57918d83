//! Work that takes milliseconds or seconds of CPU. Each kind of job has threads of its own, so that no hand and no short
//! job waits for a long one.
//!
//! The threads are few and always the same, because the allocator keeps for each thread about as much memory as that
//! thread has ever used.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use dashmap::{DashMap, Entry};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tracing::error;

use crate::input::is_workbook;
use crate::store::UserId;
use crate::view::Problem;

/// How long a job may run.
const BUDGET: Duration = Duration::from_secs(5);
/// How long a new job waits for the same player's last job to end. A player can see an answer, and ask again, a moment
/// before the bot hears that the answer's upload has ended.
const LAST_JOB_WAIT: Duration = Duration::from_millis(250);
/// A file up to this size takes little memory.
const SMALL_FILE_BYTES: usize = 256 << 10;

/// A kind of job that may be long.
#[derive(Clone, Copy)]
pub enum Kind {
    SmallFile,
    /// A large file and its answer take up to 60 MB together.
    LargeFile,
    /// A simulation takes every core but one.
    Shoes,
}

impl Kind {
    /// The job of a file that has this many bytes.
    pub const fn of_size(bytes: usize) -> Self {
        if bytes <= SMALL_FILE_BYTES { Self::SmallFile } else { Self::LargeFile }
    }

    /// The job of a file that has been downloaded. A workbook may be large once it is unpacked.
    pub fn of_contents(bytes: &[u8]) -> Self {
        if is_workbook(bytes) { Self::LargeFile } else { Self::of_size(bytes.len()) }
    }
}

/// The threads and queues of all jobs.
pub struct Jobs {
    /// For what was typed into a command, which is never long.
    short: Workers,
    small_files: Queue,
    large_files: Queue,
    shoes: Queue,
    /// The players who have a file or a simulation under way, each with the signal of its end.
    players: Arc<DashMap<UserId, CancellationToken>>,
    stopping: CancellationToken,
}

/// Tells a job when to give up.
pub struct Budget(CancellationToken);

impl Budget {
    /// Fails once no one waits for the job's result.
    pub fn check(&self) -> Result<(), Problem> {
        if self.0.is_cancelled() { Err(Problem::TooLong { seconds: BUDGET.as_secs() }) } else { Ok(()) }
    }
}

/// Some threads, of which each works on one job at a time.
struct Workers {
    pool: ThreadPool,
    free: Arc<Semaphore>,
}

impl Workers {
    fn new(threads: usize) -> Result<Self, ThreadPoolBuildError> {
        // Without a handler, a job's panic would end the process.
        let pool = ThreadPoolBuilder::new().num_threads(threads).panic_handler(|_| error!("a job failed")).build()?;
        Ok(Self { pool, free: Arc::new(Semaphore::new(threads)) })
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Budget) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let thread = Arc::clone(&self.free).acquire_owned().await.map_err(|_| Problem::Busy)?;
        let budget = Budget(CancellationToken::new());
        let _cancel_on_return = budget.0.clone().drop_guard();
        let (sender, outcome) = oneshot::channel();
        self.pool.spawn(move || {
            let _thread = thread;
            // No one may be waiting any more.
            let _ = sender.send(work(&budget));
        });
        let in_time = timeout(BUDGET, outcome).await.map_err(|_| Problem::TooLong { seconds: BUDGET.as_secs() })?;
        in_time.unwrap_or(Err(Problem::Fault))
    }
}

/// Lets some jobs download, work and upload at once, and some more wait. Any beyond those are refused.
struct Queue {
    workers: Workers,
    running: Arc<Semaphore>,
    admitted: Arc<Semaphore>,
}

impl Queue {
    fn new(workers: Workers, running: usize, waiting: usize) -> Self {
        let admitted = Arc::new(Semaphore::new(running + waiting));
        Self { workers, running: Arc::new(Semaphore::new(running)), admitted }
    }

    /// Waits for the job's turn, which lasts until the permits are dropped.
    async fn enter(&self) -> Result<[OwnedSemaphorePermit; 2], Problem> {
        let admitted = Arc::clone(&self.admitted).try_acquire_owned().map_err(|_| Problem::Busy)?;
        let running = Arc::clone(&self.running).acquire_owned().await.map_err(|_| Problem::Busy)?;
        Ok([admitted, running])
    }
}

/// A player's one job, and its turn in a queue. Dropping it frees both.
pub struct JobPermit {
    players: Arc<DashMap<UserId, CancellationToken>>,
    player: UserId,
    pub kind: Kind,
    turn: Option<[OwnedSemaphorePermit; 2]>,
}

impl Drop for JobPermit {
    fn drop(&mut self) {
        if let Some((_, ended)) = self.players.remove(&self.player) {
            ended.cancel();
        }
    }
}

impl Jobs {
    /// Starts the threads.
    pub fn new() -> Result<Self, ThreadPoolBuildError> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Ok(Self {
            short: Workers::new(2)?,
            small_files: Queue::new(Workers::new(10)?, 10, 90),
            large_files: Queue::new(Workers::new(1)?, 2, 46),
            shoes: Queue::new(Workers::new((cores - 1).max(1))?, 1, 7),
            players: Arc::default(),
            stopping: CancellationToken::new(),
        })
    }

    /// Waits for the turn of a job that may be long. It refuses a player who has one already.
    pub async fn admit(&self, player: UserId, kind: Kind) -> Result<JobPermit, Problem> {
        if let Some(ended) = self.players.get(&player).map(|ended| ended.clone()) {
            timeout(LAST_JOB_WAIT, ended.cancelled()).await.map_err(|_| Problem::JobUnderWay)?;
        }
        match self.players.entry(player) {
            Entry::Occupied(_) => return Err(Problem::JobUnderWay),
            Entry::Vacant(entry) => entry.insert(CancellationToken::new()),
        };
        let mut permit = JobPermit { players: Arc::clone(&self.players), player, kind, turn: None };
        permit.turn = Some(self.queue(kind).enter().await?);
        Ok(permit)
    }

    const fn queue(&self, kind: Kind) -> &Queue {
        match kind {
            Kind::SmallFile => &self.small_files,
            Kind::LargeFile => &self.large_files,
            Kind::Shoes => &self.shoes,
        }
    }

    /// Runs work on a thread for this kind of job. Work of no kind must be short, and any other must check its budget as
    /// it goes.
    pub async fn run<T: Send + 'static>(
        &self,
        kind: Option<Kind>,
        work: impl FnOnce(&Budget) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        kind.map_or(&self.short, |kind| &self.queue(kind).workers).run(work).await
    }

    /// Gives a job up if the bot stops while it waits, downloads or runs.
    pub async fn unless_stopped<T>(&self, job: impl Future<Output = Result<T, Problem>>) -> Result<T, Problem> {
        self.stopping.run_until_cancelled(job).await.unwrap_or(Err(Problem::Stopping))
    }

    /// Cancels every job.
    pub fn stop(&self) {
        self.stopping.cancel();
    }
}
