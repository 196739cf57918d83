//! Serenity's client, and the supervision that it lacks.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use reqwest::{Method, StatusCode};
use serde_json::{Value, json};
use serenity::all::{
    ApplicationId, BotGateway, Client, ClientBuilder, Context, Event, GatewayError, GatewayIntents, HttpBuilder,
    Interaction, Permissions, RawEventHandler, ShardId, ShardManager,
};
use serenity::http::Route;
use tokio::sync::mpsc::Sender;
use tokio::time::{Instant, sleep, timeout};
use tracing::{error, info, warn};

use super::bot::Bot;
use super::interactions::Interactions;
use super::responder::{LATER, Responder};
use super::rest::RestError;
use super::watch::{Signal, Signals};
use super::{Config, Error, Shards, commands, incoming};

/// Only for editing a table's message after a restart. Answers to interactions need no permission.
const PERMISSIONS: Permissions =
    Permissions::VIEW_CHANNEL.union(Permissions::EMBED_LINKS).union(Permissions::ATTACH_FILES);
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// Discord resets the token after 1,000 logins in a day, which is one in 87 seconds.
const LONGEST_PAUSE: Duration = Duration::from_secs(90);
/// A connection that lasts this long has ended the trouble.
const STEADY: Duration = Duration::from_secs(30);

pub(super) struct Gateway {
    client: Client,
    pub shards: Shards,
    signals: Signals,
}

impl Gateway {
    pub async fn new(config: &Config, bot: &Arc<Bot>, signals: Signals) -> Result<Self, Error> {
        let advice = async {
            Ok(bot
                .rest
                .send(Method::GET, Route::GatewayBot, None, Instant::now() + LATER)
                .await?
                .json::<BotGateway>()
                .await?)
        };
        let advice = advice.await.map_err(|error| match error {
            RestError::Refused { status: StatusCode::UNAUTHORIZED, .. } => Error::Token,
            error => Error::Other(format!("could not look up the gateway: {error}")),
        })?;
        let shards = config.shards.clone().unwrap_or_else(|| Shards::all(advice.shards));
        let logins = advice.session_start_limit;
        if logins.remaining < shards.own.clone().count() as u64 {
            warn!("today's logins are used up; waiting {} s for more", logins.reset_after / 1000);
            sleep(Duration::from_millis(logins.reset_after)).await;
        }
        let http = HttpBuilder::new(&config.token)
            .client(bot.rest.client.clone())
            .proxy(&bot.rest.origin)
            .ratelimiter_disabled(true)
            .build();
        let events = Events {
            interactions: Interactions::new(Arc::clone(bot)),
            signals: signals.sender.clone(),
            turns: Arc::clone(&signals.turns),
        };
        let client = ClientBuilder::new_with_http(http, GatewayIntents::empty()).raw_event_handler(events).await;
        let client = client.map_err(|error| Error::Other(error.to_string()))?;
        // If serenity's own look-up failed, it has fallen back to the real host.
        *client.ws_url.lock().await = advice.url;
        Ok(Self { client, shards, signals })
    }

    /// Returns only for what no retry can mend.
    pub async fn supervise(&mut self, bot: &Arc<Bot>) -> Error {
        let (manager, address) = (Arc::clone(&self.client.shard_manager), Arc::clone(&self.client.ws_url));
        let (first, last, count) = (*self.shards.own.start(), *self.shards.own.end(), self.shards.own.clone().count());
        // This range includes its end.
        let mut running = std::pin::pin!(self.client.start_shard_range(first..last, self.shards.total.get()));
        let (mut online, mut restarting, mut registered) = (BTreeSet::new(), BTreeSet::new(), false);
        let (mut attempts, mut steady_since) = (0_usize, Instant::now());
        loop {
            tokio::select! {
                ended = &mut running => return match ended {
                    Err(serenity::Error::Gateway(GatewayError::InvalidAuthentication)) => Error::Token,
                    Err(error) => Error::Other(format!("the gateway refused the bot: {error}")),
                    Ok(()) => Error::Other("the gateway has stopped".into()),
                },
                Some(signal) = self.signals.receiver.recv() => match signal {
                    Signal::Connected(shard, login) => {
                        info!("shard {shard} is connected");
                        online.insert(shard);
                        steady_since = Instant::now();
                        if let Some(application) = login && !std::mem::replace(&mut registered, true) {
                            tokio::spawn(register(Arc::clone(bot), application));
                        }
                    }
                    Signal::Connecting(shard) => {
                        if online.len() == count && steady_since.elapsed() > STEADY {
                            attempts = 0;
                        }
                        online.remove(&shard);
                        restarting.remove(&shard);
                        attempts += 1;
                        // Every attempt to connect first locks the address, so holding that lock is the back-off.
                        if let Some(extra) = attempts.checked_sub(count + 1) {
                            let (address, pause) = (Arc::clone(&address), LONGEST_PAUSE.min(FIRST_PAUSE * (1 << (extra / count).min(10))));
                            tokio::spawn(async move {
                                let _held = address.lock().await;
                                sleep(pause).await;
                            });
                        }
                    }
                    Signal::Unreachable { shard, why } => warn!("shard {shard} could not connect, and will try again: {why}"),
                    Signal::Stuck(shard) if restarting.insert(shard) => {
                        warn!("shard {shard} lost its connection, and will log in again");
                        online.remove(&shard);
                        restart(Arc::clone(&manager), ShardId(shard)).await;
                    }
                    Signal::Stuck(_) => {}
                    Signal::WrongShards => return Error::Shards,
                    Signal::WrongVersion => return Error::Other("Discord has retired this gateway version; upgrade the bot".into()),
                },
                () = sleep(Duration::from_secs(1)) => self.signals.turns.store(0, Relaxed),
            }
            bot.online.store(online.len() == count, Relaxed);
        }
    }

    /// So that the bot shows as offline at once. Only for shards that are connected.
    pub async fn close(self) {
        timeout(Duration::from_secs(1), self.client.shard_manager.shutdown_all()).await.ok();
    }
}

/// Asked to shut down, a shard on a closed socket would spin for good. A write fails there, and that ends its loop.
async fn restart(manager: Arc<ShardManager>, shard: ShardId) {
    if let Some(runner) = manager.runners.lock().await.remove(&shard) {
        runner.runner_tx.set_activity(None);
    }
    manager.shutdown_finished(shard);
    tokio::spawn(async move { manager.restart(shard).await });
}

async fn register(bot: Arc<Bot>, application: ApplicationId) {
    info!(
        "invite the bot: https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={}",
        PERMISSIONS.bits()
    );
    let (route, body) = (
        Route::Commands { application_id: application },
        json!(commands::COMMANDS.iter().map(|command| command.declaration()).collect::<Vec<_>>()).into(),
    );
    match bot.rest.send(Method::PUT, route, Some(&body), Instant::now() + Duration::from_secs(120)).await {
        Ok(_) => info!("the commands are registered"),
        Err(error) => error!("the commands could not be registered; restart to try again: {error}"),
    }
}

/// Raw events, because an interaction that serenity cannot parse reaches no other handler.
struct Events {
    interactions: Interactions,
    signals: Sender<Signal>,
    turns: Arc<AtomicU32>,
}

#[serenity::async_trait]
impl RawEventHandler for Events {
    async fn raw_event(&self, context: Context, event: Event) {
        self.turns.store(0, Relaxed);
        let received = Instant::now();
        match event {
            Event::Ready(login) => {
                drop(self.signals.try_send(Signal::Connected(context.shard_id.0, Some(login.ready.application.id))))
            }
            Event::Resumed(_) => drop(self.signals.try_send(Signal::Connected(context.shard_id.0, None))),
            Event::InteractionCreate(created) => {
                let interaction = created.interaction;
                let responder = Responder {
                    application: interaction.application_id(),
                    id: interaction.id(),
                    token: interaction.token().into(),
                    received,
                    deferred: None,
                };
                let locale = match &interaction {
                    Interaction::Command(command) => command.locale.as_str(),
                    Interaction::Component(press) => press.locale.as_str(),
                    _ => "",
                };
                let language = incoming::language(locale);
                self.interactions.receive(responder, language, incoming::Incoming::read(interaction)).await;
            }
            Event::Unknown(unknown) if unknown.kind == "INTERACTION_CREATE" => {
                let (responder, language) = (
                    salvage(&unknown.value, received),
                    incoming::language(unknown.value["locale"].as_str().unwrap_or_default()),
                );
                let why = serde_json::from_value::<Interaction>(unknown.value)
                    .err()
                    .map(|error| error.to_string())
                    .unwrap_or_default();
                // The reason may quote a value, and values include the token and users' text.
                let why = why.split('"').next().unwrap_or_default().to_owned();
                if let Some(responder) = responder {
                    self.interactions.receive(responder, language, Err(why)).await;
                }
            }
            _ => {}
        }
    }
}

fn salvage(interaction: &Value, received: Instant) -> Option<Responder> {
    let id = serde_json::from_value(interaction["id"].clone()).ok()?;
    let application = serde_json::from_value(interaction["application_id"].clone()).unwrap_or_default();
    Some(Responder { application, id, token: interaction["token"].as_str()?.into(), received, deferred: None })
}
