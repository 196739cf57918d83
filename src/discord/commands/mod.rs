//! Each feature's commands, and how a command is declared.

pub mod balances;
pub mod bets;
pub mod contests;
pub mod declaration;
pub mod downloads;
pub mod economy;
pub mod fairness;
pub mod help;
pub mod list;
pub mod moderation;
pub mod odds;
pub mod options;
pub mod play;
pub mod posted_message;
pub mod practice;
pub mod privacy;
pub mod rankings;
pub mod records;
pub mod seasons;
pub mod settings;
pub mod shared_options;
pub mod simulate;
pub mod simulate_job;
pub mod tables;
