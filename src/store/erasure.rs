//! Erasing a player: the one exception to a ledger that only grows.

use jiff::Timestamp;

use super::record::args;
use super::{Batch, Db, Erased, GuildId, Result, UserId};

/// An SQL condition: the seat is the player's, in one server. Only finished seats have a number, and an index.
const IS_THEIRS: &str = "player = ?1 AND guild = ?2 AND number IS NOT NULL";
const IS_SHARED: &str = "EXISTS (SELECT 1 FROM shared_tables WHERE shared_tables.round = seats.round)";

/// The rows of all servers that name the player. A file of balances that awaits its confirmation keeps their row, as
/// the manager has been shown it.
const ERASE_MENTIONS: [&str; 6] = [
    "DELETE FROM mistakes WHERE player = ?1",
    "DELETE FROM standings WHERE player = ?1",
    "UPDATE ledger SET other = NULL WHERE other = ?1",
    "UPDATE log SET actor = NULL, actor_name = NULL WHERE actor = ?1",
    "UPDATE log SET target = NULL, detail = NULL WHERE target = ?1",
    "UPDATE new_balances SET manager = NULL WHERE manager = ?1",
];

impl Db<'_> {
    /// Erases the player in every server. They must be in no round and at no table.
    pub fn erase_player(&mut self, player: UserId, now: Timestamp) -> Result<()> {
        let salt = self.salt()?;
        let wallets = self.wallets_of(player)?;
        let mut batch = Batch::default();
        for wallet in &wallets {
            batch.upsert(&Erased::of(wallet, &salt, now));
        }
        self.apply_alone(&batch)?;
        self.run("DELETE FROM wallets WHERE player = ?1", &args![player])?;
        let guilds: Vec<GuildId> = wallets.iter().map(|wallet| wallet.guild).collect();
        self.erase_records(player, &guilds)
    }

    /// Erases all but the wallets. A solo hand is deleted. A shared round stays for the others, without this one's id.
    pub(super) fn erase_records(&mut self, player: UserId, guilds: &[GuildId]) -> Result<()> {
        let in_each_server = [
            format!("DELETE FROM rounds WHERE id IN (SELECT round FROM seats WHERE {IS_THEIRS} AND NOT {IS_SHARED})"),
            format!("DELETE FROM seats WHERE {IS_THEIRS} AND NOT {IS_SHARED}"),
            format!("UPDATE rounds SET version = version + 1 WHERE id IN (SELECT round FROM seats WHERE {IS_THEIRS})"),
            format!("UPDATE seats SET player = NULL, number = NULL, running = NULL WHERE {IS_THEIRS}"),
            "DELETE FROM ledger WHERE player = ?1 AND guild = ?2".into(),
        ];
        for guild in guilds {
            for sql in &in_each_server {
                self.run(sql, &args![player, *guild])?;
            }
        }
        for sql in ERASE_MENTIONS {
            self.run(sql, &args![player])?;
        }
        Ok(())
    }
}
