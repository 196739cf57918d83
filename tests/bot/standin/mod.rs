//! A stand-in for Discord on loopback: a gateway, the REST routes that the bot may use, and Discord's limits.

mod database_proxy;
mod gateway;
mod limits;
mod player;
mod process;
mod rest;

use std::collections::{HashMap, VecDeque};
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

pub use database_proxy::DatabaseProxy;
pub use player::{Exchange, Player, Reply};
pub use process::{Process, TestDatabase, binary};
pub use rest::{Call, Trouble};

pub const TOKEN: &str = "MTIz.stand-in.bot-token";
pub const WAIT_LIMIT: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct State {
    /// What Discord would have refused.
    pub violations: Vec<String>,
    pub commands: Vec<Value>,
    pub registrations: usize,
    /// Each identify (2) and resume (6).
    pub logins: Vec<(u64, Instant)>,
    /// For the next interaction routes that are called.
    pub troubles: VecDeque<Trouble>,
    /// Edits that the bot made as itself, by message.
    pub edits: Vec<(u64, Call)>,
    pub files: HashMap<String, Bytes>,
    /// Closes each connection with this code as soon as it logs in.
    pub slam: Option<u16>,
    /// Sent again after a resume.
    pub replay: Vec<Value>,
    pub gateway_url: Option<String>,
    pub plain_lookup_fails: bool,
    pub requests: usize,
    pub late_downloads: usize,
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
    answered: bool,
    calls: UnboundedSender<Call>,
}

#[derive(Clone)]
pub struct Discord {
    pub url: String,
    state: Arc<Mutex<State>>,
}

pub fn next_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1_400_000_000_000_000_000);
    NEXT.fetch_add(1, Ordering::Relaxed)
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
        let pending = Pending { kind: interaction["type"].as_u64().unwrap(), message, answered: false, calls };
        let mut state = self.state();
        // Long benchmarks would else keep every one.
        if state.interactions.len() > 100_000 {
            state.interactions.retain(|_, pending| !pending.calls.is_closed());
        }
        state.interactions.insert(interaction["token"].as_str().unwrap().into(), pending);
        receiver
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
