//! What the bot counts, for Prometheus.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use strum::{IntoStaticStr, VariantArray};

/// The label of an interaction that was served.
#[derive(Clone, Copy, Debug, IntoStaticStr, PartialEq, Eq)]
#[strum(serialize_all = "lowercase")]
pub enum InteractionKind {
    Command,
    Button,
    Autocomplete,
}

/// The label of something that went wrong.
#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ErrorKind {
    Store,
    Discord,
    Busy,
    Dropped,
    Unreadable,
}

/// A counter for each value of the label `kind`.
type ByKind = Family<[(&'static str, &'static str); 1], Counter>;

/// Every metric of this process.
pub struct Metrics {
    registry: Registry,
    interactions: ByKind,
    errors: ByKind,
    latency: Histogram,
    pub open_rounds: Gauge,
    pub live_games: Gauge,
    pub unsent: Gauge,
}

impl Metrics {
    /// Registers every metric, at zero.
    pub fn new() -> Self {
        let interactions = ByKind::default();
        let errors = ByKind::default();
        let latency = Histogram::new(exponential_buckets(0.0005, 2.0, 14));
        let open_rounds = Gauge::default();
        let live_games = Gauge::default();
        let unsent = Gauge::default();

        let mut registry = Registry::with_prefix("blackjack");
        registry.register("interactions", "Interactions served", interactions.clone());
        registry.register("errors", "Faults, undelivered messages and interactions turned away", errors.clone());
        registry.register("latency_seconds", "From an interaction's arrival to its last answer", latency.clone());
        registry.register("open_rounds", "Rounds and lobbies under way, in the whole database", open_rounds.clone());
        registry.register("live_games", "Games in this process's memory", live_games.clone());
        registry.register("unsent", "Answers and edits that are under way", unsent.clone());
        // Prometheus sees a counter's first rise only if it has seen the counter at zero.
        for &kind in ErrorKind::VARIANTS {
            errors.get_or_create(&[("kind", kind.into())]).inc_by(0);
        }
        Self { registry, interactions, errors, latency, open_rounds, live_games, unsent }
    }

    /// Counts an interaction, and how long its answer took.
    pub fn count_served(&self, kind: InteractionKind, took: Duration) {
        self.interactions.get_or_create(&[("kind", kind.into())]).inc();
        self.latency.observe(took.as_secs_f64());
    }

    /// Counts one error.
    pub fn count_error(&self, kind: ErrorKind) {
        self.errors.get_or_create(&[("kind", kind.into())]).inc();
    }

    /// Every metric, in the OpenMetrics format.
    pub fn encode(&self) -> Result<String, std::fmt::Error> {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)?;
        Ok(text)
    }
}
