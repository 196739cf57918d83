//! Erasing a player.

use super::{Action, Emphasis, Locale, Message, t};
use crate::store::UserId;

/// The answer to `/forget`, which asks for a confirmation.
pub fn confirm_forget(locale: &Locale, player: &UserId) -> Message {
    Message {
        buttons: vec![Action::Forget(*player).button(t!(locale, "button-forget"), Emphasis::Danger)],
        ..Message::private(t!(locale, "forget-confirm"))
    }
}

/// The message that replaces the confirmation once the player is erased.
pub fn forgotten(locale: &Locale) -> Message {
    Message::private(t!(locale, "forgotten"))
}
