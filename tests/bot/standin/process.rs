//! The real binary, in a folder and on a database of its own.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

#[cfg(unix)]
use nix::sys::signal::{Signal, kill};
#[cfg(unix)]
use nix::unistd::Pid;
use serde_json::Value;
use sqlx::{AssertSqlSafe, Connection};
use tempfile::TempDir;

use super::{Discord, TOKEN, next_id, until};

pub const fn binary() -> &'static str {
    env!("CARGO_BIN_EXE_blackjack-bot")
}

pub struct TestDatabase {
    pub folder: TempDir,
    pub url: String,
}

impl TestDatabase {
    pub async fn sqlite() -> Self {
        Self::sqlite_in(env!("CARGO_TARGET_TMPDIR"))
    }

    pub fn sqlite_in(parent: &str) -> Self {
        let folder = TempDir::new_in(parent).unwrap();
        Self { url: format!("sqlite:{}", folder.path().join("blackjack.db").display()), folder }
    }

    /// A new database on the server that `TEST_POSTGRES_URL` names, without a database.
    pub async fn postgres() -> Self {
        let server = std::env::var("TEST_POSTGRES_URL").expect("TEST_POSTGRES_URL is not set");
        let mut database = Self { url: format!("{server}/postgres"), ..Self::sqlite().await };
        let name = format!("blackjack_{:x}", rand::random::<u64>());
        database.sql(&format!("CREATE DATABASE {name}")).await;
        database.url = format!("{server}/{name}");
        database
    }

    /// A new database of the same kind.
    pub async fn another(&self) -> Self {
        if self.url.starts_with("sqlite") { Self::sqlite().await } else { Self::postgres().await }
    }

    pub fn parsed(&self) -> blackjack_bot::store::Database {
        self.url.parse().unwrap()
    }

    /// Behind the bot's back.
    pub async fn sql(&self, sql: &str) {
        self.try_sql(sql).await.unwrap();
    }

    pub async fn try_sql(&self, sql: &str) -> Result<(), String> {
        if let Some(path) = self.url.strip_prefix("sqlite:") {
            return rusqlite::Connection::open(path).unwrap().execute_batch(sql).map_err(|error| error.to_string());
        }
        let mut connection = sqlx::PgConnection::connect(&self.url).await.unwrap();
        let outcome = sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await;
        connection.close().await.unwrap();
        outcome.map(drop).map_err(|error| error.to_string())
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("DATABASE_URL", &self.url).current_dir(self.folder.path());
        // Windows opens no socket without this.
        command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
        command
    }

    pub fn cli(&self, args: &[&str], input: &[u8]) -> Output {
        let mut child = self
            .command(binary())
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        })
    }

    pub fn export(&self) -> String {
        let export = self.cli(&["export"], b"");
        assert!(export.status.success(), "{export:?}");
        String::from_utf8(export.stdout).unwrap()
    }

    /// The export's rows of one type.
    pub fn rows(&self, kind: &str) -> Vec<Value> {
        let export = self.export();
        let rows = export.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        rows.filter(|row| row["type"] == kind).collect()
    }

    #[track_caller]
    pub fn audit(&self) {
        let audit = self.cli(&["audit"], b"");
        assert!(audit.status.success(), "{audit:?}");
    }
}

pub struct Process {
    pub child: Child,
    log: PathBuf,
}

impl Process {
    pub fn spawn(discord: &Discord, database: &TestDatabase, mut command: Command) -> Self {
        let log = database.folder.path().join(format!("{}.log", next_id()));
        let given: Vec<_> = command.get_envs().map(|(name, _)| name.to_owned()).collect();
        let usual =
            [("DISCORD_TOKEN", TOKEN), ("DISCORD_API_URL", &discord.url), ("METRICS_ADDR", "127.0.0.1:0")].into_iter();
        command.envs(usual.filter(|(name, _)| !given.iter().any(|given| given == name)));
        Self { child: command.stderr(std::fs::File::create(&log).unwrap()).spawn().unwrap(), log }
    }

    pub fn launch(discord: &Discord, database: &TestDatabase, settings: &[(&str, &str)]) -> Self {
        let mut command = database.command(binary());
        command.envs(settings.iter().copied());
        Self::spawn(discord, database, command)
    }

    /// Returns once it has registered its commands.
    pub async fn start(discord: &Discord, database: &TestDatabase, settings: &[(&str, &str)]) -> Self {
        let mut bot = Self::launch(discord, database, settings);
        until("the bot is up", async || {
            assert!(bot.child.try_wait().unwrap().is_none(), "{}", bot.log());
            bot.log().contains("the commands are registered")
        })
        .await;
        bot
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    pub async fn get(&self, page: &str) -> String {
        get_page(&self.log(), page).await
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.child.id() as i32), signal).unwrap();
    }

    /// Asks it to stop, and returns its exit status.
    #[cfg(unix)]
    pub async fn stop(&mut self) -> Option<i32> {
        self.signal(Signal::SIGTERM);
        self.exit().await
    }

    pub async fn exit(&mut self) -> Option<i32> {
        until("the bot exits", async || self.child.try_wait().unwrap().is_some()).await;
        self.child.wait().unwrap().code()
    }
}

/// The status and text of a page of the web server that a bot's log names.
pub async fn get_page(log: &str, page: &str) -> String {
    let url = log.split_whitespace().find_map(|word| word.strip_suffix("/metrics")).unwrap();
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let response = client.get(format!("{url}/{page}")).send().await.unwrap();
    format!("{} {}", response.status().as_u16(), response.text().await.unwrap())
}

/// `kill -9`.
impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
        if std::thread::panicking() {
            eprintln!("{}", std::fs::read_to_string(&self.log).unwrap_or_default());
        }
    }
}
