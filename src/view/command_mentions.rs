//! Mentions of commands. Discord shows one as a link, with the command's English name whoever reads it.

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};

/// A process runs one bot, so it has one set of ids.
static IDS: RwLock<BTreeMap<String, u64>> = RwLock::new(BTreeMap::new());

/// Sets each command's id, by its English name, once Discord has given them.
pub fn set_command_ids(ids: BTreeMap<String, u64>) {
    *IDS.write().unwrap_or_else(PoisonError::into_inner) = ids;
}

/// Names a command as the reader's command picker does, with a link to it if its id is known.
///
/// The link follows a translated name in brackets, so a Korean particle after it goes by the translated name.
pub(super) fn mention_command(english: &str, translated: &str) -> String {
    match IDS.read().unwrap_or_else(PoisonError::into_inner).get(english) {
        Some(id) if translated == english => format!("</{english}:{id}>"),
        Some(id) => format!("`/{translated}`(</{english}:{id}>)"),
        None => format!("`/{translated}`"),
    }
}
