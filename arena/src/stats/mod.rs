//! Scores, intervals and ranks. Sums are exact, and the few steps in floating point use only
//! operations that IEEE 754 fixes, so every platform gives the same digits.

mod interval;
mod standings;
mod tally;

pub(crate) use standings::{Measure, Scoreboard};
pub use standings::{Standing, Standings};
pub(crate) use tally::Sample;
