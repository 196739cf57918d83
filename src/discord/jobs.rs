//! Work that takes milliseconds or seconds of CPU. Each job has a thread of its own, so that no hand and no short job
//! waits for a long one.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use dashmap::{DashMap, Entry};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tracing::error;

use crate::store::UserId;
use crate::view::Problem;

/// How long a job may run.
const BUDGET: Duration = Duration::from_secs(5);
/// How long a new job waits for the same player's last job to end. A player can see an answer, and ask again, a moment
/// before the bot hears that the answer's upload has ended.
const LAST_JOB_WAIT: Duration = Duration::from_millis(250);
const THREADS: usize = 32;

/// What a job that may be long has to wait for.
#[derive(Clone, Copy)]
pub enum Needs {
    Nothing,
    /// A large card list and its answer take up to 40 MB together.
    Memory,
    /// A simulation takes every core but one.
    Cores,
}

/// The threads and queues of all jobs.
pub struct Jobs {
    threads: Arc<Semaphore>,
    for_memory: Queue,
    for_cores: Queue,
    /// What a job runs on that [needs the cores](Needs::Cores).
    pub cores: Arc<ThreadPool>,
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
pub struct JobPermit {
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
            threads: Arc::new(Semaphore::new(THREADS)),
            for_memory: Queue::new(3, 45),
            for_cores: Queue::new(1, 7),
            cores: Arc::new(ThreadPoolBuilder::new().num_threads((cores - 1).max(1)).build()?),
            players: Arc::default(),
            stopping: CancellationToken::new(),
        })
    }

    /// Waits for the turn of a job that may be long. It refuses a player who has one already.
    pub async fn admit(&self, player: UserId, needs: Needs) -> Result<JobPermit, Problem> {
        if let Some(ended) = self.players.get(&player).map(|ended| ended.clone()) {
            timeout(LAST_JOB_WAIT, ended.cancelled()).await.map_err(|_| Problem::JobUnderWay)?;
        }
        match self.players.entry(player) {
            Entry::Occupied(_) => return Err(Problem::JobUnderWay),
            Entry::Vacant(entry) => entry.insert(CancellationToken::new()),
        };
        let mut permit = JobPermit { players: Arc::clone(&self.players), player, turn: None };
        permit.turn = match needs {
            Needs::Nothing => None,
            Needs::Memory => Some(self.for_memory.enter().await?),
            Needs::Cores => Some(self.for_cores.enter().await?),
        };
        Ok(permit)
    }

    /// Runs work on a thread of its own. Work that can take seconds must check its budget as it goes.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Budget) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let thread = Arc::clone(&self.threads).acquire_owned().await.map_err(|_| Problem::Busy)?;
        let budget = Budget(CancellationToken::new());
        let _cancel_on_return = budget.0.clone().drop_guard();
        let job = tokio::task::spawn_blocking(move || {
            let _thread = thread;
            work(&budget)
        });
        match timeout(BUDGET, job).await {
            Ok(Ok(outcome)) => outcome,
            Ok(Err(panic)) => {
                error!("a job failed: {panic}");
                Err(Problem::Fault)
            }
            Err(_) => Err(Problem::TooLong { seconds: BUDGET.as_secs() }),
        }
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
