//! The two databases.

pub mod postgres;
pub mod sqlite;
pub mod sqlite_files;
