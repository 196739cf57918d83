//! Balances that a manager sets from a file.
//!
//! The file's rows are stored first, in small commits, and change no balance. Confirming the file writes only the
//! server's settings. From then on, a row is applied and deleted when its wallet is next used. So the whole file takes
//! effect at once, without a long commit that would hold up other players.

use jiff::Timestamp;

use super::record::{args, record};
use super::{Batch, Db, EventId, GuildId, Result, Row, Settings, UserId};
use crate::rules::Chips;

record! {
    /// A row of a file that has not been applied to its wallet yet.
    NewBalance in "new_balances" by [file, player] {
        /// The id of the command that uploaded the file. It serves as the file's id.
        pub file: EventId,
        #[serde(rename = "user")]
        pub player: UserId,
        pub guild: GuildId,
        pub balance: Chips,
        pub manager: Option<UserId>,
        pub at: Timestamp,
    }
}

/// What a player has, as a list of every wallet shows it.
#[derive(Clone, Debug)]
pub struct Holding {
    pub player: UserId,
    pub name: Option<String>,
    pub balance: Chips,
}

impl Db<'_> {
    /// Every wallet of the server with its balance in the current season, sorted by player id.
    pub fn holdings(&mut self, settings: &Settings) -> Result<Vec<Holding>> {
        let sql = "SELECT player, name, CASE WHEN season < ?2 THEN ?3 - staked ELSE balance END
                   FROM wallets WHERE guild = ?1 ORDER BY player";
        let args = args![settings.guild, settings.current_season, settings.season_balance];
        self.rows(sql, &args, |row| Ok(Holding { player: row.get()?, name: row.get()?, balance: row.get()? }))
    }

    /// The file's row for this player, unless it has been applied.
    pub fn new_balance(&mut self, file: EventId, player: UserId) -> Result<Option<NewBalance>> {
        Ok(self.select("WHERE file = ?1 AND player = ?2", &args![file, player])?.pop())
    }

    /// Up to `limit` players whose rows of the file are yet to be applied.
    pub fn waiting_for_balance(&mut self, file: EventId, limit: usize) -> Result<Vec<UserId>> {
        self.rows(
            "SELECT player FROM new_balances WHERE file = ?1 ORDER BY player LIMIT ?2",
            &args![file, limit],
            Row::get,
        )
    }

    /// Counts the file's rows. The count is 0 unless the file was uploaded in this server after `since`.
    pub fn count_new_balances(&mut self, guild: GuildId, file: EventId, since: Timestamp) -> Result<usize> {
        let sql = "SELECT COUNT(*) FROM new_balances WHERE file = ?1 AND guild = ?2 AND at > ?3";
        Ok(self.value(sql, &args![file, guild, since])?.unwrap_or(0))
    }

    /// Whether a file has a balance below zero.
    pub fn has_new_debt(&mut self, file: EventId) -> Result<bool> {
        Ok(self.run("SELECT 1 FROM new_balances WHERE file = ?1 AND balance < 0 LIMIT 1", &args![file])? > 0)
    }

    /// The servers in which a confirmed file has rows left.
    pub fn servers_setting_balances(&mut self) -> Result<Vec<GuildId>> {
        self.rows("SELECT guild FROM settings WHERE balance_file IS NOT NULL", &[], Row::get)
    }

    /// A batch that deletes some rows of an unconfirmed file uploaded before `before`. `None` if no such file is left.
    pub fn next_expired_balances(&mut self, before: Timestamp) -> Result<Option<Batch>> {
        let sql = "SELECT file FROM new_balances WHERE at < ?1
                   AND file NOT IN (SELECT balance_file FROM settings WHERE balance_file IS NOT NULL) LIMIT 1";
        let Some(file) = self.value::<EventId>(sql, &args![before])? else { return Ok(None) };
        let mut batch = Batch::default();
        let sql = "DELETE FROM new_balances WHERE file = ?1
                   AND player IN (SELECT player FROM new_balances WHERE file = ?1 ORDER BY player LIMIT 1000)";
        batch.write(sql, args![file]);
        Ok(Some(batch))
    }
}

impl Batch {
    /// Stores a row. It changes nothing until its file is confirmed.
    pub fn add_new_balance(&mut self, row: &NewBalance) {
        self.upsert(row);
    }

    /// Deletes a row that has been applied, or that cannot be applied.
    pub fn delete_new_balance(&mut self, file: EventId, player: UserId) {
        self.write("DELETE FROM new_balances WHERE file = ?1 AND player = ?2", args![file, player]);
    }
}
