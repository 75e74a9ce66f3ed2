//! Checking a run folder: every deal, seating, action and result, worked out again from the seed.

mod faults;
mod hands;
mod parallel;
mod totals;

use holdem_engine::Game;

use super::{Findings, OnHand};
use crate::error::{Error, Result};
use crate::players::Registry;
use crate::records::difference::Difference;
use crate::records::{RunFile, standings};
use crate::saved::{LoadedBots, SavedRun};
use crate::text::{counted, grouped};
use hands::HandChecker;
use totals::TotalsChecker;
pub use totals::check_rows;

/// With `rerun`, the bots play again too, and their decisions and faults are compared.
pub fn check_run(
    run: &SavedRun,
    rerun: Option<&Registry>,
    findings: &mut Findings,
    on_hand: OnHand<'_>,
) -> Result<()> {
    let (manifest, folder, mut schedule) = (run.manifest(), run.folder().display(), run.schedule()?);
    // Either way, each module's hash is checked.
    let bots = match rerun {
        Some(registry) => Some(LoadedBots::load(run, registry, |_| true)?),
        None => run.stored_modules(|_| true).map(|_| None)?,
    };
    if !manifest.has(RunFile::Hands) && bots.as_ref().is_none_or(|bots| !bots.absent.is_empty()) {
        let error = Error::input("has no hand log, so it can be checked only by rerunning all of its bots");
        return Err(error
            .with_hint("a run that was played with --no-log works only with --rerun")
            .in_file(run.folder()));
    }
    if run.games() == 0 && manifest.games_played == 0 {
        let error = Error::input("has no finished game to check").in_file(run.folder());
        return Err(if manifest.is_resumable() { error.with_hint("--resume continues it") } else { error });
    }
    for (&entrant, reason) in bots.iter().flat_map(|bots| &bots.absent) {
        findings.not_rerun += 1;
        findings.note(format!("{folder}: {} was not rerun: {reason}", run.event().entrants()[entrant].name));
    }
    let (has_all_games, has_standings) =
        (run.games() == manifest.games_planned, run.folder().join(standings::FILE_NAME).exists());
    if !manifest.complete {
        findings.incomplete_runs += 1;
        findings.note(format!(
            "{folder} is incomplete: it holds {} of {}",
            grouped(run.games()),
            counted(manifest.games_planned, "game")
        ));
        // Calling a run incomplete must not be a way to keep rows from being checked.
        let claimed = if has_standings { manifest.games_planned } else { manifest.games_played };
        if run.games() < claimed {
            let found = format_args!("{}, as far as the journal and the files' lengths show", run.games());
            findings.fail(run.folder(), None, "the run", Difference::new("games_played", claimed, found));
        }
    }
    if run.games() == 0 || parallel::check(run, bots.as_ref(), findings, on_hand)? {
        return Ok(());
    }

    let (mut hands, mut totals) = (HandChecker::open(run, bots.as_ref())?, TotalsChecker::open(run)?);
    for number in 1..=run.games() {
        let mut game = Game::start(&mut schedule, number);
        match hands.check_game(number, &mut game, findings, on_hand)? {
            Some(result) => totals.check_game(result, findings)?,
            None => totals.skip_game(number)?,
        }
        if hands.ran_out {
            return Ok(());
        }
    }
    if has_all_games {
        hands.check_end(findings)?;
        totals.check_end(manifest.complete || has_standings, findings)?;
    }
    Ok(())
}
