//! Listens to serenity's own tracing events, because its client tells of these things in no other way:
//! a close code that it cannot handle, each attempt to connect, and a loop that spins on a closed socket.
//!
//! The gateway tests cover each of these texts, so an upgrade that changes one fails there.

use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use serenity::all::ApplicationId;
use tokio::sync::mpsc::{Receiver, Sender, channel};
use tracing::field::Field;
use tracing::{Event, Level, Metadata, Subscriber};
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::layer::{Context, Layer};
use tracing_subscriber::registry::LookupSpan;

/// A healthy shard turns twice a second and once for each event; a spinning one gets here within milliseconds.
const SPINNING: u32 = 20_000;

#[derive(Clone, Debug)]
pub(super) enum Signal {
    Connecting(u32),
    /// With the application's id after a fresh login.
    Connected(u32, Option<ApplicationId>),
    Unreachable {
        shard: u32,
        why: String,
    },
    Stuck(u32),
    WrongShards,
    WrongVersion,
}

pub struct Signals {
    pub(super) receiver: Receiver<Signal>,
    /// One channel for all signals keeps them in order.
    pub(super) sender: Sender<Signal>,
    /// Turns of the shards' loops since the last event. Whoever sees an event resets it.
    pub(super) turns: Arc<AtomicU32>,
}

struct Watch {
    sender: Sender<Signal>,
    turns: Arc<AtomicU32>,
}

/// The layer must be part of the process's subscriber. It prints nothing.
pub fn watch<S: Subscriber + for<'a> LookupSpan<'a>>() -> (impl Layer<S>, Signals) {
    let ((sender, receiver), turns) = (channel(1024), Arc::<AtomicU32>::default());
    let wanted = |metadata: &Metadata<'_>| {
        metadata.is_event()
            && metadata.target().starts_with("serenity::gateway")
            && !metadata.target().ends_with("::ws")
    };
    (
        Watch { sender: sender.clone(), turns: Arc::clone(&turns) }.with_filter(filter_fn(wanted)),
        Signals { receiver, sender, turns },
    )
}

impl<S: Subscriber> Layer<S> for Watch {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let turn = *event.metadata().level() == Level::TRACE;
        if turn && self.turns.fetch_add(1, Relaxed) % SPINNING != SPINNING - 1 {
            return;
        }
        let mut text = String::new();
        event.record(&mut |_: &Field, value: &dyn Debug| text = format!("{value:?}"));
        let shard = text.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok()).unwrap_or(0);
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        let signal = if turn {
            Signal::Stuck(shard)
        } else if says(&["Attempting to resume", "Checked start for shard"]) {
            Signal::Connecting(shard)
        } else if says(&["Err starting shard"]) {
            Signal::Unreachable {
                shard,
                why: text.split_once(": ").map_or("", |(_, why)| why).chars().take(200).collect(),
            }
        } else if says(&["Sent invalid shard data", "Shard has too many guilds"]) {
            Signal::WrongShards
        } else if says(&["Unknown unclean close 4012"]) {
            Signal::WrongVersion
        } else {
            return;
        };
        self.sender.try_send(signal).ok();
    }
}
