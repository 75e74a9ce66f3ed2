//! Prize points, held as whole millionths so that sums are exact in any order.

/// A tournament prize, in points. It is exact to a millionth of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Prize {
    micros: u64,
}

impl Prize {
    #[doc(hidden)]
    pub const MICROS_PER_POINT: u64 = 1_000_000;
    /// The largest prize. With six decimals this is 15 digits, all of which an `f64` holds.
    pub const MAX_POINTS: u64 = 1_000_000_000;

    /// Rounds to a millionth. `None` if `points` is negative, too large or not a number.
    pub fn from_points(points: f64) -> Option<Self> {
        let micros = (points * Self::MICROS_PER_POINT as f64).round() as u64;
        (0.0..=Self::MAX_POINTS as f64).contains(&points).then_some(Self { micros })
    }

    /// What each player gets when a tie covers these places' prizes, to the nearest millionth.
    pub(crate) fn split(prizes: impl ExactSizeIterator<Item = Prize>) -> Self {
        let players = prizes.len() as u128;
        let total: u128 = prizes.map(|prize| u128::from(prize.micros)).sum();
        Self { micros: ((total + players / 2) / players) as u64 }
    }

    /// The prize in millionths of a point.
    pub fn micros(self) -> u64 {
        self.micros
    }

    /// The prize in points.
    pub fn points(self) -> f64 {
        self.micros as f64 / Self::MICROS_PER_POINT as f64
    }
}
