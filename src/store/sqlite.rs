use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::OpenFlags;
use rusqlite::types::ValueRef;

use super::column::Value;
use super::sql::{Connection, Fields, Scope, Visit};
use super::{Fault, Result};

/// How long to wait for another program's lock: short enough to leave time for an apology.
const LOCK_WAIT: Duration = Duration::from_millis(1500);

/// FULL syncs every commit. `secure_delete` overwrites what a player has erased.
const PRAGMAS: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;";

pub(super) struct Sqlite(rusqlite::Connection);

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self::database(error)
    }
}

impl Sqlite {
    pub fn open(path: &Path) -> Result<Self> {
        let connection = rusqlite::Connection::open_with_flags(
            path,
            OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )?;
        connection.busy_timeout(LOCK_WAIT)?;
        connection.set_prepared_statement_cache_capacity(64);
        connection.execute_batch(PRAGMAS)?;
        Ok(Self(connection))
    }

    /// Readers and the writer then never wait for each other.
    pub fn use_write_ahead_log(&mut self) -> Result<()> {
        // SQLite does not wait for this lock, which a second process may hold while both first start.
        let began = Instant::now();
        loop {
            match self.script("PRAGMA journal_mode = WAL") {
                Err(_) if began.elapsed() < LOCK_WAIT => std::thread::sleep(LOCK_WAIT / 100),
                outcome => return outcome,
            }
        }
    }
}

/// Creates an empty file that only its owner can read: it will hold the secrets of open hands.
pub(super) fn create_private(path: &Path) -> std::io::Result<std::fs::File> {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}

impl Connection for Sqlite {
    fn begin(&mut self, scope: Scope) -> Result<()> {
        self.query(if scope == Scope::Read { "BEGIN" } else { "BEGIN IMMEDIATE" }, &[], &mut |_| Ok(()))
    }

    fn script(&mut self, sql: &str) -> Result<()> {
        Ok(self.0.execute_batch(sql)?)
    }

    fn query(&mut self, sql: &str, args: &[Value], visit: Visit<'_>) -> Result<()> {
        let mut statement = self.0.prepare_cached(sql)?;
        let width = statement.column_count();
        let mut rows = statement.query(rusqlite::params_from_iter(args.iter().map(|arg| match arg {
            Value::Int(Some(int)) => ValueRef::Integer(*int),
            Value::Real(Some(real)) => ValueRef::Real(*real),
            Value::Text(Some(text)) => ValueRef::Text(text.as_bytes()),
            _ => ValueRef::Null,
        })))?;
        while let Some(row) = rows.next()? {
            let mut values = Vec::with_capacity(width);
            for place in 0..width {
                values.push(match row.get_ref(place)? {
                    ValueRef::Null => Value::Int(None),
                    ValueRef::Integer(int) => Value::Int(Some(int)),
                    ValueRef::Real(real) => Value::Real(Some(real)),
                    ValueRef::Text(text) | ValueRef::Blob(text) => {
                        Value::Text(Some(String::from_utf8_lossy(text).into()))
                    }
                });
            }
            visit(&mut Fields(values.into_iter()))?;
        }
        Ok(())
    }

    fn serial_key(&self) -> &'static str {
        "INTEGER PRIMARY KEY AUTOINCREMENT"
    }

    fn resume_ids(&mut self, _table: &str) -> Result<()> {
        // AUTOINCREMENT already counts on from the highest id ever inserted.
        Ok(())
    }

    fn has_table(&mut self, table: &str) -> Result<bool> {
        Ok(self.0.prepare("SELECT 1 FROM sqlite_master WHERE name = ?1")?.exists([table])?)
    }
}
