//! Checking a run folder: every deal, seating, action and result, worked out again from the seed.

mod faults;
mod hands;
mod totals;

use super::Findings;
use crate::error::{Error, Result};
use crate::players::Registry;
use crate::records::Ledger;
use crate::run::{Cast, SavedRun};
use crate::text::{counted, grouped};
use hands::HandChecker;
use totals::TotalsChecker;

/// With `rerun`, the bots play again too, and their decisions and faults are compared.
pub(crate) fn check_run(run: &SavedRun, rerun: Option<&Registry>, findings: &mut Findings) -> Result<()> {
    let (manifest, folder, mut schedule) = (run.manifest(), run.folder().display(), run.schedule()?);
    run.stored_modules(|_| true)?;
    let cast = rerun.map(|registry| Cast::load(run, registry, |_| true)).transpose()?;
    if !manifest.has(Ledger::Hands) && cast.as_ref().is_none_or(|cast| !cast.absent.is_empty()) {
        let problem =
            "was played with --no-log, so it can be checked only with --rerun, and with all of its bots";
        return Err(Error::input(problem).in_file(run.folder()));
    }
    for (&entrant, reason) in cast.iter().flat_map(|cast| &cast.absent) {
        findings.note(format!("{folder}: {} was not rerun: {reason}", run.event().entrants()[entrant].name));
    }
    if !manifest.complete {
        findings.note(format!(
            "{folder} is incomplete: only {} of {} can be checked",
            grouped(run.games()),
            counted(manifest.games_planned, "game")
        ));
    }
    if run.games() == 0 {
        return Ok(());
    }

    let (mut hands, mut totals) = (HandChecker::open(run, cast.as_ref())?, TotalsChecker::open(run)?);
    for number in 1..=run.games() {
        let mut game = schedule.start(number);
        match hands.check_game(number, &mut game, findings)? {
            Some(faults) => totals.check_game(number, &game, &faults, findings)?,
            None => totals.skip_game(number)?,
        }
        if hands.ran_out() {
            return Ok(());
        }
    }
    if manifest.complete {
        hands.check_end(findings)?;
        totals.check_end(findings)?;
    }
    Ok(())
}
