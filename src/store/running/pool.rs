//! Connections that are kept open between uses.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::heartbeat::LastHeartbeat;
use crate::store::{Connection, Database, Db, Fault, Result};

/// How long a write waits for someone else's lock. A new season in a very large server holds one for three seconds.
pub(in crate::store) const LOCK_WAIT: Duration = Duration::from_secs(6);
/// Firewalls forget idle connections without telling either end, though seldom within a minute.
const MAX_IDLE: Duration = Duration::from_secs(50);
/// How long a reused connection waits for an answer. After that, it was probably dropped while it was idle.
const REUSED_SILENCE: Duration = Duration::from_secs(2);
/// How long a new connection waits for an answer. It has just worked, so silence only means a slow server.
const NEW_SILENCE: Duration = Duration::from_secs(30);

/// Puts something between the store and each connection. Tests use it to make a database slow or faulty.
pub type Wrap = Arc<dyn Fn(Box<dyn Connection>) -> Box<dyn Connection> + Send + Sync>;

/// Runs before each use of a connection. It fails if an SQLite file has been deleted or replaced.
pub(in crate::store) type FileCheck = Arc<dyn Fn() -> Result<()> + Send + Sync>;

/// Connections to one database. A caller takes a connection, and puts it back if its use went well.
pub(in crate::store) struct Pool {
    database: Database,
    wrap: Wrap,
    check_files: FileCheck,
    heartbeat: Arc<LastHeartbeat>,
    /// The most recently used connection is last. `None` once the pool is closed.
    idle: Mutex<Option<Vec<Idle>>>,
}

struct Idle {
    connection: Box<dyn Connection>,
    since: Instant,
}

impl Pool {
    /// An empty pool. It connects only when a connection is asked for.
    pub fn new(database: Database, wrap: Wrap, check_files: FileCheck, heartbeat: Arc<LastHeartbeat>) -> Self {
        Self { database, wrap, check_files, heartbeat, idle: Mutex::new(Some(Vec::new())) }
    }

    /// An idle connection, if there is one that has not been idle for too long.
    pub fn reuse(&self) -> Result<Option<Box<dyn Connection>>> {
        (self.check_files)()?;
        let mut idle = self.idle();
        let idle = idle.as_mut().ok_or_else(|| Fault::Unusable("the bot is stopping".into()))?;
        idle.retain(|idle| idle.since.elapsed() < MAX_IDLE);
        let Some(Idle { mut connection, .. }) = idle.pop() else { return Ok(None) };
        connection.limit_silence(REUSED_SILENCE);
        Ok(Some(connection))
    }

    /// An idle connection, or else a new one.
    pub fn reuse_or_connect(&self) -> Result<Box<dyn Connection>> {
        match self.reuse()? {
            Some(connection) => Ok(connection),
            None => self.connect(),
        }
    }

    /// A new connection. It fails if the database has been replaced by an old copy.
    pub fn connect(&self) -> Result<Box<dyn Connection>> {
        (self.check_files)()?;
        let mut connection = (self.wrap)(self.database.connect(LOCK_WAIT)?);
        connection.limit_silence(NEW_SILENCE);
        self.heartbeat.check(&mut Db(&mut *connection))?;
        Ok(connection)
    }

    /// Keeps a connection for reuse. After a failure, drop the connection instead: that is the surest rollback.
    pub fn put_back(&self, connection: Box<dyn Connection>) {
        if let Some(idle) = self.idle().as_mut() {
            idle.push(Idle { connection, since: Instant::now() });
        }
    }

    /// Drops the idle connections. Whatever broke one of them has likely broken the others.
    pub fn clear(&self) {
        if let Some(idle) = self.idle().as_mut() {
            idle.clear();
        }
    }

    /// Drops the idle connections, and refuses every later use.
    pub fn close(&self) {
        self.idle().take();
    }

    fn idle(&self) -> MutexGuard<'_, Option<Vec<Idle>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
