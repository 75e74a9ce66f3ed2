//! Scores, intervals and ranks. Sums are exact, and the few steps in floating point use only
//! operations that IEEE 754 fixes, so every platform gives the same digits.

mod interval;
pub(crate) mod rating;
mod scoreboard;
mod sequence;
mod standings;
mod tally;
mod win_rate;

pub(crate) use scoreboard::{Measure, Play, Scoreboard, rounded};
pub(crate) use sequence::Sequence;
pub(crate) use standings::Rates;
pub use standings::{Standing, Standings};
pub(crate) use tally::{Sample, Tally};
pub(crate) use win_rate::WinRate;
