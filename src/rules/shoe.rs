//! The provably fair shuffle.

use std::fmt;

use sha2::{Digest, Sha256};

use super::{Card, Round, Rules};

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
        hex::FromHex::from_hex(text).ok().map(Self)
    }

    /// The secret in hex. Only the store and a finished round may show it.
    pub fn reveal(&self) -> String {
        hex::encode(self.0)
    }

    /// SHA-256 of the secret's text, which can be shown before the round.
    pub fn commitment(&self) -> String {
        hex::encode(Sha256::digest(self.reveal()))
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// A shuffled shoe. Its cards are sorted by the SHA-256 of `secret:seed:n`, where `n` is the card's number.
///
/// A crowded table can use up one deck. Another shoe then follows, whose numbers go on where the last shoe's ended.
#[derive(Clone)]
pub struct Shoe {
    /// A hasher that has already been given `secret:seed:`.
    prefix: Sha256,
    size: usize,
    order: Vec<Card>,
    drawn: usize,
}

impl Shoe {
    /// The shoe that follows from a secret and a seed.
    pub fn new(secret: &Secret, seed: &str, rules: &Rules) -> Self {
        let prefix = Sha256::new().chain_update(format!("{}:{seed}:", secret.reveal()));
        Self { prefix, size: rules.shoe_size(), order: Vec::new(), drawn: 0 }
    }

    /// Puts these cards on top, to deal a hand that a shuffle would seldom give.
    pub fn stacked(self, cards: impl IntoIterator<Item = Card>) -> Self {
        Self { order: cards.into_iter().collect(), ..self }
    }

    /// The next card.
    pub fn draw(&mut self) -> Card {
        if self.drawn == self.order.len() {
            self.shuffle_another();
        }
        self.drawn += 1;
        self.order[self.drawn - 1]
    }

    fn shuffle_another(&mut self) {
        let hash = |number: usize| -> [u8; 32] {
            self.prefix.clone().chain_update(itoa::Buffer::new().format(number)).finalize().into()
        };
        let numbers = self.drawn..self.drawn + self.size;
        let mut by_hash: Vec<([u8; 32], usize)> = numbers.map(|number| (hash(number), number)).collect();
        by_hash.sort_unstable();
        self.order.extend(by_hash.into_iter().map(|(_, number)| Card::numbered(number)));
    }

    /// The cards that have been drawn, in order.
    pub fn drawn(&self) -> &[Card] {
        &self.order[..self.drawn]
    }

    /// Deals until the round needs a move or is over.
    pub fn deal_to(&mut self, round: &mut Round) {
        while round.needs_card() && round.deal(self.draw()).is_ok() {}
    }
}
