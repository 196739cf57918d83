//! Where the records are, and bringing that place to this version's format.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use sqlx::postgres::PgConnectOptions;

use super::postgres::Postgres;
use super::sql::{Connection, args, commit};
use super::sqlite::{Sqlite, create_private};
use super::{Fault, Result, Scope, Tx};

const MIGRATIONS: [&str; 1] = [include_str!("001_first.sql")];
/// The storage format, of databases and exports alike.
pub(super) const VERSION: usize = MIGRATIONS.len();
/// An export or an audit may wait long for its first row.
const OFFLINE_SILENCE: Duration = Duration::from_secs(24 * 3600);

/// It has no `Debug`, and its `Display` leaves out the password.
#[derive(Clone)]
pub enum Database {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl FromStr for Database {
    type Err = Fault;

    fn from_str(url: &str) -> Result<Self> {
        let unusable = |why: &str| Fault::Unusable(format!("DATABASE_URL {why}"));
        match url.split_once(':').map(|(scheme, rest)| (scheme.to_ascii_lowercase(), rest)) {
            Some((scheme, rest)) if scheme == "sqlite" => {
                let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
                let path = path.strip_prefix("//").unwrap_or(path);
                if path == ":memory:" || query.contains("mode=memory") {
                    return Err(unusable("must name a file: chips kept in memory would be lost"));
                }
                std::path::absolute(path).map(Self::Sqlite).map_err(|_| unusable("names no file"))
            }
            Some((scheme, _)) if scheme == "postgres" || scheme == "postgresql" => {
                // The parser's own message may quote the password.
                let options = url.parse().map_err(|_| unusable("is not a valid PostgreSQL URL"))?;
                Ok(Self::Postgres(Box::new(options)))
            }
            _ => Err(unusable("must begin with sqlite: or postgres:, as in sqlite:blackjack.db")),
        }
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(to) => {
                write!(f, "postgres://{}:{}/{}", to.get_host(), to.get_port(), to.get_database().unwrap_or_default())
            }
        }
    }
}

impl Database {
    /// Creates or migrates the database. Returns whether it is new.
    pub fn prepare(&self) -> Result<bool> {
        if let Self::Sqlite(path) = self
            && !path.exists()
        {
            create_private(path).map_err(|error| Fault::Unusable(format!("cannot create {self}: {error}")))?;
        }
        let mut found = self.transact(Scope::Read, version)?;
        if found < VERSION {
            found = self.transact(Scope::Offline, migrate)?;
        }
        if let Self::Sqlite(path) = self {
            Sqlite::open(path)?.use_write_ahead_log()?;
        }
        Ok(found == 0)
    }

    /// Reads one snapshot of a database that must exist already.
    pub fn inspect<T>(&self, work: impl FnOnce(&mut Tx<'_>) -> Result<T>) -> Result<T> {
        let absent = matches!(self, Self::Sqlite(path) if !path.exists());
        if absent || self.transact(Scope::Read, version)? == 0 {
            return Err(Fault::Unusable(format!("there is no database at {self}; check DATABASE_URL")));
        }
        self.prepare()?;
        self.transact(Scope::Read, work)
    }

    /// One transaction on a connection of its own. It blocks.
    pub fn transact<T>(&self, scope: Scope, work: impl FnOnce(&mut Tx<'_>) -> Result<T>) -> Result<T> {
        let mut connection = self.connect(OFFLINE_SILENCE)?;
        connection.begin(scope)?;
        commit(&mut *connection, work)
    }

    pub(super) fn connect(&self, silence: Duration) -> Result<Box<dyn Connection>> {
        Ok(match self {
            Self::Sqlite(path) => Box::new(Sqlite::open(path)?),
            Self::Postgres(options) => Box::new(Postgres::connect(options, silence)?),
        })
    }
}

pub(super) fn refuse_newer(found: usize) -> Result<usize> {
    if found <= VERSION {
        return Ok(found);
    }
    Err(Fault::Unusable(format!(
        "the data is in format {found}, from a newer blackjack-bot; this one reads up to {VERSION}"
    )))
}

fn version(tx: &mut Tx<'_>) -> Result<usize> {
    if !tx.0.has_table("meta")? {
        return Ok(0);
    }
    refuse_newer(tx.value("SELECT version FROM meta", &[])?.unwrap_or(0))
}

/// Returns the version that it found.
fn migrate(tx: &mut Tx<'_>) -> Result<usize> {
    let found = version(tx)?;
    if found == 0 {
        tx.0.script("CREATE TABLE meta (version BIGINT NOT NULL, salt TEXT NOT NULL)")?;
        tx.run("INSERT INTO meta VALUES (0, ?1)", &args![hex::encode(rand::random::<[u8; 32]>())])?;
    }
    for migration in &MIGRATIONS[found..] {
        tx.0.script(&migration.replace("SERIAL_KEY", tx.0.serial_key()))?;
    }
    tx.run("UPDATE meta SET version = ?1", &args![VERSION])?;
    Ok(found)
}
