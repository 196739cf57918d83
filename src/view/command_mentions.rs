//! Mentions of commands. Discord shows one as a link, with the command's name in the reader's language.

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};

/// A process runs one bot, so it has one set of ids.
static IDS: RwLock<BTreeMap<String, u64>> = RwLock::new(BTreeMap::new());

/// Sets each command's id, by its English name, once Discord has given them.
pub fn set_command_ids(ids: BTreeMap<String, u64>) {
    *IDS.write().unwrap_or_else(PoisonError::into_inner) = ids;
}

/// The markup that mentions a command. If its id is not known, as in the terminal, this is the plain `/name`.
pub(super) fn mention_command(name: &str) -> String {
    match IDS.read().unwrap_or_else(PoisonError::into_inner).get(name) {
        Some(id) => format!("</{name}:{id}>"),
        None => format!("`/{name}`"),
    }
}
