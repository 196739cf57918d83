//! One login of one shard, on a thread and a runtime of its own.
//!
//! Serenity's runner can wait for ever on a handshake, or spin on a closed socket without yielding. On its own runtime
//! it blocks nothing else, and dropping that runtime ends it.

use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;
use std::time::Duration;

use serenity::all::{
    ApplicationId, ConnectionStage, Context, Event, GatewayError, GatewayIntents, Http, RawEventHandler, Shard,
    ShardId, ShardInfo, ShardManager, ShardManagerOptions, ShardMessenger, ShardRunner, ShardRunnerInfo,
    ShardRunnerOptions,
};
use tokio::runtime::Handle;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::task_tracker::TaskTrackerToken;
use tracing::field::Field;
use tracing::{Level, Metadata, Subscriber};
use tracing_subscriber::layer::{self, Layer, SubscriberExt};

use super::interactions::Interactions;

/// How long a stop waits for the socket to close. Serenity's runner checks for a shutdown request twice a second.
const CLOSE_TIME: Duration = Duration::from_millis(700);
/// An idle runner wakes a few times between probes. One that wakes this often with no event is reconnecting in a loop.
const MAX_IDLE_WAKES: u32 = 100;
/// A gateway heartbeat that the watchdog sends. Serenity's own heartbeats come only every 41 seconds.
const PROBE: &str = r#"{"op":1,"d":null}"#;
const WARNING_CHARACTERS: usize = 200;

/// What a session needs to log in.
pub(super) struct Login {
    pub url: String,
    pub token: String,
    pub shard: u32,
    pub total_shards: u32,
}

/// What a session tells its watchdog.
pub(super) enum SessionEvent {
    Ready(ApplicationId),
    Resumed,
    Ended(Ending),
}

/// Why a session ended by itself.
pub(super) enum Ending {
    TokenRejected,
    IntentsRejected(String),
    /// Logging in again may help.
    Lost(String),
}

type Runners = Arc<tokio::sync::Mutex<HashMap<ShardId, ShardRunnerInfo>>>;

/// What the session's thread and its watchdog share.
#[derive(Default)]
struct Shared {
    /// Where serenity keeps the shard's stage and latency, once the socket is open.
    runners: std::sync::OnceLock<Runners>,
    /// How often the runner has been polled since the last event or answered probe.
    idle_wakes: AtomicU32,
    /// Serenity's last warning about the shard. It is used only in log lines.
    warning: Mutex<Option<String>>,
}

/// A running session. Dropping it ends it.
pub(super) struct Session {
    pub events: UnboundedReceiver<SessionEvent>,
    shared: Arc<Shared>,
    _stop: DropGuard,
}

impl Session {
    /// Logs in on a new thread. `under_way` is held until the thread ends, so that a stop waits for a clean close.
    pub fn start(login: Login, interactions: Arc<Interactions>, under_way: TaskTrackerToken) -> std::io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (sender, events) = unbounded_channel();
        let shared = Arc::new(Shared::default());
        let stop = CancellationToken::new();
        let session = Self { events, shared: Arc::clone(&shared), _stop: stop.clone().drop_guard() };
        let handler = Arc::new(EventHandler { interactions, main_runtime: Handle::current(), events: sender, shared });

        std::thread::Builder::new().name(format!("shard {}", login.shard)).spawn(move || {
            let subscriber = tracing_subscriber::registry().with(LastWarning(Arc::clone(&handler.shared)));
            let ending =
                tracing::subscriber::with_default(subscriber, || runtime.block_on(run(&login, &handler, &stop)));
            handler.tell(SessionEvent::Ended(ending));
            runtime.shutdown_background();
            drop(under_way);
        })?;
        Ok(session)
    }

    /// Returns whether the shard is connected and has answered the last probe, and sends the next.
    ///
    /// On a closed socket the probe's write fails, which also ends a runner that spins.
    pub async fn probe(&self) -> bool {
        let Some(runners) = self.shared.runners.get() else { return false };
        let mut runners = runners.lock().await;
        let Some(runner) = runners.values_mut().next() else { return false };
        let has_answered = runner.latency.take().is_some();
        runner.runner_tx.websocket_message(PROBE.into());
        if has_answered {
            self.shared.idle_wakes.store(0, Relaxed);
        }
        has_answered && runner.stage == ConnectionStage::Connected
    }

    /// Takes serenity's last warning, as a suffix for a log line. It is empty if there was no warning.
    pub fn take_warning(&self) -> String {
        let warning = self.shared.warning.lock().unwrap_or_else(PoisonError::into_inner).take();
        warning.map(|warning| format!(" (serenity: {warning})")).unwrap_or_default()
    }
}

async fn run(login: &Login, handler: &Arc<EventHandler>, stop: &CancellationToken) -> Ending {
    let (mut runner, messenger) = match stop.run_until_cancelled(connect(login, handler)).await {
        Some(Ok(connected)) => connected,
        Some(Err(error)) => return Ending::Lost(format!("it could not connect: {error}")),
        None => return Ending::Lost("it was stopped".into()),
    };
    let mut running = std::pin::pin!(runner.run());
    let watched = std::future::poll_fn(|context| {
        if handler.shared.idle_wakes.fetch_add(1, Relaxed) > MAX_IDLE_WAKES {
            return Poll::Ready(Ending::Lost("its connection is closed again and again".into()));
        }
        running.as_mut().poll(context).map(ending_of)
    });
    let say_goodbye = async {
        stop.cancelled().await;
        messenger.shutdown_clean();
        tokio::time::sleep(CLOSE_TIME).await;
    };
    tokio::select! {
        ending = watched => ending,
        () = say_goodbye => Ending::Lost("it was stopped".into()),
    }
}

fn ending_of(outcome: serenity::Result<()>) -> Ending {
    match outcome {
        Err(serenity::Error::Gateway(GatewayError::InvalidAuthentication)) => Ending::TokenRejected,
        Err(serenity::Error::Gateway(
            error @ (GatewayError::InvalidGatewayIntents | GatewayError::DisallowedGatewayIntents),
        )) => Ending::IntentsRejected(error.to_string()),
        Err(error) => Ending::Lost(error.to_string()),
        Ok(()) => Ending::Lost("its connection has ended".into()),
    }
}

/// Does what serenity's client does to start a shard. The client itself would also restart it, with no back-off.
async fn connect(login: &Login, handler: &Arc<EventHandler>) -> serenity::Result<(ShardRunner, ShardMessenger)> {
    let id = ShardId(login.shard);
    let intents = GatewayIntents::empty();
    let url = Arc::new(tokio::sync::Mutex::new(login.url.clone()));
    // Serenity requires an HTTP client, though nothing here sends a request with it.
    let http = Arc::new(Http::new(&login.token));
    let info: ShardInfo = serde_json::from_value(serde_json::json!([login.shard, login.total_shards]))?;
    let shard = Shard::new(Arc::clone(&url), http.token(), info, intents, None).await?;
    let (manager, _) = ShardManager::new(ShardManagerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        shard_index: login.shard,
        shard_init: 0,
        shard_total: login.total_shards,
        ws_url: url,
        http: Arc::clone(&http),
        intents,
        presence: None,
    });
    let runners = Arc::clone(&manager.runners);
    let runner = ShardRunner::new(ShardRunnerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: vec![Arc::clone(handler) as Arc<dyn RawEventHandler>],
        manager,
        shard,
        http,
    });
    let messenger = ShardMessenger::new(&runner);
    let info = ShardRunnerInfo { latency: None, runner_tx: messenger.clone(), stage: ConnectionStage::Handshake };
    runners.lock().await.insert(id, info);
    handler.shared.runners.get_or_init(|| runners);
    Ok((runner, messenger))
}

/// Passes each event on. It takes raw events, as an interaction that serenity cannot parse reaches no other handler.
struct EventHandler {
    interactions: Arc<Interactions>,
    main_runtime: Handle,
    events: UnboundedSender<SessionEvent>,
    shared: Arc<Shared>,
}

impl EventHandler {
    fn tell(&self, event: SessionEvent) {
        // Once the watchdog has dropped the session, its events are of no interest.
        let _ = self.events.send(event);
    }
}

#[serenity::async_trait]
impl RawEventHandler for EventHandler {
    async fn raw_event(&self, _: Context, event: Event) {
        match event {
            Event::Ready(login) => self.tell(SessionEvent::Ready(login.ready.application.id)),
            Event::Resumed(_) => self.tell(SessionEvent::Resumed),
            event => {
                self.shared.idle_wakes.store(0, Relaxed);
                self.main_runtime.spawn(Arc::clone(&self.interactions).receive(Box::new(event)));
            }
        }
    }
}

/// Keeps the last warning of serenity's shard module. Its other modules may log whole payloads, with their tokens.
struct LastWarning(Arc<Shared>);

impl<S: Subscriber> Layer<S> for LastWarning {
    fn enabled(&self, metadata: &Metadata<'_>, _: layer::Context<'_, S>) -> bool {
        metadata.is_event() && *metadata.level() <= Level::WARN && metadata.target() == "serenity::gateway::shard"
    }

    fn on_event(&self, event: &tracing::Event<'_>, _: layer::Context<'_, S>) {
        let mut text = String::new();
        event.record(&mut |_: &Field, value: &dyn Debug| text = format!("{value:?}"));
        // The warning begins with the shard in brackets, and may go on to quote a value. Both are left out.
        let reason = text.split_once("] ").map_or(text.as_str(), |(_, reason)| reason);
        let reason = reason.split('"').next().unwrap_or_default().chars().take(WARNING_CHARACTERS);
        *self.0.warning.lock().unwrap_or_else(PoisonError::into_inner) = Some(reason.collect());
    }
}
