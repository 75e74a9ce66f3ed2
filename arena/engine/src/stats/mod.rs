//! Scores, intervals and ranks. Sums are exact, and the few steps in floating point use only
//! operations that IEEE 754 fixes, so every platform gives the same digits.

mod confidence_sequence;
mod interval;
pub mod rating;
mod scoreboard;
mod standings;
mod tally;
mod win_rate;

pub use confidence_sequence::ConfidenceSequence;
pub use scoreboard::{Measure, PlayCounts, Scoreboard, rounded};
pub use standings::Rates;
pub use standings::{Standing, Standings};
pub use tally::{Sample, Tally};
pub use win_rate::WinRate;
