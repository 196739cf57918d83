//! A hand of cards, and its total.

use tinyvec::ArrayVec;

use super::{Card, Value};

/// A hand's count. It is soft while an ace counts 11.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Total {
    points: u8,
    soft: bool,
}

impl Total {
    /// `soft` is ignored below 11 points, where no ace can count 11.
    pub const fn new(points: u8, soft: bool) -> Self {
        Self { points, soft: soft && points >= 11 }
    }

    /// The total with one more card. Aces are counted afresh each time.
    #[inline]
    pub fn plus(self, value: Value) -> Self {
        let with_aces_as_one = if self.soft { self.points - 10 } else { self.points };
        let hard = with_aces_as_one.saturating_add(value.points());
        // `|` and `&` avoid the branches of `||` and `&&`, which the CPU cannot predict for random cards.
        let soft = (self.soft | (value == Value::ACE)) & (hard <= 11);
        Self { points: if soft { hard + 10 } else { hard }, soft }
    }

    /// The best count, with an ace as 11 if that does not bust the hand.
    pub const fn points(self) -> u8 {
        self.points
    }

    /// Whether an ace counts 11.
    pub const fn is_soft(self) -> bool {
        self.soft
    }

    /// Whether it is over 21.
    pub const fn is_bust(self) -> bool {
        self.points > 21
    }
}

/// The cards of one hand, a player's or the dealer's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hand {
    // The longest hand is twenty-one aces and the card that busts them.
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
        if self.total.plus(card.value()).is_bust() {
            return None;
        }
        self.take(card);
        Some(self)
    }

    /// Adds a card, even one that busts the hand.
    #[inline]
    pub(super) fn take(&mut self, card: Card) {
        self.cards.push(card);
        self.total = self.total.plus(card.value());
    }

    /// The cards, in the order in which they were dealt.
    #[inline]
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// What the cards count.
    pub const fn total(&self) -> Total {
        self.total
    }

    /// Whether the hand is 21 in two cards. That is a blackjack, unless the hand comes from a split.
    pub fn is_two_card_21(&self) -> bool {
        self.cards.len() == 2 && self.total.points == 21
    }

    /// The value of each card, if the hand is two cards of equal value.
    #[inline]
    pub fn pair(&self) -> Option<Value> {
        match *self.cards() {
            [first, second] if first.value() == second.value() => Some(first.value()),
            _ => None,
        }
    }
}
