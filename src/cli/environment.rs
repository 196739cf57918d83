//! Settings, from the environment or else from `.env` in the working folder.

use std::collections::HashMap;
use std::io::ErrorKind;

use super::Failure;
use crate::analysis::text;
use crate::discord::Config;
use crate::store::Database;

const NO_TOKEN: &str = "there is no DISCORD_TOKEN. Get one at https://discord.com/developers/applications (New Application, Bot, \
Reset Token) and put it in .env as DISCORD_TOKEN=...\nTo play without one, run: blackjack-bot play";

pub(super) struct Environment(HashMap<String, String>);

impl Environment {
    pub fn load() -> Result<Self, Failure> {
        let bytes = match std::fs::read(".env") {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(Failure::Unusable(format!("cannot read .env: {error}")));
            }
            read => read.unwrap_or_default(),
        };
        let text = text::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        let mut settings = HashMap::new();
        for entry in dotenvy::from_read_iter(text.as_bytes()) {
            // The parser's own message quotes the line, which may hold the token.
            let (name, value) = entry.map_err(|error| {
                let quoted = if let dotenvy::Error::LineParse(quoted, _) = &error { quoted.lines().next() } else { None };
                let line = quoted.and_then(|quoted| text.lines().position(|line| line.contains(quoted.trim())));
                let place = line.map_or("a line".into(), |line| format!("line {}", line + 1));
                Failure::Unusable(format!("{place} of .env is not NAME=value; start a comment with #, and put a value with spaces or \\ in 'single quotes'"))
            })?;
            if !value.trim().is_empty() {
                settings.insert(name.to_ascii_uppercase(), value);
            }
        }
        Ok(Self(settings))
    }

    /// An empty value counts as none.
    pub fn get(&self, name: &str) -> Option<String> {
        let value = std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        value.as_ref().or(self.0.get(name)).map(|value| value.trim().into())
    }

    pub fn database(&self) -> Result<Database, Failure> {
        Ok(self.get("DATABASE_URL").as_deref().unwrap_or("sqlite:blackjack.db").parse()?)
    }

    pub fn discord(&self) -> Result<Config, Failure> {
        let token = self.get("DISCORD_TOKEN").ok_or(Failure::Unusable(NO_TOKEN.into()))?;
        let web = |url: &str| {
            url.trim_end_matches('/')
                .trim_end_matches("/api/v10")
                .parse()
                .ok()
                .filter(|url: &reqwest::Url| url.scheme().starts_with("http"))
        };
        let address = |address: &str| std::net::ToSocketAddrs::to_socket_addrs(address).ok()?.next();
        Ok(Config {
            token: token.trim_start_matches("Bot ").into(),
            api: self.optional("DISCORD_API_URL", "http://127.0.0.1:3000", web)?,
            shards: self.optional("SHARDS", "0-3/8, for shards 0 to 3 of 8", |shards| shards.parse().ok())?,
            metrics: self.optional("METRICS_ADDR", "127.0.0.1:9100", address)?,
        })
    }

    fn optional<T>(&self, name: &str, example: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Failure> {
        self.get(name)
            .map(|value| read(&value).ok_or_else(|| Failure::Unusable(format!("{name} must look like {example}"))))
            .transpose()
    }
}
