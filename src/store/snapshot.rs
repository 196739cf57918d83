//! Daily copies of an SQLite database, beside it.

use std::fs;
use std::path::PathBuf;

use jiff::civil::Date;

use super::sql::{Connection, args};
use super::sqlite::{Sqlite, create_private};
use super::{Database, Result, Scope};

const KEPT: usize = 7;

impl Database {
    /// If the database is a restored snapshot, which its `user_version` marks, gives every player a new secret.
    pub fn renew_if_restored(&self) -> Result<bool> {
        let Self::Sqlite(_) = self else { return Ok(false) };
        self.transact(Scope::Offline, |tx| {
            let restored = tx.value("PRAGMA user_version", &[])? == Some(true);
            if restored {
                tx.renew_secrets()?;
                tx.run("PRAGMA user_version = 0", &[])?;
            }
            Ok(restored)
        })
    }

    /// Writes the day's snapshot unless it is there, and returns its path. PostgreSQL has its own tools.
    pub fn snapshot(&self, day: Date) -> Result<Option<PathBuf>> {
        let Self::Sqlite(path) = self else { return Ok(None) };
        let beside = |tag: &dyn std::fmt::Display| path.with_added_extension(format!("{tag}.snapshot"));
        let (target, partial) = (beside(&day), beside(&"partial"));
        if target.exists() {
            return Ok(None);
        }
        // Under another name first, so that a crash leaves no half copy among the good ones.
        let file = create_private(&partial)?;
        file.set_len(0)?;
        let copied = Sqlite::open(path)?
            .query("VACUUM INTO ?1", &args![partial.to_string_lossy().into_owned()], &mut |_| Ok(()))
            .and_then(|()| Sqlite::open(&partial)?.script("PRAGMA user_version = 1"));
        if let Err(fault) = copied {
            fs::remove_file(&partial)?;
            return Err(fault);
        }
        file.sync_all()?;
        fs::rename(&partial, &target)?;

        let files = fs::read_dir(target.parent().unwrap_or(path))?.flatten().map(|entry| entry.path());
        let day_of = |file: &PathBuf| file.with_extension("").extension()?.to_str()?.parse::<Date>().ok();
        let mut snapshots: Vec<PathBuf> =
            files.filter(|file| day_of(file).is_some_and(|day| beside(&day) == *file)).collect();
        snapshots.sort();
        snapshots.iter().rev().skip(KEPT).try_for_each(fs::remove_file)?;
        Ok(Some(target))
    }
}
