//! Amounts of chips.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};

/// A whole number of chips. Two thirds of the pot is `view.pot() * 2 / 3`.
///
/// An event has at most 10^15 chips in play, so any amount is exact as an `f64` too.
///
/// Arithmetic never wraps: going below zero panics in every build. See [`Chips::saturating_sub`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chips(pub u64);

impl Chips {
    /// No chips.
    pub const ZERO: Chips = Chips(0);

    /// The difference, or zero if `other` is larger.
    #[inline]
    #[must_use]
    pub const fn saturating_sub(self, other: Chips) -> Chips {
        Chips(self.0.saturating_sub(other.0))
    }

    /// The amount as a float, for ratios.
    #[inline]
    pub const fn as_f64(self) -> f64 {
        self.0 as f64
    }
}

impl Add for Chips {
    type Output = Chips;

    #[inline]
    fn add(self, other: Chips) -> Chips {
        Chips(self.0.strict_add(other.0))
    }
}

impl Sub for Chips {
    type Output = Chips;

    #[inline]
    fn sub(self, other: Chips) -> Chips {
        Chips(self.0.strict_sub(other.0))
    }
}

impl AddAssign for Chips {
    #[inline]
    fn add_assign(&mut self, other: Chips) {
        *self = *self + other;
    }
}

impl SubAssign for Chips {
    #[inline]
    fn sub_assign(&mut self, other: Chips) {
        *self = *self - other;
    }
}

impl Mul<u64> for Chips {
    type Output = Chips;

    #[inline]
    fn mul(self, factor: u64) -> Chips {
        Chips(self.0.strict_mul(factor))
    }
}

/// Rounds down.
impl Div<u64> for Chips {
    type Output = Chips;

    #[inline]
    fn div(self, divisor: u64) -> Chips {
        Chips(self.0 / divisor)
    }
}

impl Sum for Chips {
    fn sum<I: Iterator<Item = Chips>>(amounts: I) -> Chips {
        amounts.fold(Chips::ZERO, Add::add)
    }
}

impl fmt::Display for Chips {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "overflow")]
    fn going_below_zero_panics() {
        let _ = Chips(10) - Chips(30);
    }
}
