//! Lists to test someone's solution with, and making a list that it gets wrong shorter.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::MIN_ROUND_CARDS;
use crate::rules::Rank;

/// Each turns on one rule of `classic` and `simple`.
const ONE_RULE: [&[u8]; 19] = [
    // The order of the deal, a win, a loss and a push.
    &[10, 9, 10, 8],
    &[9, 10, 8, 10],
    &[10, 10, 9, 9],
    // A blackjack, and one each.
    &[1, 9, 13, 7],
    &[1, 1, 13, 10],
    // The dealer does not peek, so a drawn 21 pushes against a blackjack.
    &[5, 10, 6, 1, 10],
    // The dealer stands on soft 17, and draws on 16.
    &[10, 1, 8, 6, 4],
    &[10, 10, 8, 6, 5],
    // Two aces, and an ace that falls to 1.
    &[1, 10, 1, 8, 7],
    &[10, 1, 9, 1, 8],
    &[1, 10, 5, 9, 10, 4],
    // J, Q and K as the up card.
    &[10, 9, 6, 11, 5],
    &[10, 9, 6, 12, 5],
    &[10, 9, 6, 13, 5],
    // Against 2 or 3, and against 4 to 6.
    &[5, 10, 6, 2, 9, 7],
    &[5, 10, 6, 4, 10, 3],
    // The dealer draws nothing after a bust.
    &[10, 5, 6, 10, 10, 10, 9, 10, 8],
    // The cards run out for the player, and for the dealer.
    &[10, 9, 10, 8, 10, 9, 6, 10],
    &[10, 9, 10, 8, 10, 6, 9, 10],
];
/// The lengths of the random lists go up to this.
const LONGEST: usize = 100;

/// The lists that turn on one rule, and then random ones without end.
pub fn test_lists(seed: u64) -> impl Iterator<Item = Vec<Rank>> {
    let mut random = StdRng::seed_from_u64(seed);
    let random_lists = std::iter::repeat_with(move || {
        let length = random.random_range(MIN_ROUND_CARDS + 1..=LONGEST);
        (0..length).filter_map(|_| Rank::new(random.random_range(1..=13))).collect()
    });
    ONE_RULE.iter().map(|list| list.iter().filter_map(|&number| Rank::new(number)).collect()).chain(random_lists)
}

/// The list without each stretch of cards in turn, the longest stretches first. Each still has a round's worth of cards.
pub fn shorter_lists(cards: &[Rank]) -> impl Iterator<Item = Vec<Rank>> {
    /// No round is longer, as a rule.
    const LONGEST_INSIDE: usize = 8;
    let stretches = (1..=cards.len().saturating_sub(MIN_ROUND_CARDS)).rev().flat_map(move |length| {
        let last_start = cards.len() - length;
        let is_tried = move |&start: &usize| length <= LONGEST_INSIDE || start == 0 || start == last_start;
        (0..=last_start).filter(is_tried).map(move |start| start..start + length)
    });
    stretches.map(|stretch| [&cards[..stretch.start], &cards[stretch.end..]].concat())
}
