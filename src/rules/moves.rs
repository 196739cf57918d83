use super::Payoff;

#[derive(Clone, Copy, Debug, strum::Display, strum::EnumString, PartialEq, Eq, Hash)]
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
    pub const ALL: [Self; 7] =
        [Self::Hit, Self::Stand, Self::Double, Self::Split, Self::Surrender, Self::Insure, Self::Decline];

    pub const fn name(self) -> &'static str {
        ["hit", "stand", "double", "split", "surrender", "insure", "decline"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|choice| choice.name() == name)
    }

    /// What the move adds to the stake.
    pub const fn stake(self) -> Payoff {
        match self {
            Self::Double | Self::Split => Payoff::BET,
            Self::Insure => Payoff::HALF,
            _ => Payoff::ZERO,
        }
    }
}

/// A set of moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moves(u8);

impl Moves {
    pub const NONE: Self = Self(0);
    pub const INSURANCE: Self = Self::NONE.set(Move::Insure, true).set(Move::Decline, true);

    pub const fn set(self, choice: Move, allowed: bool) -> Self {
        Self(self.0 & !(1 << choice as u8) | (allowed as u8) << choice as u8)
    }

    pub const fn has(self, choice: Move) -> bool {
        self.0 >> choice as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Move> {
        Move::ALL.into_iter().filter(move |&choice| self.has(choice))
    }

    /// The moves of this set that `keep` accepts.
    pub fn filter(self, keep: impl Fn(Move) -> bool) -> Self {
        self.iter().fold(Self::NONE, |kept, choice| kept.set(choice, keep(choice)))
    }

    /// The move that risks nothing more: what a silent player does.
    pub const fn passive(self) -> Move {
        if self.has(Move::Decline) { Move::Decline } else { Move::Stand }
    }
}
