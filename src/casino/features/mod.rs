//! What players and managers can ask for, with a file for each feature.

pub mod balances;
pub mod clocks;
pub mod coach;
pub mod contests;
pub mod economy;
pub mod fairness;
pub mod help;
pub mod housekeeping;
pub mod moderation;
pub mod pages;
pub mod play;
pub mod practice;
pub mod privacy;
pub mod rankings;
pub mod records;
pub mod seasons;
pub mod settings;
pub mod tables;
