//! Logging a database's outage in a few lines, however many requests fail in it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;
use tracing::{error, info};

use crate::store::{CommitError, Fault};

/// The least time between two lines about failures.
const LINE_EVERY: Duration = Duration::from_secs(10);

/// Logs an outage's start, a count now and then, and its end.
#[derive(Default)]
pub(in crate::store) struct OutageLog(Mutex<Outage>);

#[derive(Default)]
struct Outage {
    /// Since the last outage ended.
    failures: u64,
    /// Whether its start has been logged, and its end has not.
    is_logged: bool,
    last_line: Option<Instant>,
}

impl OutageLog {
    /// Counts a failed read or commit. Damage and bugs are no outage, and are logged where they are met.
    pub fn note_failure(&self, fault: &Fault) {
        if !fault.is_outage() {
            return;
        }
        let mut outage = self.outage();
        outage.failures += 1;
        if outage.last_line.is_some_and(|last| last.elapsed() < LINE_EVERY) {
            return;
        }
        if outage.is_logged {
            error!("the database is still failing (failures: {}): {fault}", outage.failures);
        } else {
            error!("the database is failing: {fault}");
        }
        outage.is_logged = true;
        outage.last_line = Some(Instant::now());
    }

    /// Counts a commit that has failed. One that is stored ends an outage, as a full or locked database can be read.
    pub fn note_outcome<T>(&self, outcome: &Result<T, CommitError>) {
        match outcome {
            Ok(_) => self.note_end(),
            Err(CommitError::NotStored(fault) | CommitError::Unknown(fault)) => self.note_failure(fault),
            Err(CommitError::Conflict | CommitError::Repeated) => {}
        }
    }

    fn note_end(&self) {
        let mut outage = self.outage();
        if outage.is_logged {
            info!("the database works again (failures: {})", outage.failures);
            outage.failures = 0;
            outage.is_logged = false;
        }
    }

    fn outage(&self) -> MutexGuard<'_, Outage> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
