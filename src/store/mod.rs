//! The stored records, on SQLite or PostgreSQL, behind one set of queries.
//!
//! Reading and writing are separate. A [`Db`] runs queries. A [`Batch`] is a list of writes with the versions that
//! they rest on, and [`Store::commit`] stores all of it or none. Each kind of record has a file with its row, its
//! queries and its writes.

mod archive;
mod async_store;
mod balance_files;
mod batch;
mod call_off;
mod checks;
mod column;
mod commits;
mod connection;
mod database;
mod erased;
mod erasure;
mod events;
mod fault;
mod format_one;
mod format_two;
mod heartbeat;
mod ids;
mod import;
mod ledger;
mod log;
mod meta;
mod migration;
mod outage_log;
mod pool;
mod postgres;
mod practice;
mod rankings;
mod record;
mod rounds;
mod seasons;
mod secrets;
mod settings;
mod snapshot;
mod sqlite;
mod sqlite_files;
mod tables;
mod wallets;

pub use archive::RoundCheck;
pub use async_store::Store;
pub use balance_files::{Holding, NewBalance};
pub use batch::Batch;
pub use checks::{HeldStake, Unbalanced};
pub use column::Value;
pub use connection::{Connection, Db, Dialect, Visit};
pub use database::Database;
pub use erased::Erased;
pub use erasure::{Extent, Owner};
pub use fault::{CommitError, Fault, Result};
pub use heartbeat::MAX_DOWNTIME;
pub use ids::{ChannelId, EntryId, EventId, GuildId, MessageId, RoundId, UserId};
pub use import::Imported;
pub use ledger::{Cursor, Entry, EntryKind, HistoryEntry, Posting};
pub use log::{LogEntry, LogKind, LogLine};
pub use pool::Wrap;
pub use practice::{Attempt, ChallengeScore, Drill, Mistake, Practice};
pub use rankings::{Contest, Ranked, Ranking, Score};
pub use record::{SqlRow, UNSTORED};
pub use rounds::{Chooser, Judgement, RoundRecord, SeatRecord, Sitting, Stage, StoredRound};
pub use settings::{Language, Settings};
pub use tables::{RunningTable, TableMember, TableRecord};
pub use wallets::{Tally, Wallet};
