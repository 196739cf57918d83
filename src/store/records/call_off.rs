//! Calling off many rounds at once, before balances are reset or erased.

use jiff::Timestamp;

use crate::store::sql::record::args;
use crate::store::{Db, EventId, GuildId, Result, RoundId, SqlRow, StoredRound, UserId};

impl Db<'_> {
    /// The server's rounds that have chips on them. A lobby has none yet.
    pub fn staked_rounds(&mut self, guild: GuildId) -> Result<Vec<RoundId>> {
        self.rows("SELECT DISTINCT round FROM wallets WHERE guild = ?1 AND staked > 0", &args![guild], SqlRow::get)
    }

    /// The rounds on which a player of this file of balances has chips.
    pub fn staked_rounds_of_file(&mut self, guild: GuildId, file: EventId) -> Result<Vec<RoundId>> {
        let sql = "SELECT DISTINCT round FROM wallets WHERE guild = ?1 AND staked > 0
                   AND EXISTS (SELECT 1 FROM new_balances WHERE file = ?2 AND new_balances.player = wallets.player)";
        self.rows(sql, &args![guild, file], SqlRow::get)
    }

    /// Returns every stake on these rounds, and deletes them. Gives those that could be read, as they were.
    pub fn call_off(&mut self, rounds: &[RoundId], now: Timestamp) -> Result<Vec<StoredRound>> {
        if rounds.is_empty() {
            return Ok(Vec::new());
        }
        // There may be thousands, which is more than a statement can have parameters.
        let ids = rounds.iter().map(RoundId::to_string).collect::<Vec<_>>().join(", ");
        let unfinished = format!("SELECT id FROM rounds WHERE id IN ({ids}) AND stage <> 'done'");
        let mut called_off = Vec::new();
        self.stream_rounds(&format!("WHERE rounds.id IN ({unfinished})"), &[], |round| {
            called_off.extend(round.ok());
            Ok(())
        })?;

        let refunds = format!(
            "INSERT INTO ledger (guild, player, kind, amount, balance, round, at, season)
             SELECT guild, player, 'refund', staked, balance + staked, round, ?1, season FROM wallets
             WHERE staked > 0 AND round IN ({ids})"
        );
        self.run(&refunds, &args![now])?;
        self.0.script(&format!(
            "UPDATE wallets SET balance = balance + staked, winnings = winnings + staked, staked = 0, round = NULL,
                 version = version + 1 WHERE round IN ({ids});
             DELETE FROM seats WHERE round IN ({unfinished});
             DELETE FROM shared_tables WHERE round IN ({unfinished});
             DELETE FROM rounds WHERE id IN ({unfinished})"
        ))?;
        Ok(called_off)
    }

    /// Whether the player had their stake on this round returned.
    pub fn was_refunded(&mut self, guild: GuildId, player: UserId, round: RoundId) -> Result<bool> {
        let sql = "SELECT 1 FROM ledger WHERE player = ?1 AND guild = ?2 AND round = ?3 AND kind = 'refund'";
        Ok(self.run(sql, &args![player, guild, round])? > 0)
    }
}
