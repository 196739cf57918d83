//! The connection to Discord.

pub mod registration;
pub mod shard_client;
pub mod supervisor;
