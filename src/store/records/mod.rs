//! Each kind of record, with its row, its queries and its writes.

pub mod balance_files;
pub mod call_off;
pub mod checks;
pub mod contests;
pub mod erased;
pub mod erasure;
pub mod events;
pub mod ledger;
pub mod log;
pub mod meta;
pub mod practice;
pub mod rankings;
pub mod rounds;
pub mod seasons;
pub mod secrets;
pub mod settings;
pub mod tables;
pub mod wallets;
