//! Settings, from the environment or else from `.env` in the working folder.

use std::collections::HashMap;
use std::io::{ErrorKind, Write};
use std::net::ToSocketAddrs;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::Failure;
use super::files::{Draft, cannot_read};
use crate::discord::Config;
use crate::input::text;
use crate::store::Database;

pub(super) const TOKEN: &str = "DISCORD_TOKEN";
pub(super) const FILE: &str = ".env";
const NO_TOKEN: &str = "there is no DISCORD_TOKEN. Get one at https://discord.com/developers/applications (New Application, Bot, \
Reset Token) and put it in .env as DISCORD_TOKEN=...\nTo play without one, run: blackjack-bot play";

/// A longer link would not leave room in `/help`.
const MAX_LINK_LENGTH: usize = 1_000;

/// Names under which other bots keep their token.
const OTHER_TOKEN_NAMES: [&str; 3] = ["TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN"];

/// The settings of `.env`, by their names in upper case.
pub(super) struct Environment(HashMap<String, String>);

impl Environment {
    /// Reads `.env`, if there is one.
    pub fn load() -> Result<Self, Failure> {
        let text = text::decode(&read_file()?).replace("\r\n", "\n").replace('\r', "\n");
        let mut settings = HashMap::new();
        for entry in dotenvy::from_read_iter(text.as_bytes()) {
            let (name, value) = entry.map_err(|error| bad_line(&text, &error))?;
            if !value.trim().is_empty() {
                settings.insert(name.to_ascii_uppercase(), value);
            }
        }
        Ok(Self(settings))
    }

    /// A setting from the environment, or else from `.env`. An empty value counts as none.
    pub fn get(&self, name: &str) -> Option<String> {
        let values = [std::env::var(name).ok(), self.0.get(name).cloned()];
        values.into_iter().flatten().map(|value| unquoted(&value).to_owned()).find(|value| !value.is_empty())
    }

    /// The database that `DATABASE_URL` names, by default a file in the working folder.
    pub fn database(&self) -> Result<Database, Failure> {
        let database: Database = self.get("DATABASE_URL").as_deref().unwrap_or("sqlite:blackjack.db").parse()?;
        database.require_sessions()?;
        Ok(database)
    }

    /// Whether the token is set in the environment, where `.env` cannot change it.
    pub fn fixes_token() -> bool {
        std::env::var(TOKEN).is_ok_and(|token| !unquoted(&token).is_empty())
    }

    /// All that the bot needs to reach Discord with this token.
    pub fn discord(&self, token: &str) -> Result<Config, Failure> {
        Ok(Config {
            token: unquoted(token).trim_start_matches("Bot ").into(),
            on_connected: Box::new(|_| {}),
            api: self.optional("DISCORD_API_URL", "http://127.0.0.1:3000", read_origin)?,
            shards: self.optional("SHARDS", "0-3/8, for shards 0 to 3 of 8", |shards| shards.parse().ok())?,
            metrics: self
                .optional("METRICS_ADDR", "127.0.0.1:9100", |address| address.to_socket_addrs().ok()?.next())?,
            contact: self.optional("CONTACT_URL", "https://example.com/blackjack", read_link)?,
        })
    }

    /// Parses a setting that may be absent. If `read` rejects its value, the error shows `example`.
    fn optional<T>(&self, name: &str, example: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Failure> {
        let Some(value) = self.get(name) else { return Ok(None) };
        read(&value).map(Some).ok_or_else(|| Failure::Unusable(format!("{name} must look like {example}")))
    }

    /// Whether there is a file that was probably meant to be `.env`.
    pub fn is_misnamed() -> bool {
        Path::new(".env.txt").exists()
    }

    /// Says how to get a token, and where one may have been put by mistake.
    pub fn no_token(&self) -> Failure {
        let mut lines = vec![NO_TOKEN.to_owned()];
        if Self::is_misnamed() {
            lines.push("There is a file .env.txt here, as Notepad may name it: rename it to .env".into());
        }
        if let Some(name) = OTHER_TOKEN_NAMES.into_iter().find(|name| self.get(name).is_some()) {
            lines.push(format!("There is a setting {name}: if that is the bot's token, rename it to DISCORD_TOKEN"));
        }
        Failure::Unusable(lines.join("\n"))
    }
}

/// The bytes of `.env`. There are none if it is missing.
fn read_file() -> Result<Vec<u8>, Failure> {
    match std::fs::read(FILE) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        read => read.map_err(|error| cannot_read(Path::new(FILE), &error)),
    }
}

/// Whether `.env` can be written.
pub(super) fn can_save() -> bool {
    Draft::of(Path::new(FILE)).is_ok()
}

/// Puts the token in `.env`, in place of any that is there, and returns the file's path. The other lines are kept.
pub(super) fn save_token(token: &str) -> Result<PathBuf, Failure> {
    let mut bytes = read_file()?;
    // UTF-16 cannot be edited line by line. Other bytes stay as they are, as a comment may be in any encoding.
    if Encoding::for_bom(&bytes).is_some() {
        bytes = text::decode(&bytes).into_owned().into_bytes();
    }
    let sets_token = |line: &[u8]| {
        let line = String::from_utf8_lossy(line);
        line.split_once('=')
            .is_some_and(|(name, _)| name.trim().trim_start_matches("export ").eq_ignore_ascii_case(TOKEN))
    };
    let ends_line = |byte: &u8| b"\r\n".contains(byte);
    let lines = bytes.split_inclusive(ends_line);
    let mut kept: Vec<u8> = lines.filter(|line| !sets_token(line)).flatten().copied().collect();
    if kept.last().is_some_and(|byte| !ends_line(byte)) {
        kept.push(b'\n');
    }
    kept.extend(format!("{TOKEN}={token}\n").bytes());

    let mut draft = Draft::of(Path::new(FILE))?;
    draft.file.write_all(&kept)?;
    draft.put_in_place()?;
    Ok(std::path::absolute(FILE)?)
}

/// Strips the quotes around a value, which `docker run --env-file` leaves in place.
fn unquoted(value: &str) -> &str {
    let value = value.trim();
    let inside = ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote));
    inside.unwrap_or(value).trim()
}

fn read_origin(url: &str) -> Option<reqwest::Url> {
    read_link(url.trim_end_matches('/').trim_end_matches("/api/v10"))
}

fn read_link(url: &str) -> Option<reqwest::Url> {
    let link: reqwest::Url = url.parse().ok()?;
    (["http", "https"].contains(&link.scheme()) && link.as_str().len() <= MAX_LINK_LENGTH).then_some(link)
}

/// Reports a bad line by its number only. The parser's own message quotes the line, which may hold the token.
fn bad_line(text: &str, error: &dotenvy::Error) -> Failure {
    let mut which = String::from("a line");
    if let dotenvy::Error::LineParse(quoted, _) = error
        && let Some(quoted) = quoted.lines().next()
        && let Some(index) = text.lines().position(|line| line.contains(quoted.trim()))
    {
        which = format!("line {}", index + 1);
    }
    let advice = "start a comment with #, and put a value with spaces or \\ in 'single quotes'";
    Failure::Unusable(format!("{which} of .env is not NAME=value; {advice}"))
}
