//! The provably fair shuffle.

use sha2::{Digest, Sha256};

use super::{Card, Round, Rules, Secret};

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
