//! Work that takes milliseconds or seconds of CPU. It runs on other threads, so that no hand waits for it.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use dashmap::{DashMap, Entry};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;
use tracing::error;

use crate::store::UserId;
use crate::view::Problem;

/// How long a new job waits for the same player's last job to end. A player can see an answer, and ask again, a moment
/// before the bot hears that the answer's upload has ended.
const LAST_JOB_WAIT: Duration = Duration::from_millis(250);

/// The queues for each kind of job, and the threads that run the long ones.
pub(super) struct Jobs {
    short: Queue,
    /// Each of these jobs holds a file and its answer in memory, up to 40 MB together.
    files: Queue,
    simulations: Queue,
    /// One thread fewer than there are cores.
    long_threads: Arc<ThreadPool>,
    /// The players who have a file or a simulation under way, each with the signal of its end.
    players: Arc<DashMap<UserId, CancellationToken>>,
}

/// Lets some jobs run at once and some more wait. Any beyond those are refused.
struct Queue {
    running: Arc<Semaphore>,
    admitted: Arc<Semaphore>,
}

impl Queue {
    fn new(running: usize, waiting: usize) -> Self {
        Self { running: Arc::new(Semaphore::new(running)), admitted: Arc::new(Semaphore::new(running + waiting)) }
    }

    /// Waits for the job's turn, which lasts until the permits are dropped.
    async fn enter(&self) -> Result<[OwnedSemaphorePermit; 2], Problem> {
        let admitted = Arc::clone(&self.admitted).try_acquire_owned().map_err(|_| Problem::Busy)?;
        let running = Arc::clone(&self.running).acquire_owned().await.map_err(|_| Problem::Busy)?;
        Ok([admitted, running])
    }
}

/// A player's one job, and its turn in a queue. Dropping it frees both.
pub(super) struct JobPermit {
    players: Arc<DashMap<UserId, CancellationToken>>,
    player: UserId,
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
            short: Queue::new(2, 126),
            files: Queue::new(3, 45),
            simulations: Queue::new(1, 7),
            long_threads: Arc::new(ThreadPoolBuilder::new().num_threads((cores - 1).max(1)).build()?),
            players: Arc::default(),
        })
    }

    /// Waits for the player's turn to have a file read. It refuses a player who has a job already.
    pub async fn admit_file(&self, player: UserId) -> Result<JobPermit, Problem> {
        self.admit(&self.files, player).await
    }

    /// Waits for the player's turn to simulate shuffled shoes. It refuses a player who has a job already.
    pub async fn admit_simulation(&self, player: UserId) -> Result<JobPermit, Problem> {
        self.admit(&self.simulations, player).await
    }

    async fn admit(&self, queue: &Queue, player: UserId) -> Result<JobPermit, Problem> {
        if let Some(ended) = self.players.get(&player).map(|ended| ended.clone()) {
            tokio::time::timeout(LAST_JOB_WAIT, ended.cancelled()).await.map_err(|_| Problem::JobUnderWay)?;
        }
        match self.players.entry(player) {
            Entry::Occupied(_) => return Err(Problem::JobUnderWay),
            Entry::Vacant(entry) => entry.insert(CancellationToken::new()),
        };
        let mut permit = JobPermit { players: Arc::clone(&self.players), player, turn: None };
        permit.turn = Some(queue.enter().await?);
        Ok(permit)
    }

    /// Runs work that takes milliseconds. It has its own queue, so that it never waits behind a long job.
    pub async fn run_short<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let _turn = self.short.enter().await?;
        run_blocking(work).await
    }

    /// Runs work that may take seconds. The caller must hold a `JobPermit`.
    pub async fn run_long<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let threads = Arc::clone(&self.long_threads);
        run_blocking(move || threads.install(work)).await
    }
}

async fn run_blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|panic| {
        error!("a job failed: {panic}");
        Err(Problem::Fault)
    })
}
