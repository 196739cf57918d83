//! The bot on Discord: interactions in, views out.

// Each feature's commands.
mod balances;
mod bets;
mod economy;
mod fairness;
mod help;
mod moderation;
mod odds;
mod play;
mod posted_message;
mod practice;
mod privacy;
mod rankings;
mod records;
mod seasons;
mod settings;
mod simulate;
mod simulate_job;
mod tables;

// From an interaction to its command or button.
mod buttons;
mod command;
mod commands;
mod context;
mod incoming;
mod interactions;
mod lenient;
mod options;
mod shared_options;
mod table_presses;

// From an answer to Discord.
mod backoff;
mod board;
mod body;
mod bucket;
mod downloads;
mod editor;
mod live_message;
mod live_messages;
mod responder;
mod rest;
mod rest_error;
mod uploads;

// The running bot, and its connection.
mod bot;
mod gateway;
mod jobs;
mod metrics;
mod monitoring;
mod periodic;
mod registration;
mod shard_client;
mod shards;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use reqwest::Url;
use tracing::{info, warn};

pub use shards::Shards;

use self::bot::Bot;
use self::rest::Rest;
use crate::casino::Casino;

/// How long a stop waits for the moves under way.
const DRAIN_TIME: Duration = Duration::from_secs(20);

/// How to reach Discord. It has no `Debug`, which would print the token.
pub struct Config {
    pub token: String,
    /// A REST proxy's origin.
    pub api: Option<Url>,
    /// The shards to serve. `None` serves all, and Discord says how many there are.
    pub shards: Option<Shards>,
    /// Where to serve `/metrics` and `/healthz`.
    pub metrics: Option<SocketAddr>,
}

/// An error that stops the bot, because no retry can fix it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Discord rejected DISCORD_TOKEN; reset the token under Bot at https://discord.com/developers/applications")]
    Token,
    #[error("{0}")]
    Other(String),
}

/// Serves until `stop`, and then finishes what is under way.
pub async fn run(config: Config, casino: Arc<Casino>, stop: impl Future<Output = ()>) -> Result<(), Error> {
    let bot = Arc::new(Bot::new(Rest::new(&config)?, casino)?);
    if let Some(address) = config.metrics {
        let failed = |error| Error::Other(format!("cannot listen on METRICS_ADDR {address}: {error}"));
        monitoring::serve(address, Arc::clone(&bot)).await.map_err(failed)?;
    }
    let outcome = tokio::select! {
        error = gateway::stay_connected(&config, &bot) => Err(error),
        never = periodic::run(&bot) => match never {},
        () = stop => {
            info!("stopping, once the moves under way are finished");
            Ok(())
        }
    };
    bot.jobs.stop();
    bot.tasks.close();
    if tokio::time::timeout(DRAIN_TIME, bot.tasks.wait()).await.is_err() {
        warn!("stopped with {} answers unsent", bot.tasks.len());
    }
    outcome
}
