//! The ways in which a hand can end.

use std::cmp::Ordering;

use super::{Payoff, Rules, Total};

/// How one hand ended, and why.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr, PartialEq, Eq, Hash)]
#[strum(serialize_all = "kebab-case")]
pub enum Outcome {
    Blackjack,
    DealerBust,
    #[strum(serialize = "win")]
    Higher,
    Push,
    #[strum(serialize = "loss")]
    Lower,
    Bust,
    DealerBlackjack,
    Surrender,
}

impl Outcome {
    /// The outcome that the first cards settle, if they do.
    #[inline]
    pub fn of_the_deal(has_blackjack: bool, dealer_has_blackjack: bool, rules: &Rules) -> Option<Self> {
        match (has_blackjack, dealer_has_blackjack) {
            (true, true) => Some(Self::Push),
            (true, false) => Some(Self::Blackjack),
            (false, true) if rules.dealer_peeks() => Some(Self::DealerBlackjack),
            (false, _) => None,
        }
    }

    /// The outcome of a hand that was played out.
    #[inline]
    pub fn of_played_hand(player: Total, dealer: Total, dealer_has_blackjack: bool, rules: &Rules) -> Self {
        if dealer_has_blackjack && rules.blackjack_beats_21() && !player.is_bust() {
            return Self::DealerBlackjack;
        }
        Self::by_totals(player, dealer)
    }

    /// Compares the totals. A player who busts loses even if the dealer does too.
    #[inline]
    pub fn by_totals(player: Total, dealer: Total) -> Self {
        match player.points().cmp(&dealer.points()) {
            _ if player.is_bust() => Self::Bust,
            _ if dealer.is_bust() => Self::DealerBust,
            Ordering::Greater => Self::Higher,
            Ordering::Equal => Self::Push,
            Ordering::Less => Self::Lower,
        }
    }

    /// The net result of a hand that was not doubled.
    #[inline]
    pub fn payoff(self, rules: &Rules) -> Payoff {
        match self {
            Self::Blackjack => rules.blackjack_payoff(),
            Self::DealerBust | Self::Higher => Payoff::BET,
            Self::Push => Payoff::ZERO,
            Self::Surrender => -Payoff::HALF,
            Self::Lower | Self::Bust | Self::DealerBlackjack => -Payoff::BET,
        }
    }
}
