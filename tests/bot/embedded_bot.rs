//! The bot inside a test's own runtime, where the test can move its clock on instead of waiting for a timeout.

use std::cell::RefCell;
use std::io::Write;
use std::sync::{Arc, Once};
use std::time::Duration;

use blackjack_bot::casino::{Casino, backup};
use blackjack_bot::discord::{self, Config};
use blackjack_bot::store::Store;
use jiff::Timestamp;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::running_bot::RunningBot;
use crate::standin::{Conditions, Discord, TOKEN, TestDatabase, get_page, until};

thread_local! {
    /// A test's runtime has one thread, so what is logged on it is that test's.
    static LOG: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

struct ThreadLog;

impl Write for ThreadLog {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        LOG.with_borrow_mut(|log| log.write(bytes))
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Moves the clock of this runtime on. Afterwards it runs at its usual speed.
pub async fn skip(time: Duration) {
    tokio::time::pause();
    tokio::time::advance(time).await;
    tokio::time::resume();
}

/// Waits with the clock running fifty times as fast.
pub async fn skip_until(what: &str, mut done: impl AsyncFnMut() -> bool) {
    until(what, async || {
        let is_done = done().await;
        if !is_done {
            skip(Duration::from_millis(250)).await;
        }
        is_done
    })
    .await;
}

pub struct EmbeddedBot {
    /// It has no process.
    bot: RunningBot,
    stop: oneshot::Sender<()>,
    running: JoinHandle<Result<(), discord::Error>>,
}

impl EmbeddedBot {
    /// Returns once it has registered its commands.
    pub async fn open() -> Self {
        let bot = Self::launch(Discord::start().await, None).await;
        bot.wait_until_up().await;
        bot
    }

    pub async fn launch(discord: Discord, shards: Option<&str>) -> Self {
        static START_LOG: Once = Once::new();
        START_LOG.call_once(|| {
            let filter = Targets::new().with_target("blackjack_bot", tracing::Level::INFO);
            tracing_subscriber::fmt().with_writer(|| ThreadLog).finish().with(filter).init();
        });
        LOG.take();
        discord.set_conditions(Conditions::PERFECT, 0);

        let database = TestDatabase::sqlite().await;
        backup::open(&database.parsed(), Timestamp::now()).unwrap();
        let casino = Arc::new(Casino::new(Store::start(&database.parsed()).unwrap(), rand::make_rng()));
        let config = Config {
            contact: None,
            on_connected: Box::new(|_| {}),
            token: TOKEN.into(),
            api: Some(discord.url.parse().unwrap()),
            shards: shards.map(|shards| shards.parse().unwrap()),
            metrics: Some(([127, 0, 0, 1], 0).into()),
        };
        let (stop, stopped) = oneshot::channel();
        let running = tokio::spawn(discord::run(config, casino, async { stopped.await.unwrap_or(()) }));
        Self { bot: RunningBot { process: None, discord, database }, stop, running }
    }

    pub async fn wait_until_up(&self) {
        until("the bot is up", async || self.log().contains("the commands are registered")).await;
    }

    pub fn log(&self) -> String {
        LOG.with_borrow(|log| String::from_utf8_lossy(log).into())
    }

    pub async fn health(&self) -> String {
        get_page(&self.log(), "healthz").await
    }

    /// Fails if any of its tasks or threads goes on running.
    pub async fn stop(self) {
        self.stop.send(()).unwrap();
        self.running.await.unwrap().unwrap();
        LOG.with_borrow(|log| assert!(!String::from_utf8_lossy(log).contains("unsent")));
    }
}

impl std::ops::Deref for EmbeddedBot {
    type Target = RunningBot;

    fn deref(&self) -> &RunningBot {
        &self.bot
    }
}
