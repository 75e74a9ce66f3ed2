//! Scores, intervals and ranks. Sums are exact, and the few steps in floating point use only
//! operations that IEEE 754 fixes, so every platform gives the same digits.

mod interval;
pub mod rating;
mod scoreboard;
mod sequence;
mod standings;
mod tally;
mod win_rate;

pub use scoreboard::{Measure, Play, Scoreboard, rounded};
pub use sequence::Sequence;
pub use standings::Rates;
pub use standings::{Standing, Standings};
pub use tally::{Sample, Tally};
pub use win_rate::WinRate;
