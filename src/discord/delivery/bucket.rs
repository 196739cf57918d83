//! One of Discord's rate limits.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

/// Lets requests through one at a time, and none while it is closed.
pub struct Bucket {
    queue: tokio::sync::Mutex<()>,
    opens_at: Mutex<Instant>,
}

/// The next request in the bucket's queue waits until this is dropped.
pub type Turn<'a> = tokio::sync::MutexGuard<'a, ()>;

impl Default for Bucket {
    fn default() -> Self {
        Self { queue: tokio::sync::Mutex::new(()), opens_at: Mutex::new(Instant::now()) }
    }
}

impl Bucket {
    /// Waits for those ahead, and then until the bucket is open.
    pub async fn enter(&self) -> Turn<'_> {
        let turn = self.queue.lock().await;
        // Another request's 429 may close it for longer during the sleep.
        while self.opens_at() > Instant::now() {
            sleep_until(self.opens_at()).await;
        }
        turn
    }

    /// Waits for a turn, and keeps the next one back by `gap`.
    pub async fn pass(&self, gap: Duration) {
        let _turn = self.enter().await;
        self.close_for(gap);
    }

    /// Lets no request through for this long.
    pub fn close_for(&self, wait: Duration) {
        let mut opens_at = self.opens_at.lock().unwrap_or_else(PoisonError::into_inner);
        *opens_at = (*opens_at).max(Instant::now() + wait);
    }

    /// It is in the past if the bucket is open.
    pub fn opens_at(&self) -> Instant {
        *self.opens_at.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
