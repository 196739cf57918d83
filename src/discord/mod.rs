//! The bot on Discord: interactions in, views out.

mod bot;
mod commands;
mod config;
mod context;
mod delivery;
mod dispatch;
mod gateway;
mod incoming;
mod jobs;
mod metrics;
mod monitoring;
mod periodic;
mod round_messages;
mod shards;

use std::sync::Arc;
use std::time::Duration;

use tracing::{info, warn};

pub use config::{Config, Error};
pub use shards::Shards;

use self::bot::Bot;
use self::delivery::rest::Rest;
use crate::casino::Casino;

/// How long a stop waits for the moves under way.
const DRAIN_TIME: Duration = Duration::from_secs(20);

/// Asks Discord once whether it takes the token. [`Error::Other`] means that there was no clear answer.
pub async fn check_token(config: &Config) -> Result<(), Error> {
    match Rest::new(config)?.get::<serde_json::Value>("/gateway/bot").await {
        Ok(_) => Ok(()),
        Err(error) if error.is_unauthorized() => Err(Error::Token),
        Err(error) => Err(Error::Other(error.to_string())),
    }
}

/// Serves until `stop`, and then finishes what is under way.
pub async fn run(config: Config, casino: Arc<Casino>, stop: impl Future<Output = ()>) -> Result<(), Error> {
    let bot = Arc::new(Bot::new(&config, casino)?);
    if let Some(address) = config.metrics {
        let failed = |error| Error::Other(format!("cannot listen on METRICS_ADDR {address}: {error}"));
        monitoring::serve(address, Arc::clone(&bot)).await.map_err(failed)?;
    }
    let outcome = tokio::select! {
        error = gateway::supervisor::stay_connected(&config, &bot) => Err(error),
        never = periodic::run(&bot) => match never {},
        () = stop => {
            info!("stopping, once the moves under way are finished");
            Ok(())
        }
    };
    bot.jobs.stop();
    bot.tasks.close();
    let last_work = async { tokio::join!(bot.tasks.wait(), periodic::heartbeat(&bot)) };
    if tokio::time::timeout(DRAIN_TIME, last_work).await.is_err() {
        warn!("stopped with {} answers unsent", bot.tasks.len());
    }
    outcome
}
