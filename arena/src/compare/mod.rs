//! Which of two bots is better: paired games, their luck taken out, until the answer is known.

mod breakdown;
mod evidence;
mod judge;
mod luck_standings;
mod matchup;
mod notes;

pub(crate) use breakdown::{Breakdown, Cost, Part};
pub(crate) use evidence::{Comparison, Evidence, GAMES_FOR_A_VERDICT, StopRule, Verdict};
pub(crate) use judge::Judge;
pub(crate) use luck_standings::LuckRemover;
pub(crate) use matchup::{Design, Matchup, Request};
