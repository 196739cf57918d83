//! A blackjack bot for Discord. `docs/design.md` describes the layout.

pub mod analysis;
pub mod rules;
