//! The audit's queries.

use super::seasons::Standing;
use crate::rules::Chips;
use crate::store::sql::record::Record;
use crate::store::{
    Db, Entry, Erased, Fault, GuildId, LogEntry, Mistake, NewBalance, Result, RoundId, Settings, UserId, Wallet,
};

/// A wallet whose balance is not the sum of its entries.
pub struct Unbalanced {
    pub guild: GuildId,
    pub player: UserId,
    pub balance: Chips,
    pub ledger_sum: Chips,
}

/// A wallet that is in a round, with its stake according to the wallet and according to the ledger.
pub struct HeldStake {
    pub round: RoundId,
    pub guild: GuildId,
    pub player: UserId,
    pub by_wallet: Chips,
    pub by_ledger: Chips,
}

impl Db<'_> {
    /// Names each row that cannot be read, other than the rows of rounds.
    pub fn damaged_rows(&mut self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        self.find_damaged::<Settings>(&mut names)?;
        self.find_damaged::<Wallet>(&mut names)?;
        self.find_damaged::<Entry>(&mut names)?;
        self.find_damaged::<Standing>(&mut names)?;
        self.find_damaged::<LogEntry>(&mut names)?;
        self.find_damaged::<NewBalance>(&mut names)?;
        self.find_damaged::<Mistake>(&mut names)?;
        self.find_damaged::<Erased>(&mut names)?;
        Ok(names)
    }

    fn find_damaged<R: Record>(&mut self, names: &mut Vec<String>) -> Result<()> {
        self.each("", |record: Result<R>| {
            if let Err(Fault::Damaged(name)) = record {
                names.push(name);
            }
            Ok(())
        })
    }

    /// Each wallet whose balance is not the sum of its entries.
    pub fn unbalanced_wallets(&mut self) -> Result<Vec<Unbalanced>> {
        let sql = "SELECT guild, player, CAST(SUM(held) AS BIGINT), CAST(SUM(posted) AS BIGINT) FROM (
                       SELECT guild, player, balance AS held, 0 AS posted FROM wallets
                       UNION ALL SELECT guild, player, 0, SUM(amount) FROM ledger GROUP BY player, guild
                   ) AS sums
                   GROUP BY guild, player
                   HAVING SUM(held) <> SUM(posted)
                   ORDER BY guild, player";
        self.rows(sql, &[], |row| {
            Ok(Unbalanced { guild: row.get()?, player: row.get()?, balance: row.get()?, ledger_sum: row.get()? })
        })
    }

    /// Each round whose entries do not add up to a finished seat's net result, or to 0 if it was called off
    /// or played for contest chips.
    pub fn mispaid_rounds(&mut self) -> Result<Vec<RoundId>> {
        let sql = "SELECT DISTINCT round FROM (
                       SELECT round, guild, player, -net AS amount FROM seats WHERE player IS NOT NULL AND net IS NOT NULL
                       AND NOT EXISTS (SELECT 1 FROM shared_tables WHERE shared_tables.round = seats.round AND contest IS NOT NULL)
                       UNION ALL SELECT round, guild, player, amount FROM ledger
                       WHERE round IS NOT NULL AND round NOT IN (SELECT id FROM rounds WHERE stage <> 'done')
                   ) AS sums
                   GROUP BY round, guild, player
                   HAVING SUM(amount) <> 0
                   ORDER BY round";
        self.rows(sql, &[], |row| row.get())
    }

    /// Each wallet that is in a round.
    pub fn held_stakes(&mut self) -> Result<Vec<HeldStake>> {
        let sql = "SELECT round, guild, player, staked, (
                       SELECT CAST(COALESCE(-SUM(amount), 0) AS BIGINT) FROM ledger
                       WHERE ledger.player = wallets.player AND ledger.guild = wallets.guild
                       AND ledger.round = wallets.round
                   ) FROM wallets WHERE round IS NOT NULL";
        self.rows(sql, &[], |row| {
            Ok(HeldStake {
                round: row.get()?,
                guild: row.get()?,
                player: row.get()?,
                by_wallet: row.get()?,
                by_ledger: row.get()?,
            })
        })
    }
}
