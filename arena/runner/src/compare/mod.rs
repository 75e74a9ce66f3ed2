//! Which of two bots is better: paired games, their luck taken out, until the answer is known.

mod breakdown;
mod game_recorder;
mod luck_standings;
mod matchup;
mod running_totals;
mod sequential_test;

pub use breakdown::{Breakdown, CostlyHand, Subtotal};
pub use luck_standings::LuckRemover;
pub use matchup::{Design, Matchup, Request};
pub use running_totals::{Comparison, GAMES_FOR_A_VERDICT, RunningTotals, StopRule, Verdict};
pub use sequential_test::SequentialTest;
