//! Erasing a player or a server: the one exception to a ledger that only grows.

use jiff::Timestamp;

use crate::store::sql::record::args;
use crate::store::{Batch, Db, Erased, GuildId, Result, UserId};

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

/// The tables whose every row belongs to one server.
const SERVER_TABLES: [&str; 11] = [
    "settings",
    "wallets",
    "ledger",
    "rounds",
    "seats",
    "shared_tables",
    "standings",
    "log",
    "new_balances",
    "mistakes",
    "erased",
];

/// Whose records an operator has been asked to erase.
#[derive(Clone, Copy, Debug)]
pub enum Owner {
    User(UserId),
    Server(GuildId),
}

/// How much is stored of a user or a server.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub wallets: usize,
    pub hands: usize,
    pub ledger_entries: usize,
    pub log_entries: usize,
}

impl Db<'_> {
    /// What an erasure would take.
    pub fn extent(&mut self, owner: Owner) -> Result<Extent> {
        let (is_theirs, is_in_log, id) = match owner {
            Owner::User(player) => ("player = ?1", "actor = ?1 OR target = ?1", args![player]),
            Owner::Server(guild) => ("guild = ?1", "guild = ?1", args![guild]),
        };
        let mut count = |sql: String| self.value(&sql, &id).map(Option::unwrap_or_default);
        Ok(Extent {
            wallets: count(format!("SELECT COUNT(*) FROM wallets WHERE {is_theirs}"))?,
            hands: count(format!("SELECT COUNT(DISTINCT round) FROM seats WHERE {is_theirs}"))?,
            ledger_entries: count(format!("SELECT COUNT(*) FROM ledger WHERE {is_theirs}"))?,
            log_entries: count(format!("SELECT COUNT(*) FROM log WHERE {is_in_log}"))?,
        })
    }

    /// Deletes every row of the server, and keeps nothing.
    pub fn erase_server(&mut self, guild: GuildId) -> Result<()> {
        for table in SERVER_TABLES {
            self.run(&format!("DELETE FROM {table} WHERE guild = ?1"), &args![guild])?;
        }
        Ok(())
    }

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
    pub(in crate::store) fn erase_records(&mut self, player: UserId, guilds: &[GuildId]) -> Result<()> {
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
        // The last round of a contest keeps its members, only so that its podium can be shown again.
        let forget_podiums = "UPDATE shared_tables SET members = '[]' WHERE deadline IS NULL AND members LIKE ?1";
        self.run(forget_podiums, &args![format!("%\"{player}\"%")])?;
        Ok(())
    }
}
