//! The supervisor of the shards. Serenity keeps each connection alive and resumes it; this starts a shard again, with
//! back-off, when serenity is stuck or keeps failing to log in.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::future::select_all;
use serenity::all::{ApplicationId, BotGateway, GatewayError};
use tokio::time::{Instant, sleep, timeout};
use tracing::{info, warn};

use super::registration;
use super::shard_client::{Login, News, ShardClient, Status};
use crate::discord::bot::Bot;
use crate::discord::config::{Config, Error};
use crate::discord::delivery::backoff::Backoff;
use crate::discord::delivery::bucket::Bucket;
use crate::discord::delivery::rest::Rest;
use crate::discord::delivery::rest_error::RestError;
use crate::discord::dispatch::interactions::Interactions;
use crate::discord::shards::Shards;

const CHECK_EVERY: Duration = Duration::from_secs(1);
/// A healthy shard has a heartbeat answered every 41 seconds. A slow login gets this long too.
const STUCK_AFTER: Duration = Duration::from_secs(75);
/// After a client that lasted this long, the pauses between starts begin short again.
const STEADY_AFTER: Duration = Duration::from_secs(300);
/// The most logins and resumes in that time that count as bad luck.
const MOST_CONNECTIONS: usize = 3;
/// The time that Discord requires between two logins.
const LOGIN_SPACING: Duration = Duration::from_secs(5);
/// The most logins that serenity makes before its shard counts as stuck.
const LOGINS_PER_START: u64 = STUCK_AFTER.as_secs() / LOGIN_SPACING.as_secs();

/// Keeps this process's shards connected. Returns only with an error that no retry can fix.
pub async fn stay_connected(config: &Config, bot: &Arc<Bot>) -> Error {
    let interactions = Arc::new(Interactions::new(Arc::clone(bot)));
    let supervisor = Supervisor { config, bot, interactions, application: OnceLock::new(), logins: Bucket::default() };
    loop {
        if let Err(error) = supervisor.run_shards().await {
            return error;
        }
        info!("Discord advises more shards now, so all of them start again");
    }
}

struct Supervisor<'a> {
    config: &'a Config,
    bot: &'a Arc<Bot>,
    interactions: Arc<Interactions>,
    /// Set by the first login.
    application: OnceLock<ApplicationId>,
    logins: Bucket,
}

impl Supervisor<'_> {
    /// Returns `Ok` when the bot needs more shards than it has.
    async fn run_shards(&self) -> Result<(), Error> {
        let gateway = look_up_gateway(&self.bot.rest).await?;
        let shards = self.config.shards.clone().unwrap_or_else(|| Shards::all(gateway.shards));
        self.bot.shards.assign(shards.clone());
        let running = shards.own.map(|shard| Box::pin(self.run_shard(shard, shards.total.get(), gateway.clone())));
        select_all(running).await.0
    }

    /// Starts one client after another. Returns `Ok` when the bot needs more shards than it has.
    async fn run_shard(&self, shard: u32, total_shards: u32, mut gateway: BotGateway) -> Result<(), Error> {
        let mut backoff = Backoff::PATIENT;
        loop {
            self.wait_for_login(&gateway, total_shards).await;
            let began = Instant::now();
            let login = Login { http: self.bot.rest.for_serenity()?, url: gateway.url, shard, total_shards };
            let why = match ShardClient::start(login, Arc::clone(&self.interactions), self.bot.tasks.clone()).await {
                Ok(client) => self.watch(shard, client).await?,
                Err(error) => format!("it could not start: {error}"),
            };
            self.bot.shards.set_online(shard, false);
            if began.elapsed() > STEADY_AFTER {
                backoff = Backoff::PATIENT;
            }
            let pause = backoff.next_pause();
            warn!("shard {shard} is down, and starts again in {} s: {why}", pause.as_secs());
            sleep(pause).await;

            gateway = look_up_gateway(&self.bot.rest).await?;
            if gateway.shards > total_shards {
                if self.config.shards.is_none() {
                    return Ok(());
                }
                warn!("Discord advises {} shards, and SHARDS has {total_shards}", gateway.shards);
            }
        }
    }

    /// Keeps to Discord's limits on logins. It resets the token of a bot that uses up a day's allowance.
    async fn wait_for_login(&self, gateway: &BotGateway, total_shards: u32) {
        let allowance = &gateway.session_start_limit;
        if allowance.remaining < LOGINS_PER_START + u64::from(total_shards) {
            let wait = Duration::from_millis(allowance.reset_after);
            warn!("today's logins are nearly used up, so the bot waits {} s for more", wait.as_secs());
            sleep(wait).await;
        }
        self.logins.pass(LOGIN_SPACING).await;
    }

    /// Watches a client until it must be started again, and returns why.
    async fn watch(&self, shard: u32, mut client: ShardClient) -> Result<String, Error> {
        let mut last_status = Status::Closed;
        let mut last_sign_of_life = Instant::now();
        let mut connections: Vec<Instant> = Vec::new();
        while last_sign_of_life.elapsed() < STUCK_AFTER {
            let news = timeout(CHECK_EVERY, client.news.recv()).await.ok().flatten();
            let status = client.status().await;
            let is_connected = matches!(status, Status::Connected { .. });
            self.bot.shards.set_online(shard, is_connected);
            if news.is_some() || (is_connected && status != last_status) {
                last_sign_of_life = Instant::now();
            }
            match news {
                Some(News::Ready(application)) => {
                    info!("shard {shard} is connected");
                    connections.push(Instant::now());
                    self.logins.close_for(LOGIN_SPACING);
                    self.set_up_once(application);
                }
                Some(News::Resumed) => {
                    info!("shard {shard} lost its connection, and has resumed");
                    connections.push(Instant::now());
                }
                Some(News::Ended(outcome)) => return explain_ending(outcome),
                None => {}
            }
            // Serenity logs in and resumes without back-off.
            connections.retain(|at| at.elapsed() < STEADY_AFTER);
            if connections.len() > MOST_CONNECTIONS {
                return Ok("its connection keeps dropping".into());
            }
            match status {
                Status::Spinning => return Ok("Discord closed its connection, and it did not reconnect".into()),
                // Serenity would log in every five seconds, for ever.
                Status::Closed if last_status != Status::Closed => return Ok("its session has ended".into()),
                _ => last_status = status,
            }
        }
        Ok(format!("it has shown no sign of life for {} s", STUCK_AFTER.as_secs()))
    }

    fn set_up_once(&self, application: ApplicationId) {
        if self.application.set(application).is_ok() {
            (self.config.on_connected)(&registration::invite_link(application));
            tokio::spawn(registration::set_up(Arc::clone(self.bot), application));
        }
    }
}

/// Asks Discord where the gateway is, until it answers.
async fn look_up_gateway(rest: &Rest) -> Result<BotGateway, Error> {
    let goes_on = |error: &RestError, pause: Duration| {
        if error.is_unauthorized() {
            return false;
        }
        warn!("the gateway could not be looked up; trying again in {} s: {error}", pause.as_secs());
        true
    };
    Backoff::PATIENT.retry(|| rest.get("/gateway/bot"), goes_on).await.map_err(|_| Error::Token)
}

/// Why serenity's client has returned. It is an error if starting it again cannot help.
fn explain_ending(outcome: serenity::Result<()>) -> Result<String, Error> {
    match outcome {
        Err(serenity::Error::Gateway(GatewayError::InvalidAuthentication)) => Err(Error::Token),
        Err(serenity::Error::Gateway(
            error @ (GatewayError::InvalidGatewayIntents | GatewayError::DisallowedGatewayIntents),
        )) => Err(Error::Other(format!("the gateway refused the bot: {error}"))),
        Err(error) => Ok(error.to_string()),
        Ok(()) => Ok("its client has ended".into()),
    }
}
