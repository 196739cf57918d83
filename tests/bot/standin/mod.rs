//! A stand-in for Discord on loopback: a gateway, the REST routes that the bot may use, and Discord's limits.

mod call;
pub mod codes;
mod database_proxy;
mod gateway;
mod limits;
mod messages;
mod network;
mod player;
mod process;
mod rate_limits;
mod rest;
mod setup;
mod trouble;

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::extract::ws::Message;
use axum::routing::any;
use axum::serve::ListenerExt;
use serde_json::Value;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_util::sync::CancellationToken;

pub use call::{Call, Route};
pub use database_proxy::DatabaseProxy;
pub use network::{Conditions, Network};
pub use player::{Exchange, Player, Reply, message};
pub use process::{Process, TestDatabase, binary, get_page};
use rate_limits::RateLimits;
pub use trouble::Trouble;

pub const TOKEN: &str = "MTIz.stand-in.bot-token";
pub const WAIT_LIMIT: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct State {
    /// What Discord would have refused.
    pub violations: Vec<String>,
    pub commands: Vec<Value>,
    pub registrations: usize,
    /// Each identify (2) and resume (6), by the clock that tests move.
    pub logins: Vec<(u64, tokio::time::Instant)>,
    /// For the next interaction routes that are called.
    pub troubles: VecDeque<Trouble>,
    /// Once it is cancelled, the requests that have met silence fail.
    pub end_of_silence: CancellationToken,
    /// Edits that the bot made as itself, by message.
    pub edits: Vec<(u64, Call)>,
    /// Other people's messages that the bot may read, by id.
    pub readable_messages: HashMap<String, Value>,
    pub files: HashMap<String, Bytes>,
    /// Closes each connection with this code as soon as it logs in.
    pub close_on_login: Option<u16>,
    /// Sent again after a resume.
    pub replay: Vec<Value>,
    pub gateway_url: Option<String>,
    /// How many of the next requests for a connection get no answer at all.
    pub stalled_upgrades: usize,
    /// While it is set, a login gets no READY.
    pub holds_ready_back: bool,
    /// Of the day's 1,000.
    pub logins_used: u64,
    pub endpoint_url: Option<&'static str>,
    /// For the next routes of a start that are called with that method.
    pub setup_troubles: VecDeque<(&'static str, Trouble)>,
    pub rate_limits: RateLimits,
    /// While it is set, every request with a file is refused, as in a server whose uploads are limited.
    pub refuses_uploads: bool,
    /// Whether a request with a file gets no answer.
    pub hangs_uploads: bool,
    pub hung_uploads: usize,
    /// Whether a deletion is asked to wait for ten minutes.
    pub refuses_deletes: bool,
    pub refused_uploads: usize,
    /// Each message that the bot has tried to post with its own token, and whether it lacks the permission.
    pub posts: Vec<u64>,
    pub refuses_posts: bool,
    /// Answers get the ids of messages that are this old.
    pub age_of_new_messages: Duration,
    /// Tries to edit a private message with the bot's token.
    pub edits_of_private_messages: usize,
    pub requests: usize,
    pub late_downloads: usize,
    /// Without one, requests arrive at once and messages are not kept.
    network: Option<Network>,
    /// What each message shows.
    shown: HashMap<u64, Call>,
    under_way: usize,
    private_messages: HashSet<u64>,
    sockets: Vec<Socket>,
    interactions: HashMap<String, Pending>,
}

struct Socket {
    shard: [u64; 2],
    frames: UnboundedSender<Option<Message>>,
}

struct Pending {
    kind: u64,
    /// The message that `@original` means.
    message: u64,
    upload_limit: u64,
    /// The type of its first answer, once that has come.
    answer: Option<u64>,
    expires: Instant,
    calls: UnboundedSender<Call>,
}

#[derive(Clone)]
pub struct Discord {
    pub url: String,
    state: Arc<Mutex<State>>,
}

/// Discord's ids begin with the milliseconds since the start of 2015.
pub fn next_id() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    let milliseconds = jiff::Timestamp::now().as_millisecond() as u64 - 1_420_070_400_000;
    LAST.fetch_max(milliseconds << 22, Ordering::Relaxed);
    LAST.fetch_add(1, Ordering::Relaxed)
}

fn id_of_age(age: Duration) -> u64 {
    next_id() - ((age.as_millis() as u64) << 22)
}

/// The interaction, as if it had been made so long ago.
pub fn aged(mut interaction: Value, age: Duration) -> Value {
    interaction["id"] = id_of_age(age).to_string().into();
    interaction
}

/// Waits for something that another process brings about.
pub async fn until(what: &str, mut done: impl AsyncFnMut() -> bool) {
    let began = Instant::now();
    while !done().await {
        assert!(began.elapsed() < WAIT_LIMIT, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

impl Discord {
    pub async fn start() -> Self {
        let socket = tokio::net::TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let listener = socket.listen(4096).unwrap();
        let discord = Self { url: format!("http://{}", listener.local_addr().unwrap()), state: Arc::default() };
        let routes = axum::Router::new().route("/", any(gateway::upgrade)).fallback(rest::handle);
        let routes = routes.layer(DefaultBodyLimit::max(25 << 20)).with_state(discord.clone());
        tokio::spawn(axum::serve(listener.tap_io(|stream| stream.set_nodelay(true).unwrap()), routes).into_future());
        discord
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    /// To every connection that serves the event's shard. It may have been sent before.
    pub fn dispatch(&self, interaction: &Value) {
        let guild: u64 = interaction["guild_id"].as_str().map_or(0, |id| id.parse().unwrap());
        let frame = gateway::dispatch("INTERACTION_CREATE", interaction);
        self.state().sockets.retain(|socket| {
            (guild >> 22) % socket.shard[1] != socket.shard[0] || socket.frames.send(Some(frame.clone())).is_ok()
        });
    }

    /// Opens the interaction's token, without sending it yet.
    pub fn expect(&self, interaction: &Value) -> UnboundedReceiver<Call> {
        let (calls, receiver) = unbounded_channel();
        let message = interaction["message"]["id"].as_str().map_or(0, |id| id.parse().unwrap());
        let expires = Instant::now() + Duration::from_secs(3);
        let kind = interaction["type"].as_u64().unwrap();
        let upload_limit = interaction["attachment_size_limit"].as_u64().unwrap_or(limits::USUAL_UPLOAD_LIMIT);
        let pending = Pending { kind, message, upload_limit, answer: None, expires, calls };
        let mut state = self.state();
        // Long benchmarks would else keep every one.
        if state.interactions.len() > 100_000 {
            state.interactions.retain(|_, pending| !pending.calls.is_closed());
        }
        state.interactions.insert(interaction["token"].as_str().unwrap().into(), pending);
        receiver
    }

    pub fn expire(&self, interaction: &Value) {
        self.state().interactions.get_mut(interaction["token"].as_str().unwrap()).unwrap().expires = Instant::now();
    }

    pub fn set_conditions(&self, conditions: Conditions, seed: u64) {
        self.state().network = Some(Network::new(conditions, seed));
    }

    pub fn shown(&self, message: u64) -> Reply {
        let state = self.state();
        Reply { private: state.private_messages.contains(&message), ..Reply::of(state.shown[&message].clone()) }
    }

    /// Waits until the bot that has this log says that it has nothing left to send, and nothing is on its way.
    pub async fn settle(&self, log: &str) {
        let has_sent_all = async || get_page(log, "metrics").await.contains("blackjack_unsent 0");
        until("things settle", async || has_sent_all().await && self.state().under_way == 0).await;
    }

    /// `None` drops the connections without a word.
    pub fn hang_up(&self, frame: Option<Message>) {
        for socket in self.state().sockets.drain(..) {
            socket.frames.send(frame.clone()).ok();
        }
    }

    pub fn connections(&self) -> usize {
        self.state().sockets.iter().filter(|socket| !socket.frames.is_closed()).count()
    }
}
