use tinyvec::ArrayVec;

use super::{Card, Value};

/// A hand's count. It is soft while an ace counts 11.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Total {
    points: u8,
    soft: bool,
}

impl Total {
    /// Under 11 nothing is soft.
    pub const fn new(points: u8, soft: bool) -> Self {
        Self { points, soft: soft && points >= 11 }
    }

    pub fn plus(self, value: Value) -> Self {
        let hard = (self.points - 10 * u8::from(self.soft)).saturating_add(value.points());
        let soft = (self.soft | (value == Value::ACE)) & (hard <= 11);
        Self { points: hard + 10 * u8::from(soft), soft }
    }

    pub const fn points(self) -> u8 {
        self.points
    }

    pub const fn is_soft(self) -> bool {
        self.soft
    }

    pub const fn is_bust(self) -> bool {
        self.points > 21
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hand {
    // Twenty-one aces and the card that busts them.
    cards: ArrayVec<[Card; 22]>,
    total: Total,
}

impl Hand {
    /// `None` if the cards go over 21.
    pub fn of(cards: impl IntoIterator<Item = Card>) -> Option<Self> {
        cards.into_iter().try_fold(Self::default(), Self::with)
    }

    /// The hand with one more card, unless that busts it.
    pub fn with(mut self, card: Card) -> Option<Self> {
        (!self.total.plus(card.value()).is_bust()).then(|| {
            self.take(card);
            self
        })
    }

    pub(super) fn take(&mut self, card: Card) {
        self.cards.push(card);
        self.total = self.total.plus(card.value());
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    pub const fn total(&self) -> Total {
        self.total
    }

    /// A blackjack, unless the hand comes from a split.
    pub fn is_two_card_21(&self) -> bool {
        self.cards.len() == 2 && self.total.points == 21
    }

    pub fn pair(&self) -> Option<Value> {
        match *self.cards() {
            [first, second] if first.value() == second.value() => Some(first.value()),
            _ => None,
        }
    }
}
