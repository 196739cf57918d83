//! The ledger: one entry for every change of a balance.

use jiff::Timestamp;
use strum::{Display, EnumString};

use crate::rules::Chips;
use crate::store::sql::record::{Record, args, record};
use crate::store::{Db, EntryId, GuildId, Result, RoundId, UserId};

/// Why a balance changed.
#[derive(Clone, Copy, Debug, Display, EnumString, PartialEq, Eq)]
#[strum(serialize_all = "lowercase")]
pub enum EntryKind {
    Start,
    Stake,
    Payout,
    /// The stakes of a round that was called off.
    Refund,
    /// The rest of a payout that was too low.
    Correction,
    Daily,
    Gift,
    Adjust,
    Season,
    /// A manager set the balance from a file.
    File,
    /// The prize of a contest, or a share of it.
    Prize,
}

record! {
    /// One change of one wallet's balance.
    Entry in "ledger" by [id] {
        pub id: EntryId,
        pub guild: GuildId,
        #[serde(rename = "user")]
        pub player: UserId,
        pub kind: EntryKind,
        pub amount: Chips,
        /// The balance after this entry.
        pub balance: Chips,
        pub round: Option<RoundId>,
        /// A gift's other side, or the manager who acted.
        pub other: Option<UserId>,
        pub reason: Option<String>,
        pub at: Timestamp,
        /// `None` in entries that storage format 1 wrote.
        pub season: Option<i64>,
    }
}

/// A change to make to a balance, and its cause.
pub struct Posting {
    pub kind: EntryKind,
    pub amount: Chips,
    pub round: Option<RoundId>,
    pub other: Option<UserId>,
    pub reason: Option<String>,
}

impl Posting {
    /// A posting that involves no round and no one else.
    pub const fn new(kind: EntryKind, amount: Chips) -> Self {
        Self { kind, amount, round: None, other: None, reason: None }
    }
}

/// Where a page of history begins. It holds an id and not an offset, so old pages are as quick to read as new ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Before(EntryId),
    After(EntryId),
}

impl Cursor {
    pub const NEWEST: Self = Self::Before(EntryId::LAST);

    /// The SQL order that puts the entry nearest the cursor first, and the exclusive lower and upper bounds of the ids.
    pub(in crate::store) const fn range(self) -> (&'static str, EntryId, EntryId) {
        match self {
            Self::Before(id) => ("DESC", EntryId(0), id),
            Self::After(id) => ("ASC", id, EntryId::LAST),
        }
    }
}

/// One line of a player's history.
#[derive(Clone, Debug)]
pub struct HistoryEntry {
    pub entry: Entry,
    /// For a payout, the hand's net result. The stakes of a finished hand have no line of their own.
    pub net: Option<Chips>,
    /// The name in the wallet of the entry's `other`.
    pub other_name: Option<String>,
}

impl Db<'_> {
    /// How many dailies the server has paid since this time.
    pub fn dailies_since(&mut self, guild: GuildId, since: Timestamp) -> Result<usize> {
        let sql = "SELECT COUNT(*) FROM ledger WHERE kind = 'daily' AND guild = ?1 AND at >= ?2";
        Ok(self.value(sql, &args![guild, since])?.unwrap_or(0))
    }

    /// A wallet's history, with the entry nearest the cursor first.
    pub fn history(
        &mut self,
        guild: GuildId,
        player: UserId,
        cursor: Cursor,
        limit: usize,
    ) -> Result<Vec<HistoryEntry>> {
        let (order, after, before) = cursor.range();
        let net = "(SELECT MAX(net) FROM seats WHERE seats.round = ledger.round AND seats.player = ledger.player)";
        // The player is given as a range of the index. With `player = ?1`, PostgreSQL may walk the whole ledger by id.
        let sql = format!(
            "SELECT {columns}, CASE WHEN kind = 'payout' THEN {net} END,
                 (SELECT name FROM wallets WHERE wallets.player = ledger.other AND wallets.guild = ledger.guild)
             FROM ledger
             WHERE (player, guild, id) > (?1, ?2, ?3) AND (player, guild, id) < (?1, ?2, ?4)
             AND (kind <> 'stake' OR {net} IS NULL)
             ORDER BY player {order}, guild {order}, id {order} LIMIT {limit}",
            columns = Entry::sql().columns
        );
        let args = args![player, guild, after, before];
        self.rows(&sql, &args, |row| Ok(HistoryEntry { entry: row.record()?, net: row.get()?, other_name: row.get()? }))
    }
}

crate::store::sql::column::stored_as_text!(EntryKind);
