//! The one row that describes the database itself.

use std::ops::Range;

use jiff::Timestamp;

use crate::store::sql::record::args;
use crate::store::{Batch, Db, Fault, Result};

impl Db<'_> {
    /// The random text that goes into the hash of each erased player's id.
    pub fn salt(&mut self) -> Result<String> {
        self.value("SELECT salt FROM meta", &[])?.ok_or_else(missing_row)
    }

    /// Sets the salt. A database that takes over another's rows needs its salt too, or the hashes would not match.
    pub(in crate::store) fn set_salt(&mut self, salt: String) -> Result<()> {
        self.run("UPDATE meta SET salt = ?1", &args![salt])?;
        Ok(())
    }

    /// When a bot last ran on this database.
    pub fn alive_at(&mut self) -> Result<Option<Timestamp>> {
        self.value("SELECT alive_at FROM meta", &[])?.ok_or_else(missing_row)
    }

    /// The first round id that no process has reserved.
    pub fn next_round_id(&mut self) -> Result<u64> {
        let next: i64 = self.value("SELECT next_round FROM meta", &[])?.ok_or_else(missing_row)?;
        Ok(next.cast_unsigned())
    }

    /// Makes new round ids start above every stored one. A round that was called off is only in the ledger, and
    /// a lobby that closed is only named by the round before it.
    pub(in crate::store) fn resume_round_ids(&mut self) -> Result<()> {
        // SQLite sorts text above every number, so `round < 9e18` keeps a damaged value from being the highest.
        let sql = "UPDATE meta SET next_round = 1 + (
                       SELECT COALESCE(MAX(id), 0) FROM (
                           SELECT MAX(id) AS id FROM rounds
                           UNION ALL SELECT MAX(next_round) FROM rounds WHERE next_round < 9e18
                           UNION ALL SELECT MAX(round) FROM ledger WHERE round < 9e18
                       ) AS highest
                   )";
        self.run(sql, &[])?;
        Ok(())
    }

    /// Whether the database holds no records of servers or players.
    pub(in crate::store) fn is_empty(&mut self) -> Result<bool> {
        for table in ["settings", "wallets", "rounds", "ledger", "log", "new_balances", "erased"] {
            if self.run(&format!("SELECT 1 FROM {table} LIMIT 1"), &[])? > 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Batch {
    /// Records that a bot is running on the database.
    pub fn mark_alive(&mut self, now: Timestamp) {
        self.write("UPDATE meta SET alive_at = ?1", args![now]);
    }

    /// Takes these round ids for one process, provided that they are the next free ones.
    pub fn reserve_round_ids(&mut self, ids: &Range<u64>) {
        let args = args![ids.start.cast_signed(), ids.end.cast_signed()];
        self.guarded_write("UPDATE meta SET next_round = ?2 WHERE next_round = ?1", args);
    }
}

fn missing_row() -> Fault {
    Fault::Damaged("meta: its row is missing".into())
}
