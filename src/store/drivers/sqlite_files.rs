//! The files of an SQLite database, for as long as the bot runs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::sqlite::Sqlite;
use crate::store::{Connection, Db, Fault, Result};

/// How long emptying the write-ahead log waits for readers. Moves wait meanwhile.
const CHECKPOINT_WAIT: Duration = Duration::from_millis(20);

/// The database and its write-ahead log.
///
/// Unix lets an open file be deleted, and SQLite would go on writing to it. So the files are looked up before each use.
pub(in crate::store) struct SqliteFiles {
    /// While this connection is open, SQLite keeps the same log file.
    keeper: Sqlite,
    identities: Vec<(PathBuf, Option<u64>)>,
}

impl SqliteFiles {
    /// Opens the files, and notes which ones they are.
    pub fn open(path: &Path, lock_wait: Duration) -> Result<Self> {
        let mut keeper = Sqlite::open(path, lock_wait)?;
        // The first read opens the log.
        let find_meta = keeper.dialect().find_meta;
        Db(&mut keeper).run(find_meta, &[])?;
        keeper.set_lock_wait(CHECKPOINT_WAIT)?;
        // SQLite follows symbolic links, and puts the log beside the real file.
        let mut log = std::fs::canonicalize(path)?.into_os_string();
        log.push("-wal");
        let identities = [path.to_owned(), log.into()].map(|file| (file.clone(), identity(&file)));
        Ok(Self { keeper, identities: identities.into() })
    }

    /// A check that the files are still those that were opened.
    pub fn file_check(&self) -> impl Fn() -> Result<()> + Send + Sync + use<> {
        let identities = self.identities.clone();
        move || match identities.iter().find(|(file, opened)| identity(file) != *opened) {
            None => Ok(()),
            Some((file, _)) => Err(Fault::Unusable(format!(
                "{} was deleted or replaced while the bot ran, so nothing more is stored; stop the bot and restore it",
                file.display()
            ))),
        }
    }

    /// Moves all of the log into the database, and truncates the log. Returns `false` if a reader prevented that.
    pub fn truncate_wal(&mut self) -> Result<bool> {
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
