//! Which database to use, and the blocking work on it outside of play: setting up, inspecting and maintenance.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use sqlx::postgres::PgConnectOptions;

use super::drivers::postgres::Postgres;
use super::drivers::sqlite::{Sqlite, create_private};
use super::formats::migration::FORMAT;
use super::sql::connection::in_transaction;
use super::{Connection, Db, Fault, Result};

/// How long a start, an import or an export waits for a lock. Another process may be migrating.
pub(super) const MAINTENANCE_LOCK_WAIT: Duration = Duration::from_secs(120);

/// What `DATABASE_URL` names. It has no `Debug`, and its `Display` leaves out the password.
#[derive(Clone)]
pub enum Database {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl FromStr for Database {
    type Err = Fault;

    fn from_str(url: &str) -> Result<Self> {
        let unusable = |why: &str| Fault::Unusable(format!("DATABASE_URL {why}"));
        let (scheme, rest) = url.split_once(':').unwrap_or_default();
        match scheme.to_ascii_lowercase().as_str() {
            "sqlite" => {
                let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
                let path = path.strip_prefix("//").unwrap_or(path);
                if path == ":memory:" || query.contains("mode=memory") {
                    return Err(unusable("must name a file: chips kept in memory would be lost"));
                }
                std::path::absolute(path).map(Self::Sqlite).map_err(|_| unusable("names no file"))
            }
            "postgres" | "postgresql" => {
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
            Self::Postgres(options) => {
                let name = options.get_database().unwrap_or_default();
                write!(f, "postgres://{}:{}/{name}", options.get_host(), options.get_port())
            }
        }
    }
}

impl Database {
    /// Whether this canonical path is the database's file, one that SQLite keeps beside it, or a snapshot.
    pub fn is_kept_in(&self, file: &Path) -> bool {
        let Self::Sqlite(path) = self else { return false };
        let Ok(path) = std::fs::canonicalize(path) else { return false };
        let ending = file.as_os_str().as_encoded_bytes().strip_prefix(path.as_os_str().as_encoded_bytes());
        ending.is_some_and(|ending| {
            matches!(ending, b"" | b"-wal" | b"-shm" | b"-journal") || ending.ends_with(b".snapshot")
        })
    }

    /// Refuses a pooler in transaction mode, behind which prepared statements and settings would go astray.
    pub fn require_sessions(&self) -> Result<()> {
        match self {
            Self::Postgres(options) if !Postgres::keeps_sessions(options)? => Err(Fault::Unusable(format!(
                "DATABASE_URL leads to a pooler in transaction mode ({self}), which the bot cannot use. Connect directly \
                 or in session mode: on Supabase use port 5432 and not 6543, on Neon take -pooler out of the host's \
                 name, and in PgBouncer set pool_mode = session"
            ))),
            _ => Ok(()),
        }
    }

    /// Creates the database, or migrates it to this version's format. Returns whether it is new.
    pub fn prepare(&self) -> Result<bool> {
        if let Self::Sqlite(path) = self
            && !path.exists()
        {
            create_private(path).map_err(|error| Fault::Unusable(format!("cannot create {self}: {error}")))?;
        }
        let mut found = self.format()?;
        if found < FORMAT {
            found = self.maintain(|db| db.migrate())?;
        }
        if let Self::Sqlite(path) = self {
            Sqlite::open(path, MAINTENANCE_LOCK_WAIT)?.use_write_ahead_log(MAINTENANCE_LOCK_WAIT)?;
        }
        Ok(found == 0)
    }

    /// Reads one unchanging state of a database that must exist already, and writes nothing to it.
    ///
    /// A database in an older format may have an older bot running on it. So it is copied, and the copy is migrated.
    pub fn inspect<T>(&self, work: impl FnOnce(&mut Db<'_>) -> Result<T>) -> Result<T> {
        self.refuse_if_emptied()?;
        match self.format()? {
            0 => Err(Fault::Unusable(format!("there is no database at {self}; check DATABASE_URL"))),
            FORMAT => self.read_consistently(work),
            older => {
                let mut copy = Sqlite::temporary()?;
                in_transaction(&mut copy, "BEGIN", |copy| {
                    self.read_consistently(|original| copy.copy_from(original, older))?;
                    copy.migrate()?;
                    work(copy)
                })
            }
        }
    }

    /// Runs one write transaction on a connection of its own. No other such transaction runs meanwhile.
    pub fn maintain<T>(&self, work: impl FnOnce(&mut Db<'_>) -> Result<T>) -> Result<T> {
        let mut connection = self.connect(MAINTENANCE_LOCK_WAIT)?;
        let begin = connection.dialect().begin_maintenance;
        in_transaction(&mut *connection, begin, work)
    }

    /// The storage format, or 0 if there is no database yet.
    pub(super) fn format(&self) -> Result<usize> {
        match self {
            Self::Sqlite(path) if !path.exists() => Ok(0),
            _ => self.read_consistently(|db| db.format()),
        }
    }

    /// Reads one unchanging state, on a connection of its own.
    pub(super) fn read_consistently<T>(&self, work: impl FnOnce(&mut Db<'_>) -> Result<T>) -> Result<T> {
        let mut connection = self.connect(MAINTENANCE_LOCK_WAIT)?;
        let begin = connection.dialect().begin_snapshot;
        in_transaction(&mut *connection, begin, work)
    }

    /// Opens a connection. `lock_wait` is how long a statement waits for a lock that someone else holds.
    pub(super) fn connect(&self, lock_wait: Duration) -> Result<Box<dyn Connection>> {
        Ok(match self {
            Self::Sqlite(path) => Box::new(Sqlite::open(path, lock_wait)?),
            Self::Postgres(options) => Box::new(Postgres::connect(options, lock_wait)?),
        })
    }
}
