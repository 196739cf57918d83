//! Discord's limits on edits: for each channel, for each interaction's token, and on all that the bot does as itself.

use std::collections::HashMap;
use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;
use tokio::time::Instant;

#[derive(Clone, Copy)]
pub struct Limit {
    requests: usize,
    window: Duration,
}

impl Limit {
    pub const GLOBAL: Self = Self { requests: 50, window: Duration::from_secs(1) };
    pub const CHANNEL: Self = Self { requests: 5, window: Duration::from_secs(5) };
    pub const TOKEN: Self = Self { requests: 5, window: Duration::from_secs(2) };
}

#[derive(Default)]
pub struct RateLimits {
    /// How many requests got a 429.
    pub refused: usize,
    /// When each bucket's window ends, and the requests in it so far.
    windows: HashMap<String, (Instant, usize)>,
}

/// The headers that say what is left of a limit.
pub type Headers = [(&'static str, String); 2];

impl RateLimits {
    /// Counts a request. The error is the 429 for one that is over the limit.
    pub fn count(&mut self, bucket: &str, limit: Limit) -> Result<Headers, Box<Response>> {
        let now = Instant::now();
        self.windows.retain(|_, (ends, _)| *ends > now);
        let (ends, used) = self.windows.entry(bucket.into()).or_insert((now + limit.window, 0));
        let wait = (*ends - now).as_secs_f64();
        if *used == limit.requests {
            self.refused += 1;
            let body = json!({"retry_after": wait, "global": bucket == "global"});
            return Err(Box::new((StatusCode::TOO_MANY_REQUESTS, Json(body)).into_response()));
        }
        *used += 1;
        Ok([
            ("x-ratelimit-remaining", (limit.requests - *used).to_string()),
            ("x-ratelimit-reset-after", wait.to_string()),
        ])
    }
}
