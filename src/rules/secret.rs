//! The secrets that shoes are shuffled with, and the chains that fix them in advance.

use std::fmt;

use sha2::{Digest, Sha256};

/// A round's secret. It has no `Display`, and its `Debug` hides it, so no log can print it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Secret([u8; 32]);

impl Secret {
    /// A secret from 32 random bytes.
    pub const fn new(random: [u8; 32]) -> Self {
        Self(random)
    }

    /// `None` unless the text is 64 hexadecimal digits.
    pub fn from_hex(text: &str) -> Option<Self> {
        const_hex::FromHex::from_hex(text).ok().map(Self)
    }

    /// The secret in hex. Only the store and a finished round may show it.
    pub fn reveal(&self) -> String {
        const_hex::encode(self.0)
    }

    /// SHA-256 of the secret's text. In a chain that is the secret of the hand before, so it is safe to show only once
    /// that hand is over.
    pub fn commitment(&self) -> String {
        self.earlier(1).reveal()
    }

    /// The secret that comes this many hands before this one in a chain.
    pub fn earlier(self, hands: usize) -> Self {
        let mut secret = self;
        let mut text = [0; 64];
        for _ in 0..hands {
            // This cannot fail, as the text has two digits for each byte.
            let _ = const_hex::encode_to_slice(secret.0, &mut text);
            secret = Self(Sha256::digest(text).into());
        }
        secret
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}
