//! Scores, intervals and ranks. Sums are exact, and the few steps in floating point use only
//! operations that IEEE 754 fixes, so every platform gives the same digits.

mod clustered_mean;
mod confidence_sequence;
mod fixed_interval;
mod interval;
pub mod rating;
mod sample_sums;
mod scoreboard;
mod standings;
mod win_rate;

pub use clustered_mean::ClusteredMean;
pub use confidence_sequence::{ConfidenceSequence, UNSEEN_SWINGS};
pub use fixed_interval::fixed_interval;
pub use interval::Confidence;
pub use sample_sums::{Sample, SampleSums};
pub use scoreboard::{PlayCounts, ScoreUnit, Scoreboard, rounded};
pub use standings::PlayStyleRates;
pub use standings::{Standing, Standings};
pub use win_rate::WinRate;
