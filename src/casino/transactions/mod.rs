//! How a request reads, decides and commits.

pub mod advisor;
pub mod cache;
pub mod call_off;
pub mod large_change;
pub mod player_locks;
pub mod request;
pub mod resources;
pub mod round_ids;
pub mod transaction;
