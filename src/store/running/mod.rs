//! The database while the bot runs.

pub mod commits;
pub mod heartbeat;
pub mod outage_log;
pub mod pool;
pub mod store;
