//! Following a run from a terminal: a progress bar, and a clean stop on Ctrl-C.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use holdem_runner::error::Result;
use holdem_runner::executor::{Progress, RunHooks, StopCondition};
use holdem_runner::records::logs;
use holdem_runner::run::{LockedFolder, PreparedRun, SessionResult};
use holdem_runner::text::{counted, grouped};
use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};

use super::{output, signals};

const TEMPLATE: &str = "{spinner} {elapsed:>3} {wide_bar} {human_pos}/{human_len} games, {msg}";
/// When the costliest bots are first named. The wait then doubles, so that a log file stays short.
const FIRST_COST_NOTE: Duration = Duration::from_secs(10);

/// A run that shows its estimate as it goes.
#[derive(Clone, Copy)]
pub(super) struct ComparisonProgress<'a> {
    /// A comparison's length is not known, so it has no bar.
    pub has_bar: bool,
    pub stop_condition: &'a dyn StopCondition,
    pub describe: &'a dyn Fn() -> String,
}

pub(super) fn play(
    session: &PreparedRun,
    folder: LockedFolder,
    following: Option<ComparisonProgress<'_>>,
) -> Result<SessionResult> {
    play_showing(session, folder, following, true)
}

/// Names no bot, since its time and its log show how long it has survived.
#[cfg(feature = "league")]
pub(super) fn play_in_secret(session: &PreparedRun, folder: LockedFolder) -> Result<SessionResult> {
    play_showing(session, folder, None, false)
}

fn play_showing(
    session: &PreparedRun,
    folder: LockedFolder,
    following: Option<ComparisonProgress<'_>>,
    names_bots: bool,
) -> Result<SessionResult> {
    let style = |template: &str| ProgressStyle::with_template(template).expect("the template is valid");
    let has_bar = following.is_none_or(|following| following.has_bar);
    let start = session.already_played().games;
    let bar = ProgressBar::new(session.manifest().games_due().into())
        .with_style(style(if has_bar { TEMPLATE } else { "{spinner} {elapsed:>3} {wide_msg}" }))
        .with_position(start.into());
    bar.reset_eta();
    let (signalled, stop, stopping_ticks) =
        (signals::stop_requested()?, AtomicBool::new(false), Cell::new(0));
    stop.store(signalled.load(Ordering::Relaxed), Ordering::Relaxed);
    let next_cost_note = Cell::new(FIRST_COST_NOTE);
    let show = |progress: Progress| {
        // Until a game has finished, there is nothing to estimate the rest from.
        if has_bar && bar.position() == u64::from(start) && progress.games > start {
            bar.set_style(style(&format!("{TEMPLATE}, {{eta}} left")));
        }
        bar.set_position(progress.games.into());
        bar.set_message(
            following.map_or_else(|| counted(progress.hands, "hand"), |following| (following.describe)()),
        );
        bar.tick();
        if following.is_none() && bar.elapsed() >= next_cost_note.get() {
            next_cost_note.set(2 * bar.elapsed());
            let note = format!(
                "After {}: {} of {}. {}",
                FormattedDuration(bar.elapsed()),
                grouped(progress.games),
                counted(session.manifest().games_due(), "game"),
                session.costs().summary().filter(|_| names_bots).unwrap_or_default()
            );
            bar.suspend(|| output::note(note));
        }
        stop.fetch_or(signalled.load(Ordering::Relaxed), Ordering::Relaxed);
        if signalled.load(Ordering::Relaxed) && stopping_ticks.replace(stopping_ticks.get() + 1) == 5 {
            bar.suspend(|| {
                output::note("Stopping after the hands in play. Press Ctrl-C again to quit at once.")
            });
        }
    };
    let stop_condition = following.map(|following| following.stop_condition);
    let path = folder.path().to_owned();
    let outcome =
        session.play(folder, &RunHooks { on_progress: &show, stop: &stop, stop_condition, human: None });
    bar.finish_and_clear();
    if let Some(warning) = logs::full_warning(&path, session.manifest()).filter(|_| names_bots) {
        output::warn(warning);
    }
    outcome
}
