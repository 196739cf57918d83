//! The ways in which the dealer's hand can end, numbered for arrays: 17 to 21, a bust, and a blackjack.

use crate::rules::{Outcome, Payoff, Rules, Total};

const LOWEST_TOTAL: u8 = 17;
pub(super) const TWENTY_ONE: usize = 4;
pub(super) const BUST: usize = 5;
pub(super) const BLACKJACK: usize = 6;
pub(super) const COUNT: usize = 7;

/// The end of a hand that is not a blackjack.
/// A total below 17 counts as 17: the dealer stops there only if no hand is in play, when the end does not matter.
#[inline(always)]
pub(super) fn of(total: Total) -> usize {
    usize::from(total.points().saturating_sub(LOWEST_TOTAL)).min(BUST)
}

/// A total that the dealer has at this end.
#[inline(always)]
pub(super) const fn total(end: usize) -> Total {
    let points = if end == BLACKJACK { 21 } else { LOWEST_TOTAL + end as u8 };
    Total::new(points, false)
}

/// The result of a hand that is not doubled, against this end.
pub(super) fn payoff(player: Total, end: usize, rules: &Rules) -> Payoff {
    Outcome::of_played_hand(player, total(end), end == BLACKJACK, rules).payoff(rules)
}
