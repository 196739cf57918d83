//! Daily copies of an SQLite database, beside it. PostgreSQL has its own tools.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use crate::store::database::MAINTENANCE_LOCK_WAIT;
use crate::store::drivers::sqlite::{Sqlite, create_private};
use crate::store::sql::record::args;
use crate::store::{Connection, Database, Db, Fault, Result};

const SNAPSHOTS_KEPT: usize = 7;

impl Database {
    /// Writes the day's snapshot, and returns its path. `None` if it exists already, or on PostgreSQL.
    pub fn write_snapshot(&self, day: Date) -> Result<Option<PathBuf>> {
        let Self::Sqlite(path) = self else { return Ok(None) };
        let target = snapshot_path(path, day);
        if target.exists() {
            return Ok(None);
        }
        // The copy gets its final name only when it is complete, so that a crash leaves no partial snapshot.
        let partial = snapshot_path(path, "partial");
        let file = create_private(&partial)?;
        file.set_len(0)?;
        if let Err(fault) = copy_and_mark(path, &partial) {
            fs::remove_file(&partial)?;
            return Err(fault);
        }
        file.sync_all()?;
        fs::rename(&partial, &target)?;
        for old in snapshots(path)?.iter().rev().skip(SNAPSHOTS_KEPT) {
            fs::remove_file(old)?;
        }
        Ok(Some(target))
    }

    /// Fails if the database is missing or empty although a snapshot shows that there was one.
    pub fn refuse_if_emptied(&self) -> Result<()> {
        let Self::Sqlite(path) = self else { return Ok(()) };
        let Some(newest) = snapshots(path)?.pop() else { return Ok(()) };
        let is_empty = |database: &Self| database.read_consistently(|db| db.is_empty());
        let salt = |database: &Self| database.read_consistently(|db| db.salt());
        let snapshot = Self::Sqlite(newest.clone());
        // A database that has the snapshot's salt is the same one, whose records have been erased.
        if self.format()? > 0 && (!is_empty(self)? || is_empty(&snapshot)? || salt(self)? == salt(&snapshot)?) {
            return Ok(());
        }
        Err(Fault::Unusable(format!(
            "{self} is missing or empty, but {} is beside it. To restore the chips, remove the database's -wal and -shm \
             files if they are there, and copy that snapshot over it. To start afresh, move the snapshots away",
            newest.display()
        )))
    }

    /// Whether this database is a restored snapshot. The mark that shows it is removed in `db`'s transaction.
    pub fn take_snapshot_mark(&self, db: &mut Db<'_>) -> Result<bool> {
        let Self::Sqlite(_) = self else { return Ok(false) };
        let marked = db.value("PRAGMA user_version", &[])? == Some(true);
        if marked {
            db.0.script("PRAGMA user_version = 0")?;
        }
        Ok(marked)
    }
}

/// Copies the database, and sets the copy's `user_version` to 1 to mark it as a snapshot.
fn copy_and_mark(database: &Path, copy: &Path) -> Result<()> {
    let mut original = Sqlite::open(database, MAINTENANCE_LOCK_WAIT)?;
    Db(&mut original).run("VACUUM INTO ?1", &args![copy.to_string_lossy().into_owned()])?;
    Sqlite::open(copy, MAINTENANCE_LOCK_WAIT)?.script("PRAGMA user_version = 1")
}

/// The path of a snapshot, as in `blackjack.db.2027-01-02.snapshot`.
fn snapshot_path(database: &Path, tag: impl Display) -> PathBuf {
    database.with_added_extension(format!("{tag}.snapshot"))
}

/// The database's snapshots, the oldest first.
fn snapshots(database: &Path) -> Result<Vec<PathBuf>> {
    let Some(folder) = database.parent().filter(|folder| folder.is_dir()) else { return Ok(Vec::new()) };
    let day_of = |file: &Path| file.with_extension("").extension()?.to_str()?.parse::<Date>().ok();
    let mut snapshots = Vec::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.path();
        if day_of(&file).is_some_and(|day| snapshot_path(database, day) == file) {
            snapshots.push(file);
        }
    }
    snapshots.sort();
    Ok(snapshots)
}
