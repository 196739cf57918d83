//! What a player can do.

use strum::{Display, EnumString, VariantArray};

use super::Payoff;

/// A player's decision. The last two answer the offer of insurance.
#[derive(Clone, Copy, Debug, Display, EnumString, VariantArray, PartialEq, Eq, Hash)]
#[strum(serialize_all = "lowercase")]
pub enum Move {
    Hit,
    Stand,
    Double,
    Split,
    Surrender,
    Insure,
    Decline,
}

impl Move {
    /// What the move adds to the stake.
    pub const fn stake(self) -> Payoff {
        match self {
            Self::Double | Self::Split => Payoff::BET,
            Self::Insure => Payoff::HALF,
            Self::Hit | Self::Stand | Self::Surrender | Self::Decline => Payoff::ZERO,
        }
    }

    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A set of moves, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves(u8);

impl Moves {
    pub const NONE: Self = Self(0);
    pub const HIT_OR_STAND: Self = Self(Move::Hit.bit() | Move::Stand.bit());
    pub const INSURANCE: Self = Self(Move::Insure.bit() | Move::Decline.bit());

    /// Adds the move to the set if it is allowed, and else removes it.
    #[inline]
    pub const fn set(self, choice: Move, allowed: bool) -> Self {
        if allowed { Self(self.0 | choice.bit()) } else { Self(self.0 & !choice.bit()) }
    }

    /// Whether the move is in the set.
    #[inline]
    pub const fn has(self, choice: Move) -> bool {
        self.0 & choice.bit() != 0
    }

    /// The moves, in the order in which buttons show them.
    pub fn iter(self) -> impl Iterator<Item = Move> {
        Move::VARIANTS.iter().copied().filter(move |&choice| self.has(choice))
    }

    /// The moves of this set that `keep` accepts.
    pub fn filter(self, keep: impl Fn(Move) -> bool) -> Self {
        self.iter().fold(Self::NONE, |kept, choice| kept.set(choice, keep(choice)))
    }

    /// The move that risks nothing more, which is what a silent player does.
    pub const fn passive(self) -> Move {
        if self.has(Move::Decline) { Move::Decline } else { Move::Stand }
    }
}
