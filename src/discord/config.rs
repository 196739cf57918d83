//! What the bot is started with, and why it may have to stop.

use std::net::SocketAddr;

use reqwest::Url;

use super::shards::Shards;

/// How to reach Discord. It has no `Debug`, which would print the token.
pub struct Config {
    pub token: String,
    /// A REST proxy's origin.
    pub api: Option<Url>,
    /// The shards to serve. `None` serves all, and Discord says how many there are.
    pub shards: Option<Shards>,
    /// Where to serve `/metrics` and `/healthz`.
    pub metrics: Option<SocketAddr>,
    /// The operator's page for problems, with the privacy policy.
    pub contact: Option<Url>,
    /// Is called with the invite link, once the bot has first connected.
    pub on_connected: Box<dyn Fn(&str) + Send + Sync>,
}

/// An error that stops the bot, because no retry can fix it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Discord rejected DISCORD_TOKEN; reset the token under Bot at https://discord.com/developers/applications")]
    Token,
    #[error("{0}")]
    Other(String),
}
