//! Money: chips, bets, and results in units of the bet.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul, Neg};

/// Money, in tenths of a chip: the finest part that 3:2, 6:5 and half a bet can make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chips(i64);

impl Chips {
    pub const ZERO: Self = Self(0);
    pub const MIN: Self = Self(i64::MIN);
    pub const MAX: Self = Self(i64::MAX);

    /// 75 tenths are 7.5 chips.
    pub const fn from_tenths(tenths: i64) -> Self {
        Self(tenths)
    }

    /// A number of whole chips. One that is too large becomes the nearest that fits.
    pub const fn whole(chips: i64) -> Self {
        Self(chips.saturating_mul(10))
    }

    /// Reads an amount such as `7.5` or `-2`. `None` if it has more than one decimal place, or is not a number.
    pub fn parse(text: &str) -> Option<Self> {
        let (whole, tenths) = text.split_once('.').unwrap_or((text, "0"));
        if whole.is_empty() || tenths.len() != 1 {
            return None;
        }
        format!("{whole}{tenths}").parse().ok().map(Self)
    }

    /// The amount as it is stored.
    pub const fn tenths(self) -> i64 {
        self.0
    }

    /// The amount in chips, as a float. It is for plots and statistics, never for accounts.
    pub fn as_f64(self) -> f64 {
        self.0 as f64 / 10.0
    }

    /// `None` if the sum does not fit.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    /// Adds without overflowing. Statistics use this, because an overflow in them must never stop a payout.
    pub const fn saturating_add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Neg for Chips {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

/// `7.5` or `-2`; with the `+` flag, a gain is `+2`.
impl fmt::Display for Chips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ..=-1 => f.write_str("-")?,
            1.. if f.sign_plus() => f.write_str("+")?,
            _ => {}
        }
        let size = self.0.unsigned_abs();
        match size % 10 {
            0 => write!(f, "{}", size / 10),
            tenths => write!(f, "{}.{tenths}", size / 10),
        }
    }
}

/// A whole number of chips. The cap keeps the winnings of the longest card list inside `Chips`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bet(u32);

impl Bet {
    pub const MIN: Self = Self(1);
    pub const MAX: Self = Self(1_000_000_000);

    /// `None` unless it is from [`Self::MIN`] to [`Self::MAX`].
    pub const fn new(chips: i64) -> Option<Self> {
        if chips >= Self::MIN.get() && chips <= Self::MAX.get() { Some(Self(chips as u32)) } else { None }
    }

    /// In whole chips.
    pub const fn get(self) -> i64 {
        self.0 as i64
    }

    /// The bet as money.
    pub const fn chips(self) -> Chips {
        Chips(self.get() * 10)
    }
}

impl Default for Bet {
    fn default() -> Self {
        Self(2)
    }
}

impl Mul<Payoff> for Bet {
    type Output = Chips;

    fn mul(self, payoff: Payoff) -> Chips {
        Chips(self.get() * i64::from(payoff.0))
    }
}

/// A stake or a result, in tenths of the first bet.
///
/// Only the rules make one. A round pays back at most 16 bets, or 160 tenths, so an `i16` cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Payoff(i16);

impl Payoff {
    pub const ZERO: Self = Self(0);
    pub const HALF: Self = Self(5);
    pub const BET: Self = Self(10);
    pub const SIX_TO_FIVE: Self = Self(12);
    pub const THREE_TO_TWO: Self = Self(15);
    /// The most that a seat can put up, and so the most that it can lose: four doubled hands and insurance.
    pub const MAX_STAKE: Self = Self(85);

    /// Every net result that a round could have, from the worst to the best.
    pub fn all_results() -> impl Iterator<Item = Self> {
        (-Self::MAX_STAKE.0..=Self::MAX_STAKE.0).map(Self)
    }

    /// Twice the payoff if the hand was doubled.
    #[inline]
    pub fn doubled_if(self, doubled: bool) -> Self {
        if doubled { self + self } else { self }
    }

    /// In tenths of the bet.
    pub const fn tenths(self) -> i16 {
        self.0
    }

    /// In bets, for odds and statistics.
    pub fn bets(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl Add for Payoff {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Neg for Payoff {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Sum for Payoff {
    fn sum<I: Iterator<Item = Self>>(payoffs: I) -> Self {
        payoffs.fold(Self::ZERO, Add::add)
    }
}
