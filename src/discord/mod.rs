//! Interactions in, views out.

// Each feature's commands.
mod economy;
mod fairness;
mod help;
mod odds;
mod play;
mod privacy;
mod records;
mod settings;
mod simulate;
mod tables;

// From an interaction to its command or button.
mod buttons;
mod command;
mod commands;
mod context;
mod incoming;
mod interactions;
mod options;
mod shared_options;

// The running bot, and its connections.
mod bot;
mod downloads;
mod gateway;
mod jobs;
mod metrics;
mod monitoring;
mod responder;
mod rest;
mod shards;
mod table_messages;
mod watch;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use jiff::Timestamp;
use reqwest::Url;
use tracing::{error, info, warn};

pub use shards::Shards;
pub use watch::{Signals, watch};

use self::bot::Bot;
use self::rest::Rest;
use crate::casino::Casino;

const HEARTBEAT_EVERY: Duration = Duration::from_secs(20);
const TIDY_EVERY: Duration = Duration::from_secs(300);
/// How long a stop waits for the moves under way.
const DRAIN: Duration = Duration::from_secs(20);

pub struct Config {
    pub token: String,
    /// A REST proxy's origin.
    pub api: Option<Url>,
    pub shards: Option<Shards>,
    pub metrics: Option<SocketAddr>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Discord rejected DISCORD_TOKEN; reset the token under Bot at https://discord.com/developers/applications")]
    Token,
    #[error("Discord refused this process's shards; correct SHARDS, or leave it unset to follow Discord's advice")]
    Shards,
    #[error("{0}")]
    Other(String),
}

/// Serves until `stop`, then finishes what is under way.
pub async fn run(
    config: Config,
    casino: Arc<Casino>,
    signals: Signals,
    stop: impl Future<Output = ()>,
) -> Result<(), Error> {
    let bot = Arc::new(Bot {
        rest: Rest::new(&config)?,
        casino,
        metrics: metrics::Metrics::new(),
        jobs: jobs::Jobs::new().map_err(|error| Error::Other(error.to_string()))?,
        messages: table_messages::Messages::default(),
        tasks: tokio_util::task::TaskTracker::new(),
        online: false.into(),
    });
    if let Some(address) = config.metrics {
        let failed = |error| Error::Other(format!("cannot listen on METRICS_ADDR {address}: {error}"));
        monitoring::serve(address, Arc::clone(&bot)).await.map_err(failed)?;
    }
    let mut gateway = None;
    let serve = async {
        let gateway = gateway.insert(gateway::Gateway::new(&config, &bot, signals).await?);
        let shards = gateway.shards.clone();
        tokio::select! {
            error = gateway.supervise(&bot) => Err(error),
            () = table_messages::keep_time(&bot, &shards) => Ok(()),
        }
    };
    let outcome = tokio::select! {
        outcome = serve => outcome,
        () = tidy(&bot.casino) => Ok(()),
        () = heartbeat(&bot.casino) => Ok(()),
        () = stop => {
            info!("stopping, once the moves under way are finished");
            Ok(())
        }
    };
    bot.tasks.close();
    if let Some(gateway) = gateway.filter(|_| outcome.is_ok() && bot.online.load(Relaxed)) {
        gateway.close().await;
    }
    if tokio::time::timeout(DRAIN, bot.tasks.wait()).await.is_err() {
        warn!("stopped with {} answers unsent", bot.tasks.len());
    }
    outcome
}

/// A database that no bot has run on for an hour gets new secrets, so a running bot says that it is there.
async fn heartbeat(casino: &Casino) {
    let mut was_written = true;
    loop {
        tokio::time::sleep(HEARTBEAT_EVERY).await;
        let written = casino.mark_alive(Timestamp::now()).await;
        if let Err(error) = &written
            && was_written
        {
            error!("the database takes no writes: {error}");
        }
        was_written = written.is_ok();
    }
}

async fn tidy(casino: &Casino) {
    loop {
        if let Err(fault) = casino.tidy(Timestamp::now()).await {
            warn!("could not drop expired records: {fault}");
        }
        tokio::time::sleep(TIDY_EVERY).await;
    }
}
