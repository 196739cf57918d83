//! `/metrics` for Prometheus, and `/healthz`.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use jiff::Timestamp;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use tracing::info;

use super::Error;
use super::bot::Bot;

type ByKind = Family<[(&'static str, &'static str); 1], Counter>;

pub(super) struct Metrics {
    registry: Registry,
    interactions: ByKind,
    errors: ByKind,
    latency: Histogram,
    open_rounds: Gauge,
    live_games: Gauge,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("blackjack");
        let (interactions, errors, open_rounds, live_games): (ByKind, ByKind, Gauge, Gauge) = Default::default();
        let latency = Histogram::new(exponential_buckets(0.0005, 2.0, 14));
        registry.register("interactions", "Interactions served", interactions.clone());
        registry.register("errors", "Faults, undelivered messages and interactions turned away", errors.clone());
        registry.register("latency_seconds", "From an interaction's arrival to its last answer", latency.clone());
        registry.register("open_rounds", "Rounds and lobbies under way, in the whole database", open_rounds.clone());
        registry.register("live_games", "Games in this process's memory", live_games.clone());
        // A counter that starts at zero shows its first rise.
        for kind in ["store", "discord", "busy", "dropped", "unreadable"] {
            errors.get_or_create(&[("kind", kind)]).inc_by(0);
        }
        Self { registry, interactions, errors, latency, open_rounds, live_games }
    }

    pub fn served(&self, kind: &'static str, took: Duration) {
        self.interactions.get_or_create(&[("kind", kind)]).inc();
        self.latency.observe(took.as_secs_f64());
    }

    pub fn error(&self, kind: &'static str) {
        self.errors.get_or_create(&[("kind", kind)]).inc();
    }
}

pub(super) async fn serve(address: SocketAddr, bot: Arc<Bot>) -> Result<(), Error> {
    let failed = |error: std::io::Error| Error::Other(format!("cannot listen on METRICS_ADDR {address}: {error}"));
    let listener = tokio::net::TcpListener::bind(address).await.map_err(failed)?;
    info!("metrics are at http://{}/metrics", listener.local_addr().map_err(failed)?);
    let routes = axum::Router::new().route("/metrics", get(metrics)).route("/healthz", get(health)).with_state(bot);
    tokio::spawn(axum::serve(listener, routes).into_future());
    Ok(())
}

async fn metrics(State(bot): State<Arc<Bot>>) -> impl IntoResponse {
    if let Ok(rounds) = bot.casino.unfinished_rounds().await {
        bot.metrics.open_rounds.set(rounds);
    }
    bot.metrics.live_games.set(bot.casino.live_games() as i64);
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &bot.metrics.registry).ok();
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
}

async fn health(State(bot): State<Arc<Bot>>) -> (StatusCode, String) {
    let (gateway, database) = (bot.online.load(Relaxed), bot.casino.mark_alive(Timestamp::now()).await.is_ok());
    let word = |up: bool| if up { "ok" } else { "down" };
    let status = if gateway && database { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    (status, format!("gateway: {}\ndatabase: {}\n", word(gateway), word(database)))
}
