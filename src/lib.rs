//! A blackjack bot for Discord. `docs/design.md` describes the layout.

pub mod analysis;
pub mod casino;
pub mod cli;
pub mod discord;
pub mod input;
pub mod rules;
pub mod store;
pub mod view;
