//! A player as others see them.

use crate::store::{UserId, Wallet};

/// Discord's limit on a display name.
const MAX_NAME: usize = 32;

/// A player, with the last display name that the bot has seen for them in this server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub id: UserId,
    /// `None` if the bot has not seen them since it began to keep names.
    pub name: Option<String>,
}

impl Player {
    /// The wallet's owner.
    pub(super) fn of(wallet: &Wallet) -> Self {
        Self { id: wallet.player, name: wallet.name.clone() }
    }
}

/// A display name as one line, without the marks that change text direction, as they would affect the text after it.
pub(super) fn clean_name(name: &str) -> Option<String> {
    let turns_text = |c: &char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let breaks_line = |c: &char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let clean: String = name.chars().filter(|c| !turns_text(c) && !breaks_line(c)).take(MAX_NAME).collect();
    Some(clean.trim().to_owned()).filter(|name| !name.is_empty())
}
