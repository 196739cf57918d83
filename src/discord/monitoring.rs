//! The web server for `/metrics` and `/healthz`.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use jiff::Timestamp;
use tracing::{debug, error, info};

use super::bot::Bot;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Binds the address, and serves it in the background.
pub async fn serve(address: SocketAddr, bot: Arc<Bot>) -> std::io::Result<()> {
    let listener = tokio::net::TcpListener::bind(address).await?;
    info!("metrics are at http://{}/metrics", listener.local_addr()?);
    let routes = axum::Router::new().route("/metrics", get(metrics)).route("/healthz", get(health)).with_state(bot);
    // `axum::serve` handles its connections' errors itself, and never returns.
    tokio::spawn(axum::serve(listener, routes).into_future());
    Ok(())
}

async fn metrics(State(bot): State<Arc<Bot>>) -> Result<impl IntoResponse, StatusCode> {
    match bot.casino.unfinished_rounds().await {
        Ok(rounds) => {
            bot.metrics.open_rounds.set(rounds);
        }
        Err(fault) => debug!("open rounds could not be counted: {fault}"),
    }
    bot.metrics.live_games.set(bot.casino.live_games() as i64);
    bot.metrics.unsent.set(bot.tasks.len() as i64);
    match bot.metrics.encode() {
        Ok(text) => Ok(([(header::CONTENT_TYPE, OPEN_METRICS)], text)),
        Err(error) => {
            error!("the metrics could not be written: {error}");
            Err(StatusCode::INTERNAL_SERVER_ERROR)
        }
    }
}

async fn health(State(bot): State<Arc<Bot>>) -> (StatusCode, String) {
    let gateway = bot.shards.all_online();
    let is_registered = bot.is_registered.load(Relaxed);
    let written = bot.casino.mark_alive(Timestamp::now()).await;
    let database = written.inspect_err(|error| debug!("the health check could not write: {error}")).is_ok();
    let word = |is_up: bool| if is_up { "ok" } else { "down" };
    let status = if gateway && database && is_registered { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    let commands = if is_registered { "" } else { "commands: not registered\n" };
    (status, format!("gateway: {}\ndatabase: {}\n{commands}", word(gateway), word(database)))
}
