//! One player's hands and stakes in a round.

use tinyvec::ArrayVec;

use super::{Card, Hand, Move, Payoff, Splits};

/// One of a seat's hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatHand {
    pub hand: Hand,
    /// The stand, double or surrender that ended the hand. `None` if it is open, or ended without such a move.
    pub(super) ended_by: Option<Move>,
}

impl SeatHand {
    /// Whether the player doubled its stake.
    pub fn is_doubled(&self) -> bool {
        self.ended_by == Some(Move::Double)
    }

    /// Whether the player gave it up.
    pub fn is_surrendered(&self) -> bool {
        self.ended_by == Some(Move::Surrender)
    }

    /// What it has put up: one bet, or two once it is doubled.
    pub fn staked(&self) -> Payoff {
        Payoff::BET.doubled_if(self.is_doubled())
    }
}

/// A seat starts with one hand, and each split adds another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub(super) hands: ArrayVec<[SeatHand; 4]>,
    /// `None` until the player has answered an offer of insurance.
    pub(super) insured: Option<bool>,
}

impl Default for Seat {
    fn default() -> Self {
        Self { hands: ArrayVec::from_array_len(Default::default(), 1), insured: None }
    }
}

impl Seat {
    /// The seat's hands, in the order in which they are played.
    pub fn hands(&self) -> &[SeatHand] {
        &self.hands
    }

    /// Whether the player took insurance.
    pub const fn is_insured(&self) -> bool {
        matches!(self.insured, Some(true))
    }

    /// Whether the first two cards make 21. After a split, 21 is no blackjack.
    pub fn has_blackjack(&self) -> bool {
        matches!(self.hands(), [only] if only.hand.is_two_card_21())
    }

    /// All that the seat has put up: bets, doubles and insurance.
    pub fn staked(&self) -> Payoff {
        let bets: Payoff = self.hands.iter().map(SeatHand::staked).sum();
        if self.is_insured() { bets + Move::Insure.stake() } else { bets }
    }

    /// `None` if the seat has not split.
    #[inline]
    pub fn splits(&self) -> Option<Splits> {
        let [first, _, ..] = self.hands() else { return None };
        Some(Splits { pair: first.hand.cards().first()?.value(), hands: self.hands.len() as u8 })
    }

    /// Adds a card to one of its hands.
    #[inline(always)]
    pub(super) fn take(&mut self, index: usize, card: Card) {
        self.hands[index].hand.take(card);
    }

    /// Moves the pair's second card into a new hand, right after the hand at `index`.
    pub(super) fn split(&mut self, index: usize) {
        let pair = std::mem::take(&mut self.hands[index].hand);
        self.hands.insert(index + 1, SeatHand::default());
        self.take(index, pair.cards()[0]);
        self.take(index + 1, pair.cards()[1]);
    }

    /// Whether any result depends on the dealer's total.
    pub(super) fn waits_for_dealer(&self) -> bool {
        let is_in_play = |held: &SeatHand| !held.is_surrendered() && !held.hand.total().is_bust();
        !self.has_blackjack() && self.hands.iter().any(is_in_play)
    }
}
