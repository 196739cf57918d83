//! From an interaction to its command or button.

pub mod buttons;
pub mod interactions;
mod suggestions;
