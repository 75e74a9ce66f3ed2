//! Weighted ranges: the hands that a player may hold, and how likely each is.

mod notation;

use std::fmt;
use std::str::FromStr;

use crate::{Card, ParseError};

/// A weight for each of the 1,326 hands. Only the ratios matter, and a hand with weight 0 is left out.
///
/// ```
/// # use holdem_sdk::Range;
/// let range: Range = "QQ+, AKs, A5s-A2s:0.5".parse()?;
/// assert_eq!(range.hands().count(), 18 + 4 + 16);
/// assert_eq!(range.weight(["As".parse()?, "4s".parse()?]), 0.5);
/// # Ok::<(), holdem_sdk::ParseError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Range {
    weights: Vec<f64>,
}

/// Why a list of numbers is not a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The list has this many numbers, which is not 1,326.
    #[error("a range has 1,326 weights, not {0}")]
    Count(usize),
    /// The weight of this hand is negative, infinite or not a number.
    #[error("the weight of {}{} must be a finite number, 0 or more", .0[0], .0[1])]
    Invalid([Card; 2]),
}

impl Range {
    /// Every hand, in the order of the weights: `2c2d`, `2c2h`, and so on through [`Card::ALL`] to `2cAs`,
    /// then `2d2h`, and at last `AhAs`.
    pub const HANDS: &'static [[Card; 2]; 1326] = &{
        let mut hands = [[Card::ALL[0]; 2]; 1326];
        let mut pair = 0;
        while pair < 52 * 52 {
            let (low, high) = (pair / 52, pair % 52);
            if low < high {
                hands[position(low, high)] = [Card::ALL[low], Card::ALL[high]];
            }
            pair += 1;
        }
        hands
    };

    /// The range of a player who could hold anything.
    pub fn any() -> Self {
        Self { weights: vec![1.0; Self::HANDS.len()] }
    }

    /// The range with these weights, in the order of [`Range::HANDS`].
    pub fn from_weights(weights: impl IntoIterator<Item = f64>) -> Result<Self, WeightsError> {
        let weights: Vec<f64> = weights.into_iter().collect();
        if weights.len() != Self::HANDS.len() {
            return Err(WeightsError::Count(weights.len()));
        }
        match weights.iter().position(|weight| !(0.0..f64::INFINITY).contains(weight)) {
            Some(index) => Err(WeightsError::Invalid(Self::HANDS[index])),
            None => Ok(Self { weights }),
        }
    }

    /// The weights, in the order of [`Range::HANDS`].
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The weight of a hand, whose cards may be in either order.
    pub fn weight(&self, hand: [Card; 2]) -> f64 {
        index_of(hand).map_or(0.0, |index| self.weights[index])
    }

    /// The hands whose weight is above 0, with their weights.
    pub fn hands(&self) -> impl Iterator<Item = ([Card; 2], f64)> {
        Self::HANDS.iter().copied().zip(self.weights.iter().copied()).filter(|&(_, weight)| weight > 0.0)
    }

    fn empty() -> Self {
        Self { weights: vec![0.0; Self::HANDS.len()] }
    }

    fn set(&mut self, hand: [Card; 2], weight: f64) {
        if let Some(index) = index_of(hand) {
            self.weights[index] = weight;
        }
    }
}

/// The range of one hand. It is empty if the two cards are the same.
impl From<[Card; 2]> for Range {
    fn from(hand: [Card; 2]) -> Self {
        let mut range = Self::empty();
        range.set(hand, 1.0);
        range
    }
}

impl FromStr for Range {
    type Err = ParseError;

    /// Reads terms such as `QQ+`, `AKs`, `A5s-A2s:0.5`, `Kxs`, `AhKh` and `any`. Where two terms have the
    /// same hand, the later one sets its weight.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        notation::parse(text)
    }
}

impl fmt::Debug for Range {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.hands()).finish()
    }
}

fn index_of(hand: [Card; 2]) -> Option<usize> {
    let [first, second] = hand.map(Card::index);
    (first != second).then(|| position(first.min(second), first.max(second)))
}

const fn position(low: usize, high: usize) -> usize {
    low * (101 - low) / 2 + high - 1
}
