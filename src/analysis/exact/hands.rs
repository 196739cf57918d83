//! Hands as sets of card values: the order of the cards does not change their odds.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::rules::{Hand, Rank, Rules, Value};

/// How many cards of each value, in a hand or in a shoe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counts(pub [u8; 10]);

impl Counts {
    /// A full shoe.
    pub fn shoe(rules: &Rules) -> Self {
        let mut counts = [0; 10];
        for rank in Rank::all() {
            counts[rank.value().index()] += 4 * rules.decks();
        }
        Self(counts)
    }

    /// Adds `cards` cards of one value.
    pub fn plus(mut self, value: Value, cards: u8) -> Self {
        self.0[value.index()] += cards;
        self
    }

    /// Removes `cards`. `None` if there are too few of some value.
    pub fn without(mut self, cards: Self) -> Option<Self> {
        // With no early return, the loop is a few vector instructions.
        let mut fits = true;
        for (have, take) in self.0.iter_mut().zip(cards.0) {
            fits &= *have >= take;
            *have = have.wrapping_sub(take);
        }
        fits.then_some(self)
    }

    /// Removes one card of this value. `None` if there is no such card.
    pub fn without_one(mut self, value: Value) -> Option<Self> {
        self.0[value.index()] = self.0[value.index()].checked_sub(1)?;
        Some(self)
    }

    /// The number of cards.
    pub fn size(self) -> f64 {
        self.0.iter().map(|&count| u32::from(count)).sum::<u32>().into()
    }

    /// The chance that the next card has this value.
    pub fn chance(self, value: Value) -> f64 {
        f64::from(self.0[value.index()]) / self.size()
    }

    /// The chance of each value as the next card.
    pub fn chances(self) -> [f64; 10] {
        let share = 1.0 / self.size();
        self.0.map(|count| f64::from(count) * share)
    }
}

/// One of the [`HANDS`].
pub(super) struct HandNode {
    pub hand: Hand,
    pub counts: Counts,
    /// The index of the hand after each value, unless it busts.
    pub next: [Option<u16>; 10],
}

/// Every hand of 21 or less. The empty one is first, and each comes before those that it can become.
pub(super) static HANDS: LazyLock<Vec<HandNode>> = LazyLock::new(|| {
    let mut nodes = vec![HandNode { hand: Hand::default(), counts: Counts::default(), next: [None; 10] }];
    let mut known: FxHashMap<Counts, u16> = FxHashMap::default();
    let mut done = 0;
    while let Some(&HandNode { hand, counts, .. }) = nodes.get(done) {
        for value in Value::all() {
            let Some(hand) = hand.with(value.into()) else { continue };
            let counts = counts.plus(value, 1);
            let index = *known.entry(counts).or_insert_with(|| {
                nodes.push(HandNode { hand, counts, next: [None; 10] });
                (nodes.len() - 1) as u16
            });
            nodes[done].next[value.index()] = Some(index);
        }
        done += 1;
    }
    nodes
});

/// The index in [`HANDS`] of these cards. `None` if they bust.
pub(super) fn index_of(cards: impl IntoIterator<Item = Value>) -> Option<usize> {
    cards.into_iter().try_fold(0, |index, value| HANDS[index].next[value.index()].map(usize::from))
}

/// One of the [`HANDS`], and the weight that it has in a sum. That is its chance, times the hands that it stands for.
#[derive(Clone, Copy)]
pub(super) struct Weighted {
    pub index: usize,
    pub weight: f64,
}

/// Every first two cards that the shoe holds, each with its chance.
pub(super) fn deals(shoe: Counts) -> Vec<Weighted> {
    let mut deals = Vec::new();
    for first in Value::all() {
        let Some(rest) = shoe.without_one(first) else { continue };
        for second in Value::all().skip(first.index()) {
            let orders = if first == second { 1.0 } else { 2.0 };
            let weight = orders * shoe.chance(first) * rest.chance(second);
            if weight > 0.0
                && let Some(index) = index_of([first, second])
            {
                deals.push(Weighted { index, weight });
            }
        }
    }
    deals
}

/// The sum of a figure over these hands, each times its weight.
pub(super) fn weighted_sum(hands: &[Weighted], figure: impl Fn(usize) -> f64) -> f64 {
    hands.iter().map(|hand| hand.weight * figure(hand.index)).sum()
}
