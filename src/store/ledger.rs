//! Settings, wallets, and the ledger through which every chip moves.

use jiff::Timestamp;

use super::sql::{Record, args};
use super::{Entry, EntryId, EntryKind, EventId, Fault, GuildId, Result, RoundId, Settings, Tx, UserId, Wallet};
use crate::rules::{Chips, Secret};

/// A change to a wallet, and its cause.
pub struct Posting {
    pub kind: EntryKind,
    pub amount: Chips,
    pub round: Option<RoundId>,
    pub other: Option<UserId>,
    pub reason: Option<String>,
}

impl Posting {
    pub const fn new(kind: EntryKind, amount: Chips) -> Self {
        Self { kind, amount, round: None, other: None, reason: None }
    }
}

/// A page of history. Ids, not offsets, so that the oldest page costs what the newest does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Before(EntryId),
    After(EntryId),
}

impl Cursor {
    pub const NEWEST: Self = Self::Before(EntryId::LAST);
}

impl Tx<'_> {
    /// Whether this is the first time that the event is seen.
    pub fn claim(&mut self, event: EventId, now: Timestamp) -> Result<bool> {
        let sql = "INSERT INTO events VALUES (?1, ?2) ON CONFLICT DO NOTHING RETURNING id";
        Ok(self.value::<EventId>(sql, &args![event, now])?.is_some())
    }

    /// A write that means nothing.
    pub fn touch(&mut self, now: Timestamp) -> Result<()> {
        self.run("INSERT INTO events VALUES (0, ?1) ON CONFLICT (id) DO UPDATE SET at = ?1", &args![now])
    }

    pub fn drop_events(&mut self, before: Timestamp) -> Result<()> {
        self.run("DELETE FROM events WHERE at < ?1", &args![before])
    }

    pub fn settings(&mut self, guild: GuildId) -> Result<Option<Settings>> {
        Ok(self.select("WHERE guild = ?1", &args![guild])?.pop())
    }

    pub fn save_settings(&mut self, settings: &Settings) -> Result<()> {
        self.upsert(settings)
    }

    pub fn wallet(&mut self, guild: GuildId, player: UserId) -> Result<Option<Wallet>> {
        Ok(self.select("WHERE player = ?1 AND guild = ?2", &args![player, guild])?.pop())
    }

    /// In every server.
    pub fn wallets_of(&mut self, player: UserId) -> Result<Vec<Wallet>> {
        self.select("WHERE player = ?1", &args![player])
    }

    /// For changes that move no chips.
    pub fn save_wallet(&mut self, wallet: &Wallet) -> Result<()> {
        self.upsert(wallet)
    }

    /// Writes the ledger's row and the wallet together.
    pub fn post(&mut self, wallet: &mut Wallet, posting: Posting, at: Timestamp) -> Result<()> {
        let Posting { kind, amount, round, other, reason } = posting;
        wallet.balance =
            wallet.balance.checked_add(amount).ok_or_else(|| Fault::Damaged("a balance overflows".into()))?;
        let &mut Wallet { guild, player, balance, .. } = wallet;
        self.append::<_, EntryId>(&Entry {
            id: EntryId(0),
            guild,
            player,
            kind,
            amount,
            balance,
            round,
            other,
            reason,
            at,
        })?;
        self.upsert(wallet)
    }

    /// Sets every wallet of a server to `balance` through the ledger, and clears the season's totals.
    ///
    /// An open hand's stake stays out of the wallet, as its payout will bring it back.
    pub fn reset_wallets(&mut self, guild: GuildId, balance: Chips, by: UserId, at: Timestamp) -> Result<()> {
        self.run(
            "UPDATE wallets SET ranked_decisions = 0, ranked_cost = 0, skill = NULL,
                 winnings = CASE WHEN round IS NOT NULL THEN (
                     SELECT SUM(amount) FROM ledger
                     WHERE ledger.player = wallets.player AND ledger.guild = wallets.guild AND ledger.round = wallets.round
                 ) END
             WHERE guild = ?1 AND winnings IS NOT NULL",
            &args![guild],
        )?;
        let (fresh, changing) = ("?2 + COALESCE(winnings, 0)", "guild = ?1 AND balance <> ?2 + COALESCE(winnings, 0)");
        let entries = format!(
            "INSERT INTO ledger (guild, player, kind, amount, balance, other, at)
             SELECT guild, player, 'season', {fresh} - balance, {fresh}, ?3, ?4 FROM wallets WHERE {changing} ORDER BY player"
        );
        self.run(&entries, &args![guild, balance, by, at])?;
        self.run(&format!("UPDATE wallets SET balance = {fresh} WHERE {changing}"), &args![guild, balance])
    }

    /// After a restore: players may have seen the stored ones revealed since.
    pub fn renew_secrets(&mut self) -> Result<()> {
        for (player, guild) in self
            .rows("SELECT player, guild FROM wallets", &[], |row| Ok((row.get::<UserId>()?, row.get::<GuildId>()?)))?
        {
            self.run(
                "UPDATE wallets SET next_secret = ?3 WHERE player = ?1 AND guild = ?2",
                &args![player, guild, Secret::new(rand::random())],
            )?;
        }
        Ok(())
    }

    /// Entries from the cursor outwards. A finished hand is its payout alone, with its net result.
    pub fn history(&mut self, wallet: &Wallet, cursor: Cursor, limit: usize) -> Result<Vec<(Entry, Option<Chips>)>> {
        let (order, after, before) = match cursor {
            Cursor::Before(id) => ("DESC", EntryId(0), id),
            Cursor::After(id) => ("ASC", id, EntryId::LAST),
        };
        // As a range of the player's index. With `player = ?1`, PostgreSQL may walk the whole ledger by id instead.
        let sql = format!(
            "SELECT {}, (SELECT MAX(net) FROM seats WHERE seats.round = ledger.round AND seats.player = ledger.player)
             FROM ledger WHERE (player, guild, id) > (?1, ?2, ?3) AND (player, guild, id) < (?1, ?2, ?4)
             AND (kind <> 'stake' OR round = ?5) ORDER BY player {order}, guild {order}, id {order} LIMIT {limit}",
            Entry::columns()
        );
        self.rows(&sql, &args![wallet.player, wallet.guild, after, before, wallet.round], |row| {
            Ok((Entry::read(row)?, row.get()?))
        })
    }

    /// Each wallet whose balance is not the sum of its entries, with both.
    pub fn unbalanced(&mut self) -> Result<Vec<(GuildId, UserId, Chips, Chips)>> {
        self.rows(
            "SELECT guild, player, CAST(SUM(held) AS BIGINT), CAST(SUM(posted) AS BIGINT) FROM (
                 SELECT guild, player, balance AS held, 0 AS posted FROM wallets
                 UNION ALL SELECT guild, player, 0, SUM(amount) FROM ledger GROUP BY player, guild
             ) AS sums GROUP BY guild, player HAVING SUM(held) <> SUM(posted) ORDER BY guild, player",
            &[],
            |row| Ok((row.get()?, row.get()?, row.get()?, row.get()?)),
        )
    }
}
