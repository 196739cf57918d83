//! What every part of a running bot shares.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tokio_util::task::TaskTracker;
use tracing::{error, warn};

use super::jobs::Jobs;
use super::metrics::{ErrorKind, Metrics};
use super::rest::{ANSWERED, Rest, RestError};
use super::table_messages::Messages;
use crate::casino::Casino;
use crate::store::{CommitError, Fault};
use crate::view::Problem;

pub(super) struct Bot {
    pub rest: Rest,
    pub casino: Arc<Casino>,
    pub metrics: Metrics,
    pub jobs: Jobs,
    pub messages: Messages,
    /// The answers and edits under way, which a stop waits for.
    pub tasks: TaskTracker,
    /// Whether every shard is connected.
    pub online: AtomicBool,
}

impl Bot {
    /// Logs and counts a failure of the database, and returns what the player is told of it.
    pub fn report(&self, error: &CommitError) -> Problem {
        if matches!(error, CommitError::NotStored(Fault::Busy)) {
            self.metrics.count_error(ErrorKind::Busy);
            warn!("a request was turned away: {error}");
            return Problem::Busy;
        }
        self.metrics.count_error(ErrorKind::Store);
        error!("{error}");
        if matches!(error, CommitError::Unknown(_)) { Problem::Unknown } else { Problem::Fault }
    }

    /// Logs and counts a request to Discord that failed. Whatever it was to tell is stored already.
    pub fn report_delivery(&self, sent: Result<(), RestError>) {
        match sent {
            // Another process on the same shard has answered.
            Ok(()) | Err(RestError::Refused { code: ANSWERED, .. }) => {}
            Err(error) => {
                self.metrics.count_error(ErrorKind::Discord);
                warn!("a message was not delivered: {error}");
            }
        }
    }
}
