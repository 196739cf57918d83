//! The connection to SQLite.

use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::types::ValueRef;
use rusqlite::{ErrorCode, OpenFlags};

use crate::store::fault::CommitResult;
use crate::store::{Batch, CommitError, Connection, Db, Dialect, Fault, Result, SqlRow, Value, Visit};

/// `FULL` syncs every commit. `secure_delete` overwrites what a player has erased.
const PRAGMAS: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;";

static DIALECT: Dialect = Dialect {
    begin_snapshot: "BEGIN",
    begin_maintenance: "BEGIN IMMEDIATE",
    // A large change has its own connection. With the usual 2 MB, it would write the same index pages many times.
    begin_exclusive: "PRAGMA cache_size = -24000; BEGIN IMMEDIATE",
    serial_key: "INTEGER PRIMARY KEY AUTOINCREMENT",
    find_meta: "SELECT 1 FROM sqlite_master WHERE name = 'meta'",
    random_secret: "lower(hex(randomblob(32)))",
    // AUTOINCREMENT already counts on from the highest id ever inserted.
    resume_entry_ids: "",
};

/// One connection.
pub(in crate::store) struct Sqlite(rusqlite::Connection);

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self::database(error)
    }
}

impl Sqlite {
    /// Opens a file that exists. `lock_wait` is how long a write waits for another program's lock.
    pub fn open(path: &Path, lock_wait: Duration) -> Result<Self> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = rusqlite::Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(lock_wait)?;
        connection.set_prepared_statement_cache_capacity(64);
        connection.execute_batch(PRAGMAS)?;
        Ok(Self(connection))
    }

    /// Changes how long a write waits for another program's lock.
    pub fn set_lock_wait(&mut self, lock_wait: Duration) -> Result<()> {
        Ok(self.0.busy_timeout(lock_wait)?)
    }

    /// A private database in a temporary file, which is gone when the connection is.
    pub fn temporary() -> Result<Self> {
        Ok(Self(rusqlite::Connection::open("")?))
    }

    /// With a write-ahead log, readers and the writer never wait for each other.
    pub fn use_write_ahead_log(&mut self, lock_wait: Duration) -> Result<()> {
        // SQLite does not wait for this lock, which a second process may hold while both first start.
        let began = Instant::now();
        loop {
            match self.script("PRAGMA journal_mode = WAL") {
                Err(_) if began.elapsed() < lock_wait => std::thread::sleep(Duration::from_millis(10)),
                outcome => return outcome,
            }
        }
    }

    /// Stores the batches in one transaction, so that they share its sync. The outer error holds for all of them.
    fn commit_together(&mut self, batches: &[&Batch]) -> Result<Vec<CommitResult>, CommitError> {
        // A savepoint copies each page that changes. By default, copies past 64 KB would go to a temporary file.
        self.script("PRAGMA temp_store = MEMORY")?;
        let mut db = Db(self);
        db.run("BEGIN IMMEDIATE", &[])?;
        let mut outcomes = Vec::new();
        for batch in batches {
            db.run("SAVEPOINT batch", &[])?;
            let outcome = db.apply(batch);
            if let Err(error) = &outcome {
                undo_batch(&mut db, error)?;
            }
            db.run("RELEASE batch", &[])?;
            outcomes.push(outcome);
        }
        match self.0.prepare_cached("COMMIT").and_then(|mut commit| commit.execute([])) {
            Ok(_) => Ok(outcomes),
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DiskFull) => Err(Fault::from(error).into()),
            // If only the sync failed, the commit is in the log, and the next start would find it.
            Err(error) => Err(CommitError::Unknown(error.into())),
        }
    }
}

/// Rolls back the batch that has failed with this error. If that fails too, the whole transaction is lost.
fn undo_batch(db: &mut Db<'_>, error: &CommitError) -> Result<()> {
    match (db.run("ROLLBACK TO batch", &[]), error) {
        (Ok(_), _) => Ok(()),
        // After a full disk or an I/O error SQLite has rolled everything back, and that error is the cause.
        (Err(_), CommitError::NotStored(cause)) => Err(cause.clone()),
        (Err(fault), _) => Err(fault),
    }
}

impl Connection for Sqlite {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn script(&mut self, sql: &str) -> Result<()> {
        Ok(self.0.execute_batch(sql)?)
    }

    fn query(&mut self, sql: &str, args: &[Value], visit: Visit<'_>) -> Result<u64> {
        let mut statement = self.0.prepare_cached(sql)?;
        let parameters = rusqlite::params_from_iter(args.iter().map(to_sqlite));
        let width = statement.column_count();
        if width == 0 {
            return Ok(statement.execute(parameters)? as u64);
        }
        let mut rows = statement.query(parameters)?;
        let mut count = 0;
        while let Some(row) = rows.next()? {
            let values = (0..width).map(|index| row.get_ref(index).map(from_sqlite));
            visit(&mut SqlRow::new(values.collect::<rusqlite::Result<_>>()?))?;
            count += 1;
        }
        Ok(count)
    }

    fn commit(&mut self, batches: &[&Batch]) -> Vec<CommitResult> {
        self.commit_together(batches).unwrap_or_else(|error| vec![Err(error); batches.len()])
    }

    /// Does nothing, as SQLite has no server to wait for.
    fn limit_silence(&mut self, _limit: Duration) {}
}

fn to_sqlite(value: &Value) -> ValueRef<'_> {
    match value {
        Value::Int(Some(int)) => ValueRef::Integer(*int),
        Value::Real(Some(real)) => ValueRef::Real(*real),
        Value::Text(Some(text)) => ValueRef::Text(text.as_bytes()),
        Value::Int(None) | Value::Real(None) | Value::Text(None) => ValueRef::Null,
    }
}

fn from_sqlite(value: ValueRef<'_>) -> Value {
    match value {
        ValueRef::Null => Value::Int(None),
        ValueRef::Integer(int) => Value::Int(Some(int)),
        ValueRef::Real(real) => Value::Real(Some(real)),
        ValueRef::Text(text) | ValueRef::Blob(text) => Value::Text(Some(String::from_utf8_lossy(text).into())),
    }
}

/// Creates an empty file that only its owner can read: it will hold the secrets of open hands.
pub(in crate::store) fn create_private(path: &Path) -> std::io::Result<std::fs::File> {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}
