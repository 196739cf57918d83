//! Storage formats, and the way from each to the next.

use super::format_two::Leftovers;
use crate::store::sql::record::args;
use crate::store::{Db, Fault, Result, SqlRow};

/// A released migration is never edited.
const MIGRATIONS: [&str; 3] =
    [include_str!("../001_first.sql"), include_str!("../002_versions.sql"), include_str!("../003_resets.sql")];

/// This version's storage format, of databases and exports alike.
pub(in crate::store) const FORMAT: usize = MIGRATIONS.len();

/// Fails on a format that a later version wrote.
pub(in crate::store) fn refuse_newer(format: usize) -> Result<()> {
    if format > FORMAT {
        return Err(Fault::Unusable(format!(
            "the data is in format {format}, from a newer blackjack-bot; this one reads up to {FORMAT}"
        )));
    }
    Ok(())
}

impl Db<'_> {
    /// The storage format, or 0 if the database has not been set up.
    pub(in crate::store) fn format(&mut self) -> Result<usize> {
        if self.run(self.0.dialect().find_meta, &[])? == 0 {
            return Ok(0);
        }
        let format = self.value("SELECT version FROM meta", &[])?.unwrap_or(0);
        refuse_newer(format)?;
        Ok(format)
    }

    /// Brings the database to this version's format, and returns the format that it found.
    pub(in crate::store) fn migrate(&mut self) -> Result<usize> {
        let found = self.format()?;
        let leftovers = if found == 2 { Leftovers::read(self)? } else { Leftovers::default() };
        self.run_migrations(found, FORMAT)?;
        self.upgrade_rows(found, leftovers)?;
        if found == 1 {
            self.resume_round_ids()?;
        }
        Ok(found)
    }

    /// Brings rows up to date that were written in this format, and now stand in the present tables.
    pub(in crate::store) fn upgrade_rows(&mut self, format: usize, leftovers: Leftovers) -> Result<()> {
        if format == 1 {
            self.upgrade_rows_of_format_one()?;
        }
        if format == 1 || format == 2 {
            self.upgrade_rows_of_format_two(leftovers)?;
        }
        Ok(())
    }

    /// Fills this empty SQLite database with the rows of one in an older format, as they are.
    pub(in crate::store) fn copy_from(&mut self, original: &mut Db<'_>, format: usize) -> Result<()> {
        self.run_migrations(0, format)?;
        self.set_salt(original.salt()?)?;
        let tables =
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN ('meta', 'events', 'sqlite_sequence')";
        for table in self.rows(tables, &[], SqlRow::get::<String>)? {
            original.0.query(&format!("SELECT * FROM {table}"), &[], &mut |row| {
                let parameters = vec!["?"; row.values().len()].join(", ");
                self.run(&format!("INSERT INTO {table} VALUES ({parameters})"), row.values())?;
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Changes the tables from one format to another. It does not fill the new columns.
    fn run_migrations(&mut self, from: usize, to: usize) -> Result<()> {
        if from == 0 {
            let salt = const_hex::encode(rand::random::<[u8; 32]>());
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
