//! How a bot plays and where it goes wrong, from the log of any run.
//! `docs/internals/leak-statistics.md` has the methods.

mod decision;
mod gain;
mod hand_class;
mod report;
mod size_tell;
mod spots;
#[cfg(test)]
mod tests;
mod tracker;
mod wording;

use std::ops::ControlFlow;

use holdem_engine::stats::Confidence;

use crate::error::Result;
use crate::records::logged_hand::HandRow;
use crate::saved::{HandLog, SavedRun};
use decision::ReviewedHand;
use gain::Played;
pub use report::{BetSizeStrength, Figure, Frequency, Leak, LeakKind, LeakReport, Part};
use size_tell::SizeTally;
use spots::SpotTally;
use tracker::TrackerTally;

/// The chance that a bot without leaks gets one listed, over all the tests together.
const FALSE_ALARM_RISK: f64 = 0.05;
/// In bb/100. A long run would otherwise list faults that are certain and do not matter.
const LEAST_WORTH: f64 = 0.5;
const MAX_LEAKS: usize = 5;

/// All that is counted for one bot. Its size does not depend on the number of hands.
#[derive(Default)]
struct BotTally {
    hands: u64,
    games: u32,
    last_game: u32,
    tracker: TrackerTally,
    spots: SpotTally,
    sizes: SizeTally,
}

/// The report on the player of this name, from every game.
pub fn of_player(run: &SavedRun, name: &str) -> Result<LeakReport> {
    Ok(of_entrants(run, &[run.event().entrant_named(name)?], run.games())?.remove(0))
}

/// A report for each of `entrants`, from one pass over the first `games` games.
pub fn of_entrants(run: &SavedRun, entrants: &[usize], games: u32) -> Result<Vec<LeakReport>> {
    let event = run.event();
    let mut slots = vec![None; event.entrants().len()];
    entrants.iter().enumerate().for_each(|(slot, &entrant)| slots[entrant] = Some(slot));
    let mut tallies: Vec<BotTally> = entrants.iter().map(|_| BotTally::default()).collect();

    let mut add = |row: HandRow<'_>| {
        if row.entrants(run.entrant_index())?.iter().all(|&entrant| slots[entrant].is_none()) {
            return Ok(());
        }
        let logged = row.to_hand(run.entrant_index())?;
        let hand = ReviewedHand::of_log(&logged, event.structure()).map_err(|problem| {
            row.error(format_args!("{}: {problem}; run `arena verify` for details", logged.id))
        })?;
        for (player, &entrant) in logged.entrants.iter().enumerate() {
            if let Some(slot) = slots[entrant] {
                tallies[slot].add(&hand, player);
            }
        }
        Ok(())
    };
    HandLog::require(run, 1)?.each_row(games, |_, row| add(row).map(ControlFlow::Continue))?;
    let names = entrants.iter().map(|&entrant| &event.entrants()[entrant].name);
    Ok(tallies.iter().zip(names).map(|(tally, name)| tally.report(name)).collect())
}

impl BotTally {
    fn add(&mut self, hand: &ReviewedHand, player: usize) {
        self.hands += 1;
        self.games += u32::from(self.last_game != hand.id.game());
        self.last_game = hand.id.game();
        self.tracker.add(hand, player);
        self.spots.add(hand, player);
        self.sizes.add(hand, player);
    }

    fn report(&self, name: &str) -> LeakReport {
        let tests = self.spots.tests() + self.sizes.tests();
        // Bonferroni's correction, which holds however the tests depend on each other.
        let confidence = Confidence::one_sided(FALSE_ALARM_RISK / tests.max(1) as f64);
        let played = Played { games: self.games, hands: self.hands };
        let mut found = self.spots.leaks(confidence, played);
        found.extend(self.sizes.leaks(confidence, played));
        found.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        let mut leaks: Vec<Leak> = Vec::new();
        for leak in found.into_iter().filter(|leak| leak.worth >= LEAST_WORTH) {
            // One habit often shows at several sizes or with several hands, and would fill the list.
            if !leaks.iter().any(|worse| (worse.kind, worse.street) == (leak.kind, leak.street)) {
                leaks.push(leak);
            }
        }
        leaks.truncate(MAX_LEAKS);
        LeakReport {
            player: name.to_owned(),
            games: self.games,
            hands: self.hands,
            tests,
            leaks,
            figures: self.tracker.figures(),
            bet_sizes: self.sizes.strengths(),
        }
    }
}
