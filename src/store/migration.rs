//! Storage formats, and the way from each to the next.

use super::record::args;
use super::{Db, Fault, Result};

/// A released migration is never edited.
const MIGRATIONS: [&str; 2] = [include_str!("001_first.sql"), include_str!("002_versions.sql")];

/// This version's storage format, of databases and exports alike.
pub(super) const FORMAT: usize = MIGRATIONS.len();

/// Fails on a format that a later version wrote.
pub(super) fn refuse_newer(format: usize) -> Result<()> {
    if format > FORMAT {
        return Err(Fault::Unusable(format!(
            "the data is in format {format}, from a newer blackjack-bot; this one reads up to {FORMAT}"
        )));
    }
    Ok(())
}

impl Db<'_> {
    /// The storage format, or 0 if the database has not been set up.
    pub(super) fn format(&mut self) -> Result<usize> {
        if self.run(self.0.dialect().find_meta, &[])? == 0 {
            return Ok(0);
        }
        let format = self.value("SELECT version FROM meta", &[])?.unwrap_or(0);
        refuse_newer(format)?;
        Ok(format)
    }

    /// Brings the database to this version's format, and returns the format that it found.
    pub(super) fn migrate(&mut self) -> Result<usize> {
        let found = self.format()?;
        self.run_migrations(found, FORMAT)?;
        if found == 1 {
            self.upgrade_rows_of_format_one()?;
            self.resume_round_ids()?;
        }
        Ok(found)
    }

    /// Changes the tables from one format to another. It does not fill the new columns.
    pub(super) fn run_migrations(&mut self, from: usize, to: usize) -> Result<()> {
        if from == 0 {
            let salt = hex::encode(rand::random::<[u8; 32]>());
            self.0.script("CREATE TABLE meta (version BIGINT NOT NULL, salt TEXT NOT NULL)")?;
            self.run("INSERT INTO meta VALUES (0, ?1)", &args![salt])?;
        }
        for migration in &MIGRATIONS[from..to] {
            self.0.script(&migration.replace("SERIAL_KEY", self.0.dialect().serial_key))?;
        }
        self.run("UPDATE meta SET version = ?1", &args![to])?;
        Ok(())
    }
}
