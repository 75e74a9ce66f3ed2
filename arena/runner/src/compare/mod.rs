//! Which of two bots is better: paired games, their luck taken out, until the answer is known.

mod breakdown;
mod evidence;
mod judge;
mod luck_standings;
mod matchup;
mod notes;

pub use breakdown::{Breakdown, Cost, Part};
pub use evidence::{Comparison, Evidence, GAMES_FOR_A_VERDICT, StopRule, Verdict};
pub use judge::Judge;
pub use luck_standings::LuckRemover;
pub use matchup::{Design, Matchup, Request};
