//! Where long work runs, so that hands never wait for it.

use std::num::NonZeroUsize;
use std::sync::Arc;

use dashmap::DashSet;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::Error;
use crate::store::UserId;
use crate::view::Problem;

/// So many jobs at a time, out of so many that may be there.
pub(super) struct Queue {
    running: Semaphore,
    places: Semaphore,
}

impl Queue {
    const fn new(running: usize, places: usize) -> Self {
        Self { running: Semaphore::const_new(running), places: Semaphore::const_new(places) }
    }

    pub async fn enter(&self) -> Result<[SemaphorePermit<'_>; 2], Problem> {
        let place = self.places.try_acquire().map_err(|_| Problem::Busy)?;
        Ok([place, self.running.acquire().await.map_err(|_| Problem::Busy)?])
    }
}

pub(super) struct Workshop {
    pub files: Queue,
    pub simulations: Queue,
    light: Queue,
    /// One thread fewer than there are cores.
    heavy: Arc<ThreadPool>,
    simulating: DashSet<UserId>,
}

/// A player's one running simulation.
pub(super) struct Claim<'a>(&'a DashSet<UserId>, UserId);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.remove(&self.1);
    }
}

impl Workshop {
    pub fn new() -> Result<Self, Error> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let heavy = ThreadPoolBuilder::new()
            .num_threads((cores - 1).max(1))
            .build()
            .map_err(|error| Error::Other(error.to_string()))?;
        Ok(Self {
            files: Queue::new(4, 48),
            simulations: Queue::new(1, 8),
            light: Queue::new(2, 128),
            heavy: Arc::new(heavy),
            simulating: DashSet::new(),
        })
    }

    pub fn claim(&self, player: UserId) -> Result<Claim<'_>, Problem> {
        self.simulating.insert(player).then(|| Claim(&self.simulating, player)).ok_or(Problem::OneJob)
    }

    /// Milliseconds of work, which should not queue behind seconds.
    pub async fn light<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let _place = self.light.enter().await?;
        tokio::task::spawn_blocking(work).await.unwrap_or(Err(Problem::Fault))
    }

    /// The caller holds a place in a queue.
    pub async fn heavy<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let pool = Arc::clone(&self.heavy);
        tokio::task::spawn_blocking(move || pool.install(work)).await.unwrap_or(Err(Problem::Fault))
    }
}
