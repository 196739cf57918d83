//! A number for each of several shoes. Arithmetic on them all at once compiles to vector instructions.

use std::ops::{Add, Div, Mul, Sub};

/// How many shoes are worked out side by side.
pub(super) const SHOES: usize = 16;

/// It is aligned to a cache line, so that no vector spans two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct PerShoe(pub [f64; SHOES]);

impl PerShoe {
    pub const ZERO: Self = Self::all(0.0);
    pub const ONE: Self = Self::all(1.0);

    /// The same number for every shoe.
    pub const fn all(number: f64) -> Self {
        Self([number; SHOES])
    }

    /// Each number, or the other's if that is larger.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.combine(other, f64::max)
    }

    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "one index runs through two arrays")]
    fn combine(mut self, other: Self, operation: impl Fn(f64, f64) -> f64) -> Self {
        for shoe in 0..SHOES {
            self.0[shoe] = operation(self.0[shoe], other.0[shoe]);
        }
        self
    }
}

impl Add for PerShoe {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.combine(other, f64::add)
    }
}

impl Sub for PerShoe {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, f64::sub)
    }
}

impl Mul for PerShoe {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.combine(other, f64::mul)
    }
}

impl Div for PerShoe {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        self.combine(other, f64::div)
    }
}
