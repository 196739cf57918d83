//! The stored records, on SQLite or PostgreSQL, behind one set of queries.
//!
//! Reading and writing are separate. A [`Db`] runs queries. A [`Batch`] is a list of writes with the versions that
//! they rest on, and [`Store::commit`] stores all of it or none.

mod backup;
mod database;
mod drivers;
mod fault;
mod formats;
mod ids;
mod records;
mod running;
mod sql;

pub use backup::export::RoundCheck;
pub use backup::import::Imported;
pub use database::Database;
pub use fault::{CommitError, Fault, Result};
pub use ids::{ChannelId, EntryId, EventId, GuildId, MessageId, RoundId, UserId};
pub use records::balance_files::{Holding, NewBalance};
pub use records::checks::{HeldStake, Unbalanced};
pub use records::contests::Contest;
pub use records::erased::Erased;
pub use records::erasure::{Extent, Owner};
pub use records::ledger::{Cursor, Entry, EntryKind, HistoryEntry, Posting};
pub use records::log::{LogEntry, LogKind, LogLine};
pub use records::practice::{Attempt, ChallengeScore, Drill, DrillScore, Mistake, Practice};
pub use records::rankings::{Ladder, Ranked, Ranking, Score};
pub use records::rounds::{Chooser, Judgement, RoundRecord, SeatRecord, Sitting, Stage, StoredRound};
pub use records::settings::{Language, Settings};
pub use records::tables::{RunningTable, TableMember, TableRecord};
pub use records::wallets::{Tally, Wallet};
pub use running::heartbeat::MAX_DOWNTIME;
pub use running::pool::Wrap;
pub use running::store::Store;
pub use sql::batch::Batch;
pub use sql::column::Value;
pub use sql::connection::{Connection, Db, Dialect, Visit};
pub use sql::record::{SqlRow, UNSTORED};
