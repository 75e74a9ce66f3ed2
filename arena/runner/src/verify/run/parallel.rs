//! Checking a run on all cores, which is all that a run with nothing wrong needs.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};

use holdem_engine::Game;

use super::faults::FaultChecker;
use super::hands::HandChecker;
use super::totals::{GameResult, TotalsChecker};
use crate::error::{Error, Result};
use crate::executor::{ThreadCount, cores};
use crate::players::LoadedBot;
use crate::saved::game_ranges::{GameRange, GameRanges, Progress, USUAL_RANGE_HANDS};
use crate::saved::{LoadedBots, SavedRun};
use crate::verify::{Findings, OnHand};

/// Little is kept of a range, so it can be long.
const READ_SIZES: RangeInclusive<u64> = USUAL_RANGE_HANDS..=10 * USUAL_RANGE_HANDS;
/// Bots take far longer than reading does.
const RERUN_SIZES: RangeInclusive<u64> = 1..=USUAL_RANGE_HANDS;

/// Returns false, and leaves `findings` as they were, if the run must be checked from its start by one thread.
/// What is said of a wrong hand depends on the rows before it.
pub(super) fn check(
    run: &SavedRun,
    bots: Option<&LoadedBots>,
    findings: &mut Findings,
    on_hand: OnHand<'_>,
) -> Result<bool> {
    let (sizes, threads) = match bots {
        // Such bots may share state, and were played in order.
        Some(bots) if bots.field.programs().any(LoadedBot::is_in_process) => return Ok(false),
        Some(bots) => (RERUN_SIZES, ThreadCount::of_this_machine(run.event(), &bots.field, None).threads),
        None => (READ_SIZES, cores()),
    };
    let ranges = GameRanges::of(run, sizes, threads).filter(|_| run.games() == run.manifest().games_planned);
    let (Some(ranges), Ok(mut totals)) = (ranges, TotalsChecker::open(run)) else { return Ok(false) };

    let is_stopped = &AtomicBool::new(false);
    let new_reader = || {
        let (mut checker, mut schedule) = (HandChecker::open(run, bots).ok()?, run.schedule().ok()?);
        Some(move |range: &GameRange| {
            let mut found = Findings::default();
            let check_stopped =
                |_| if is_stopped.load(Ordering::Relaxed) { Err(Error::host("stopped")) } else { Ok(()) };
            checker.seek(range).ok()?;
            let check = |number| {
                checker
                    .check_game(number, &mut Game::start(&mut schedule, number), &mut found, &check_stopped)
                    .ok()?
            };
            let results: Vec<GameResult> = range.games().map(check).collect::<Option<_>>()?;
            (found.failed == 0 && checker.ends_at(range).ok()?).then_some((found.hands, results))
        })
    };
    let mut found = findings.clone();
    let on_progress = |progress: Progress<(u64, Vec<GameResult>)>| {
        if let Progress::Done((hands, results)) = progress {
            found.hands += hands;
            results.into_iter().try_for_each(|result| totals.check_game(result, &mut found))?;
        }
        on_hand(found.hands)
    };
    let stop = |has_failed| {
        is_stopped.store(true, Ordering::Relaxed);
        // An interrupted bot cannot play again.
        bots.filter(|_| has_failed).inspect(|bots| bots.field.interrupt());
    };
    let done = ranges.read(new_reader, on_progress, stop);
    if done.as_ref().is_ok_and(|done| done.game < run.games()) {
        return Ok(false);
    }
    *findings = found;
    done?;
    FaultChecker::open(run)?.note_if_withheld(findings);
    totals.check_end(true, findings).map(|()| true)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Event;
    use crate::players::Registry;
    use crate::run::Run;

    #[test]
    fn an_honest_run_needs_no_second_reading() {
        let event = Event::from_toml("format = 'cash'\nentrants = [{ bot = 'random', copies = 3 }]").unwrap();
        let folder = tempfile::tempdir().unwrap();
        Run::new(event).seed("a").games(70).play(&Registry::house(), folder.path()).unwrap();
        let (run, mut findings) = (SavedRun::open(folder.path()).unwrap(), Findings::default());
        let is_done = check(&run, None, &mut findings, &|_| Ok(())).unwrap();
        assert_eq!((is_done, findings.hands), if cores() > 1 { (true, 7_000) } else { (false, 0) });
    }
}
