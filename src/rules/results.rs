//! Who won what. Only a finished round has results.

use super::{Outcome, Payoff, Round};

/// The results of a finished round, from [`Round::results`].
#[derive(Clone, Copy)]
pub struct Results<'a>(pub(super) &'a Round);

/// How one hand ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandResult {
    pub outcome: Outcome,
    pub net: Payoff,
}

impl<'a> Results<'a> {
    /// The result of each of a seat's hands.
    #[inline]
    pub fn hands(self, seat: usize) -> impl Iterator<Item = HandResult> + use<'a> {
        let rules = self.0.rules();
        let dealer = self.0.dealer();
        let seat = &self.0.seats()[seat];
        seat.hands().iter().map(move |held| {
            let outcome = match Outcome::of_the_deal(seat.has_blackjack(), dealer.is_two_card_21(), rules) {
                Some(outcome) => outcome,
                None if held.is_surrendered() => Outcome::Surrender,
                None => Outcome::of_played_hand(held.hand.total(), dealer.total(), dealer.is_two_card_21(), rules),
            };
            HandResult { outcome, net: outcome.payoff(rules).doubled_if(held.is_doubled()) }
        })
    }

    /// The net result of a seat's insurance, if it took any.
    #[inline]
    pub fn insurance(self, seat: usize) -> Option<Payoff> {
        let payoff = self.0.rules().insurance_payoff(self.0.dealer().is_two_card_21());
        self.0.seats()[seat].is_insured().then_some(payoff)
    }

    /// A seat's net result, over its hands and its insurance.
    #[inline]
    pub fn net(self, seat: usize) -> Payoff {
        self.hands(seat).map(|hand| hand.net).chain(self.insurance(seat)).sum()
    }
}
