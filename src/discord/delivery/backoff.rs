//! Trying again, with pauses that double.

use std::time::Duration;

use super::rest_error::RestError;

/// The pauses between tries.
pub struct Backoff {
    next: Duration,
    longest: Duration,
}

impl Backoff {
    /// For a message that a player is waiting for.
    pub const QUICK: Self = Self { next: Duration::from_millis(200), longest: Duration::from_secs(5) };
    /// For what the bot cannot run without, and so tries for ever.
    pub const PATIENT: Self = Self { next: Duration::from_secs(1), longest: Duration::from_secs(120) };

    /// Twice the last pause, up to the longest.
    pub fn next_pause(&mut self) -> Duration {
        let pause = self.next;
        self.next = self.longest.min(pause * 2);
        pause
    }

    /// The pause that Discord has asked for, or else the next one.
    pub fn pause_after(&mut self, error: &RestError) -> Duration {
        error.retry_after().unwrap_or_else(|| self.next_pause())
    }

    /// Repeats a request until it succeeds, or until `goes_on` says no to its error and the pause that would follow.
    pub async fn retry<T, F: Future<Output = Result<T, RestError>>>(
        mut self,
        request: impl Fn() -> F,
        goes_on: impl Fn(&RestError, Duration) -> bool,
    ) -> Result<T, RestError> {
        loop {
            let error = match request().await {
                Ok(answer) => return Ok(answer),
                Err(error) => error,
            };
            let pause = self.pause_after(&error);
            if !goes_on(&error, pause) {
                return Err(error);
            }
            tokio::time::sleep(pause).await;
        }
    }
}
