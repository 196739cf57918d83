//! A server's log of gifts and managers' actions. Unlike the ledger, it outlasts the erasure of those in it.

use jiff::Timestamp;
use strum::{Display, EnumString};

use crate::rules::Chips;
use crate::store::sql::record::{Record, args, record};
use crate::store::{Batch, Cursor, Db, EntryId, GuildId, Result, UserId};

/// What was done.
#[derive(Clone, Copy, Debug, Display, EnumString, PartialEq, Eq)]
#[strum(serialize_all = "lowercase")]
pub enum LogKind {
    Gift,
    Adjust,
    Freeze,
    Unfreeze,
    Settings,
    Season,
    /// Balances were set from a file.
    Balances,
    /// A manager opened a contest with a prize.
    Contest,
    /// A contest's winner was paid.
    Prize,
}

record! {
    /// One thing that someone did.
    LogEntry in "log" by [id] {
        pub id: EntryId,
        pub guild: GuildId,
        pub kind: LogKind,
        /// Who did it. This and `target` are `None` once that player is erased.
        pub actor: Option<UserId>,
        /// Other names are read from wallets. This name is stored here, as a manager need not have a wallet.
        pub actor_name: Option<String>,
        pub target: Option<UserId>,
        pub amount: Option<Chips>,
        /// A reason, the settings that changed, or a number.
        pub detail: Option<String>,
        pub at: Timestamp,
    }
}

impl LogEntry {
    /// An entry that says only who did what kind of thing.
    pub const fn new(guild: GuildId, kind: LogKind, actor: UserId, actor_name: Option<String>, at: Timestamp) -> Self {
        let actor = Some(actor);
        Self { id: EntryId::UNSAVED, guild, kind, actor, actor_name, target: None, amount: None, detail: None, at }
    }
}

/// One line of the log.
#[derive(Clone, Debug)]
pub struct LogLine {
    pub entry: LogEntry,
    pub target_name: Option<String>,
}

impl Db<'_> {
    /// Adds an entry to the log, in the transaction that is under way.
    pub fn add_to_log(&mut self, entry: &LogEntry) -> Result<()> {
        self.run(&LogEntry::sql().append, &entry.values_without_id())?;
        Ok(())
    }

    /// The server's log, with the entry nearest the cursor first.
    pub fn log(&mut self, guild: GuildId, cursor: Cursor, limit: usize) -> Result<Vec<LogLine>> {
        let (order, after, before) = cursor.range();
        let sql = format!(
            "SELECT {columns}, (SELECT name FROM wallets WHERE wallets.player = log.target AND wallets.guild = log.guild)
             FROM log WHERE (guild, id) > (?1, ?2) AND (guild, id) < (?1, ?3)
             ORDER BY guild {order}, id {order} LIMIT {limit}",
            columns = LogEntry::sql().columns
        );
        self.rows(&sql, &args![guild, after, before], |row| {
            Ok(LogLine { entry: row.record()?, target_name: row.get()? })
        })
    }
}

impl Batch {
    /// Adds an entry to the log. The database gives the entry its id.
    pub fn add_to_log(&mut self, entry: &LogEntry) {
        self.write(&LogEntry::sql().append, entry.values_without_id());
    }
}

crate::store::sql::column::stored_as_text!(LogKind);
