//! Erasing a player: the one exception to an append-only ledger.

use jiff::Timestamp;
use sha2::{Digest, Sha256};

use super::sql::args;
use super::{Erased, GuildId, Result, Tx, UserId};

const ERASE: [&str; 6] = [
    "DELETE FROM rounds WHERE id IN (SELECT round FROM seats WHERE player = ?1 AND number IS NOT NULL)
     AND NOT EXISTS (SELECT 1 FROM shared_tables WHERE shared_tables.round = rounds.id)",
    "DELETE FROM seats WHERE player = ?1 AND number IS NOT NULL
     AND NOT EXISTS (SELECT 1 FROM shared_tables WHERE shared_tables.round = seats.round)",
    "UPDATE seats SET player = NULL, number = NULL, running = NULL WHERE player = ?1 AND number IS NOT NULL",
    "DELETE FROM ledger WHERE player = ?1",
    "UPDATE ledger SET other = NULL WHERE other = ?1",
    "DELETE FROM wallets WHERE player = ?1",
];

impl Tx<'_> {
    /// In every server. Seats at shared tables and the other side of gifts stay, without the player.
    pub fn erase(&mut self, player: UserId) -> Result<()> {
        ERASE.into_iter().try_for_each(|sql| self.run(sql, &args![player]))
    }

    /// The key under which an erased wallet's balance is kept.
    pub fn erased_hash(&mut self, guild: GuildId, player: UserId) -> Result<String> {
        Ok(hex::encode(Sha256::digest(format!("{}:{guild}:{player}", self.salt()?))))
    }

    pub fn erased(&mut self, hash: &str) -> Result<Option<Erased>> {
        Ok(self.select("WHERE hash = ?1", &args![hash.to_owned()])?.pop())
    }

    pub fn save_erased(&mut self, erased: &Erased) -> Result<()> {
        self.upsert(erased)
    }

    pub fn drop_erased(&mut self, before: Timestamp) -> Result<()> {
        self.run("DELETE FROM erased WHERE at < ?1", &args![before])
    }

    pub(super) fn salt(&mut self) -> Result<String> {
        Ok(self.value("SELECT salt FROM meta", &[])?.unwrap_or_default())
    }
}
