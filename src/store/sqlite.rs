//! The connection to SQLite.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::types::ValueRef;
use rusqlite::{ErrorCode, OpenFlags};

use super::{Batch, CommitError, Connection, Db, Dialect, Fault, Result, Row, Value, Visit};

/// `FULL` syncs every commit. `secure_delete` overwrites what a player has erased.
const PRAGMAS: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;";
/// How long emptying the write-ahead log waits for readers. Moves wait meanwhile.
const CHECKPOINT_WAIT: Duration = Duration::from_millis(20);

static DIALECT: Dialect = Dialect {
    begin_snapshot: "BEGIN",
    begin_maintenance: "BEGIN IMMEDIATE",
    serial_key: "INTEGER PRIMARY KEY AUTOINCREMENT",
    find_meta: "SELECT 1 FROM sqlite_master WHERE name = 'meta'",
    random_secret: "lower(hex(randomblob(32)))",
    // AUTOINCREMENT already counts on from the highest id ever inserted.
    after_import: "",
};

pub(super) struct Sqlite(rusqlite::Connection);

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

    /// Runs one batch inside the open transaction. The inner error is the batch's own; the outer ends the transaction.
    fn apply_or_undo(&mut self, batch: &Batch) -> Result<Result<(), CommitError>> {
        let mut db = Db(self);
        db.run("SAVEPOINT batch", &[])?;
        let outcome = db.apply(batch);
        if let Err(error) = &outcome {
            // After a full disk or an I/O error SQLite has rolled everything back, and that error is the cause.
            let cause = |fault: Fault| if let CommitError::NotStored(cause) = error { cause.clone() } else { fault };
            db.run("ROLLBACK TO batch", &[]).map_err(cause)?;
        }
        db.run("RELEASE batch", &[])?;
        Ok(outcome)
    }

    /// Stores the batches in one transaction, so that they share its sync. The error holds for all of them.
    fn commit_together(&mut self, batches: &[&Batch]) -> Result<Vec<Result<(), CommitError>>, CommitError> {
        // A savepoint keeps a copy of each page that changes. Past 64 KB, those would go to a temporary file.
        self.script("PRAGMA temp_store = MEMORY")?;
        Db(self).run("BEGIN IMMEDIATE", &[])?;
        let outcomes = batches.iter().map(|batch| self.apply_or_undo(batch)).collect::<Result<Vec<_>>>()?;
        match self.0.prepare_cached("COMMIT").and_then(|mut commit| commit.execute([])) {
            Ok(_) => Ok(outcomes),
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DiskFull) => Err(Fault::from(error).into()),
            // If only the sync failed, the commit is in the log, and the next start would find it.
            Err(error) => Err(CommitError::Unknown(error.into())),
        }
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
            visit(&mut Row::new(values.collect::<rusqlite::Result<_>>()?))?;
            count += 1;
        }
        Ok(count)
    }

    fn commit(&mut self, batches: &[&Batch]) -> Vec<Result<(), CommitError>> {
        self.commit_together(batches).unwrap_or_else(|error| vec![Err(error); batches.len()])
    }

    /// A file is never silent.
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
pub(super) fn create_private(path: &Path) -> std::io::Result<std::fs::File> {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}

/// The database and its write-ahead log, for as long as the bot runs.
///
/// Unix lets an open file be deleted, and SQLite would go on writing to it. So the files are looked up before each use.
pub(super) struct SqliteFiles {
    /// While this connection is open, SQLite keeps the same log file.
    keeper: Sqlite,
    identities: Vec<(PathBuf, Option<u64>)>,
}

impl SqliteFiles {
    pub fn open(path: &Path, lock_wait: Duration) -> Result<Self> {
        let mut keeper = Sqlite::open(path, lock_wait)?;
        // The first read opens the log.
        Db(&mut keeper).run(DIALECT.find_meta, &[])?;
        keeper.0.busy_timeout(CHECKPOINT_WAIT)?;
        // SQLite follows symbolic links, and puts the log beside the real file.
        let mut log = std::fs::canonicalize(path)?.into_os_string();
        log.push("-wal");
        let identities = [path.to_owned(), log.into()].map(|file| (file.clone(), identity(&file)));
        Ok(Self { keeper, identities: identities.into() })
    }

    /// A check that the files are still those that were opened.
    pub fn watcher(&self) -> impl Fn() -> Result<()> + Send + Sync + use<> {
        let identities = self.identities.clone();
        move || match identities.iter().find(|(file, opened)| identity(file) != *opened) {
            None => Ok(()),
            Some((file, _)) => Err(Fault::Unusable(format!(
                "{} was deleted or replaced while the bot ran, so nothing more is stored; stop the bot and restore it",
                file.display()
            ))),
        }
    }

    /// Moves all of the log into the database, and cuts it to nothing. Returns whether the readers let it.
    pub fn empty_log(&mut self) -> Result<bool> {
        let blocked: Option<bool> = Db(&mut self.keeper).value("PRAGMA wal_checkpoint(TRUNCATE)", &[])?;
        Ok(blocked == Some(false))
    }
}

/// What tells this file from another at the same path. `None` if there is no file.
fn identity(path: &Path) -> Option<u64> {
    let metadata = std::fs::metadata(path).ok()?;
    #[cfg(unix)]
    return Some(std::os::unix::fs::MetadataExt::ino(&metadata));
    // Windows does not let an open database be deleted.
    #[cfg(not(unix))]
    return Some(metadata.is_file().into());
}
