//! A wallet's chain of secrets. Each solo hand takes one, and each is the SHA-256 of the next.
//!
//! So one commitment fixes them all, and a hand's secret reveals every earlier one and no later one.

use crate::rules::Secret;
use crate::store::sql::record::args;
use crate::store::{Db, Result, Wallet};

/// How many hands a chain covers. Finding the next secret takes up to this many hashes.
pub(in crate::store) const CHAIN_LENGTH: usize = 1_000;

impl Wallet {
    /// The secret of the player's next solo hand.
    pub fn next_secret(&self) -> Secret {
        self.last_secret.earlier(self.secrets_left().saturating_sub(1))
    }

    /// How many more hands the chain covers.
    pub fn secrets_left(&self) -> usize {
        self.secrets_left.min(CHAIN_LENGTH)
    }

    /// Moves on past the next secret. If that was the chain's last, a new chain ends in `fresh`.
    pub fn use_secret(&mut self, fresh: Secret) {
        self.solo_hands += 1;
        self.secret_renewed = false;
        self.secrets_left = self.secrets_left().saturating_sub(1);
        if self.secrets_left == 0 {
            self.last_secret = fresh;
            self.secrets_left = CHAIN_LENGTH;
            // The bot has picked this chain knowing the player's text, so they need to set another.
            self.secret_renewed = self.seed_text.is_some();
        }
    }

    /// The seed of the next solo hand, if the player has set a text. The bot has no say in any part of it.
    pub fn next_seed(&self) -> Option<String> {
        Some(format!("{}:{}", self.seed_text.as_ref()?, self.solo_hands + 1))
    }
}

impl Db<'_> {
    /// Gives each wallet a new chain, and each lobby a new secret. Returns the count of wallets.
    pub fn renew_secrets(&mut self) -> Result<u64> {
        let secret = self.0.dialect().random_secret;
        // The first condition is redundant, but lets the database use the index of unfinished rounds.
        let is_lobby = "stage <> 'done' AND stage = 'lobby'";
        self.run(&format!("UPDATE rounds SET secret = {secret}, version = version + 1 WHERE {is_lobby}"), &[])?;
        let renew = format!(
            "UPDATE wallets SET last_secret = {secret}, secrets_left = ?1, secret_renewed = 1, version = version + 1"
        );
        self.run(&renew, &args![CHAIN_LENGTH])
    }
}
