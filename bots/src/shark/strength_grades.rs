//! Hands sorted into sixteen grades, so that a range is sixteen numbers.

use std::array;
use std::ops::{Add, Mul};

pub(super) const GRADES: usize = 16;

/// The grade of a hand that `share` of all hands beat, from 0 for the best up to [`GRADES`].
///
/// Big pots are played with good hands, so grades are finest there: the first holds 0.4% of all hands, and
/// the last 12%.
pub(super) fn grade_of(share: f32) -> f32 {
    GRADES as f32 * share.sqrt()
}

/// A figure for each grade: a chance, a weight or an equity.
#[derive(Clone, Copy, Debug)]
pub(super) struct ByGrade(pub [f32; GRADES]);

impl ByGrade {
    pub const ZERO: Self = Self([0.0; GRADES]);
    pub const ONE: Self = Self([1.0; GRADES]);
    /// The middle of each grade, on the scale of [`grade_of`].
    pub const MIDDLES: Self =
        Self([0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5, 10.5, 11.5, 12.5, 13.5, 14.5, 15.5]);

    /// By halves, which the processor can add several at a time.
    #[inline(always)]
    pub fn sum(self) -> f32 {
        let half: [f32; 8] = array::from_fn(|grade| self.0[grade] + self.0[grade + 8]);
        let quarter: [f32; 4] = array::from_fn(|grade| half[grade] + half[grade + 4]);
        (quarter[0] + quarter[2]) + (quarter[1] + quarter[3])
    }

    /// The chances of not doing what these are the chances of.
    pub fn opposite(self) -> Self {
        Self::ONE + self * -1.0
    }

    /// The smaller figure for each grade.
    pub fn min(self, other: Self) -> Self {
        Self(array::from_fn(|grade| self.0[grade].min(other.0[grade])))
    }

    /// Scaled to add up to 1.
    pub fn normalised(self) -> Self {
        self * (1.0 / self.sum())
    }
}

impl Add for ByGrade {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        for grade in 0..GRADES {
            self.0[grade] += other.0[grade];
        }
        self
    }
}

impl Mul for ByGrade {
    type Output = Self;

    #[inline(always)]
    fn mul(mut self, other: Self) -> Self {
        for grade in 0..GRADES {
            self.0[grade] *= other.0[grade];
        }
        self
    }
}

impl Mul<f32> for ByGrade {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self([factor; GRADES])
    }
}
