//! The stored records and transactions over them, on SQLite or PostgreSQL. No policy.

mod archive;
mod column;
mod database;
mod erasure;
mod ledger;
mod pool;
mod postgres;
mod rankings;
mod records;
mod rounds;
mod snapshot;
mod sql;
mod sqlite;

use std::sync::Arc;

pub use column::{ChannelId, EntryId, EventId, GuildId, MessageId, RoundId, UserId};
pub use database::Database;
pub use ledger::{Cursor, Posting};
pub use pool::Store;
pub use rankings::{Ranking, Score};
pub use records::{
    Chooser, Entry, EntryKind, Erased, Judgement, Language, RoundRecord, SeatRecord, Settings, Stage, TableRecord,
    Tally, Wallet,
};
pub use rounds::HandRecord;
pub use sql::{Scope, Tx};

/// Something went wrong that is not the player's doing.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("database: {0}")]
    Database(Arc<dyn std::error::Error + Send + Sync>),
    #[error("{0}")]
    Io(Arc<std::io::Error>),
    #[error("the database is too busy")]
    Busy,
    #[error("the database did not answer in time")]
    Timeout,
    #[error("a stored record is damaged: {0}")]
    Damaged(String),
    /// The operator can mend this one, by the message alone.
    #[error("{0}")]
    Unusable(String),
}

impl Fault {
    fn database(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Database(Arc::new(error))
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::Io(Arc::new(error))
    }
}

pub type Result<T, E = Fault> = std::result::Result<T, E>;
