//! The watchdog: it keeps each shard logged in, and starts one again that has not been healthy for a while.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::future::select_all;
use reqwest::StatusCode;
use serenity::all::{ApplicationId, BotGateway};
use tokio::sync::Mutex;
use tokio::time::{Instant, MissedTickBehavior, sleep, sleep_until};
use tracing::{info, warn};

use super::bot::Bot;
use super::interactions::Interactions;
use super::rest::Rest;
use super::rest_error::RestError;
use super::session::{Ending, Login, Session, SessionEvent};
use super::{Config, Error, Shards, registration};

/// How often a shard's health is probed. Discord allows 120 messages a minute on a connection.
const PROBE_EVERY: Duration = Duration::from_secs(2);
/// Without a sign of health for this long, a shard's tables pause.
const OFFLINE_AFTER: Duration = Duration::from_secs(5);
/// Without a sign of health for this long, a shard is restarted. Until then serenity may resume it without a login.
const RESTART_AFTER: Duration = Duration::from_secs(15);
/// After a session that was healthy this long, the pause between logins goes back to `FIRST_PAUSE`.
const STEADY_AFTER: Duration = Duration::from_secs(30);
const FIRST_PAUSE: Duration = Duration::from_secs(1);
/// Discord resets the token after 1,000 logins in a day, which is one in 87 seconds.
const LONGEST_PAUSE: Duration = Duration::from_secs(90);
/// The time that Discord requires between two logins in the same rate-limit bucket.
const LOGIN_SPACING: Duration = Duration::from_secs(5);

/// Keeps this process's shards logged in. Returns only with an error that no retry can fix.
pub(super) async fn stay_connected(config: &Config, bot: &Arc<Bot>) -> Error {
    let interactions = Arc::new(Interactions::new(Arc::clone(bot)));
    let application = OnceLock::new();
    loop {
        let gateway = match look_up_gateway(&bot.rest).await {
            Ok(gateway) => gateway,
            Err(error) => return error,
        };
        let shards = config.shards.clone().unwrap_or_else(|| Shards::all(gateway.shards));
        bot.shards.assign(shards.clone());
        let buckets = gateway.session_start_limit.max_concurrency.clamp(1, 64);
        let watchdog = Watchdog {
            config,
            bot,
            interactions: &interactions,
            application: &application,
            total_shards: shards.total.get(),
            next_logins: (0..buckets).map(|_| Mutex::new(Instant::now())).collect(),
        };
        let watching = shards.own.map(|shard| Box::pin(watchdog.keep_logged_in(shard, gateway.clone())));
        match select_all(watching).await.0 {
            Interruption::Fatal(error) => return error,
            Interruption::MoreShards => info!("Discord advises more shards now, so all of them start again"),
        }
    }
}

/// Why the watchdog stops all of its shards.
enum Interruption {
    Fatal(Error),
    MoreShards,
}

/// Asks Discord where the gateway is, until it answers.
async fn look_up_gateway(rest: &Rest) -> Result<BotGateway, Error> {
    let mut pause = FIRST_PAUSE;
    loop {
        match rest.get("/gateway/bot").await {
            Ok(gateway) => return Ok(gateway),
            Err(RestError::Refused(answer)) if answer.status == StatusCode::UNAUTHORIZED => return Err(Error::Token),
            Err(error) => {
                let wait = error.retry_after().unwrap_or(pause);
                warn!("the gateway could not be looked up; trying again in {} s: {error}", wait.as_secs());
                sleep(wait).await;
            }
        }
        pause = (pause * 2).min(LONGEST_PAUSE);
    }
}

struct Watchdog<'a> {
    config: &'a Config,
    bot: &'a Arc<Bot>,
    interactions: &'a Arc<Interactions>,
    /// Set by the first login.
    application: &'a OnceLock<ApplicationId>,
    total_shards: u32,
    /// For each of Discord's login buckets, when it is next free.
    next_logins: Vec<Mutex<Instant>>,
}

impl Watchdog<'_> {
    async fn keep_logged_in(&self, shard: u32, mut gateway: BotGateway) -> Interruption {
        let mut pause = FIRST_PAUSE;
        loop {
            self.wait_for_login(shard, &gateway).await;
            let (healthy_for, ending) = self.watch_session(shard, &gateway.url).await;
            self.bot.shards.set_online(shard, false);
            let why = match ending {
                Ending::TokenRejected => return Interruption::Fatal(Error::Token),
                Ending::IntentsRejected(why) => {
                    return Interruption::Fatal(Error::Other(format!("the gateway refused the bot: {why}")));
                }
                Ending::Lost(why) => why,
            };
            if healthy_for > STEADY_AFTER {
                pause = FIRST_PAUSE;
            }
            warn!("shard {shard} is down, and logs in again in {} s: {why}", pause.as_secs());
            sleep(pause).await;
            pause = (pause * 2).min(LONGEST_PAUSE);

            match self.bot.rest.get("/gateway/bot").await {
                Ok(fresh) => gateway = fresh,
                Err(error) => warn!("the gateway could not be looked up, so its last address is used: {error}"),
            }
            // A shard that never became healthy may have been refused for having too many servers.
            if healthy_for.is_zero() && gateway.shards > self.total_shards {
                if self.config.shards.is_none() {
                    return Interruption::MoreShards;
                }
                warn!(
                    "Discord advises {} shards, and SHARDS has {}; correct it, or unset it",
                    gateway.shards, self.total_shards
                );
            }
        }
    }

    /// Keeps to Discord's limits on logins: a daily allowance, and one in five seconds for each bucket.
    async fn wait_for_login(&self, shard: u32, gateway: &BotGateway) {
        let limit = &gateway.session_start_limit;
        // Every shard sees the same count of remaining logins, so there must be one left for each shard.
        if limit.remaining < u64::from(self.total_shards) {
            let wait = Duration::from_millis(limit.reset_after);
            warn!("today's logins are used up, so shard {shard} waits {} s for more", wait.as_secs());
            sleep(wait).await;
        }
        let mut next_login = self.next_logins[shard as usize % self.next_logins.len()].lock().await;
        sleep_until(*next_login).await;
        *next_login = Instant::now() + LOGIN_SPACING;
    }

    /// Runs one session until it ends or is given up. Also returns the time from its login to its last sign of health.
    async fn watch_session(&self, shard: u32, url: &str) -> (Duration, Ending) {
        let login = Login { url: url.into(), token: self.config.token.clone(), shard, total_shards: self.total_shards };
        let mut session = match Session::start(login, Arc::clone(self.interactions), self.bot.tasks.token()) {
            Ok(session) => session,
            Err(error) => return (Duration::ZERO, Ending::Lost(format!("it could not start: {error}"))),
        };
        let began = Instant::now();
        let mut last_healthy: Option<Instant> = None;
        let mut probes = tokio::time::interval_at(began + PROBE_EVERY, PROBE_EVERY);
        probes.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let ending = loop {
            let is_healthy = tokio::select! {
                _ = probes.tick() => session.probe().await,
                event = session.events.recv() => match event {
                    Some(SessionEvent::Ready(application)) => {
                        info!("shard {shard} is connected");
                        self.set_up_once(application);
                        true
                    }
                    Some(SessionEvent::Resumed) => {
                        info!("shard {shard} lost its connection, and has resumed{}", session.take_warning());
                        true
                    }
                    Some(SessionEvent::Ended(ending)) => break ending,
                    None => break Ending::Lost("its thread has ended".into()),
                },
            };
            if is_healthy {
                last_healthy = Some(Instant::now());
            }
            self.bot.shards.set_online(shard, last_healthy.is_some_and(|last| last.elapsed() < OFFLINE_AFTER));
            if last_healthy.unwrap_or(began).elapsed() > RESTART_AFTER {
                break Ending::Lost(format!("it has shown no sign of life for {} s", RESTART_AFTER.as_secs()));
            }
        };
        let healthy_for = last_healthy.map_or(Duration::ZERO, |last| last - began);
        match ending {
            Ending::Lost(why) => (healthy_for, Ending::Lost(why + &session.take_warning())),
            fatal => (healthy_for, fatal),
        }
    }

    fn set_up_once(&self, application: ApplicationId) {
        if self.application.set(application).is_ok() {
            tokio::spawn(registration::set_up(Arc::clone(self.bot), application));
        }
    }
}
