//! Exports, imports and daily snapshots.

pub mod export;
pub mod import;
pub mod snapshot;
