//! What every part of a running bot shares.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use quick_cache::sync::Cache;
use serenity::all::Attachment;
use tokio_util::task::TaskTracker;
use tracing::{error, warn};

use super::config::{Config, Error};
use super::delivery::live_messages::LiveMessages;
use super::delivery::rest::Rest;
use super::delivery::rest_error::{ALREADY_ANSWERED, RestError};
use super::incoming::table_presses::TablePresses;
use super::jobs::Jobs;
use super::metrics::{ErrorKind, Metrics};
use super::shards::ShardHealth;
use crate::casino::Casino;
use crate::store::{CommitError, EventId, Fault, GuildId};
use crate::view::Problem;

const BALANCE_FILES_REMEMBERED: usize = 256;

/// The state of the running bot. There is one for each process.
pub struct Bot {
    pub rest: Arc<Rest>,
    pub casino: Arc<Casino>,
    pub metrics: Arc<Metrics>,
    pub jobs: Jobs,
    pub messages: LiveMessages,
    pub table_presses: TablePresses,
    /// The last files of balances, by their server and the command that brought them. Choosing columns reads one again.
    pub balance_files: Cache<(GuildId, EventId), Attachment>,
    /// The answers, edits and connections that shutdown waits for.
    pub tasks: TaskTracker,
    pub shards: ShardHealth,
    /// Whether Discord has accepted the registration of the commands.
    pub is_registered: AtomicBool,
    /// The operator's page, which `/help` links to.
    pub contact: Option<String>,
}

impl Bot {
    /// A bot that is not connected yet.
    pub fn new(config: &Config, casino: Arc<Casino>) -> Result<Self, Error> {
        let rest = Arc::new(Rest::new(config)?);
        let metrics = Arc::new(Metrics::new());
        let tasks = TaskTracker::new();
        Ok(Self {
            messages: LiveMessages::new(Arc::clone(&rest), Arc::clone(&metrics), tasks.clone()),
            jobs: Jobs::new().map_err(|error| Error::Other(error.to_string()))?,
            table_presses: TablePresses::new(),
            balance_files: Cache::new(BALANCE_FILES_REMEMBERED),
            shards: ShardHealth::default(),
            is_registered: AtomicBool::new(false),
            contact: config.contact.as_ref().map(ToString::to_string),
            rest,
            casino,
            metrics,
            tasks,
        })
    }

    /// Counts a failure of the database, and returns what the player is told of it. The store logs outages itself.
    pub fn report(&self, error: &CommitError) -> Problem {
        if matches!(error, CommitError::NotStored(Fault::Busy)) {
            self.metrics.count_error(ErrorKind::Busy);
            return Problem::Busy;
        }
        self.metrics.count_error(ErrorKind::Store);
        if !matches!(error, CommitError::NotStored(fault) | CommitError::Unknown(fault) if fault.is_outage()) {
            error!("{error}");
        }
        match error {
            CommitError::Unknown(_) => Problem::OutcomeUnknown,
            CommitError::NotStored(Fault::Damaged(_)) => Problem::Refused(crate::casino::Refusal::Damaged),
            _ => Problem::Fault,
        }
    }

    /// Logs and counts a request to Discord that failed. The change is committed, so only the message is lost.
    pub fn report_delivery(&self, sent: Result<(), RestError>) {
        // An interaction that is answered already was served by another process on the same shard.
        if let Err(error) = sent
            && !error.has_code(ALREADY_ANSWERED)
        {
            self.metrics.count_error(ErrorKind::Discord);
            warn!("a message was not delivered: {error}");
        }
    }
}
