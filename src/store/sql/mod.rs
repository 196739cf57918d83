//! What every query is built from.

pub mod batch;
pub mod column;
pub mod connection;
pub mod record;
