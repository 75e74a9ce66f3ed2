//! Following a run from a terminal: a progress bar, and a clean stop on Ctrl-C.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::TERM_SIGNALS;

use crate::cli::output;
use crate::error::{Error, Result};
use crate::run::{Claim, Outcome, Progress, Session, Watcher};
use crate::text::counted;

const TEMPLATE: &str = "{spinner} {elapsed:>3} {wide_bar} {human_pos}/{human_len} games, {msg}";

pub(super) fn play(session: &Session, folder: Claim) -> Result<Outcome> {
    let style = |template: &str| ProgressStyle::with_template(template).expect("the template is valid");
    let start = session.already_played().games;
    let bar = ProgressBar::new(session.event().games().into())
        .with_style(style(TEMPLATE))
        .with_position(start.into());
    bar.reset_eta();
    let (stop, stopping_ticks) = (stop_on_signals()?, Cell::new(0));
    let show = |progress: Progress| {
        // Until a game has finished, there is nothing to estimate the rest from.
        if bar.position() == u64::from(start) && progress.games > start {
            bar.set_style(style(&format!("{TEMPLATE}, {{eta}} left")));
        }
        bar.set_position(progress.games.into());
        bar.set_message(counted(progress.hands, "hand"));
        bar.tick();
        if stop.load(Ordering::Relaxed) && stopping_ticks.replace(stopping_ticks.get() + 1) == 5 {
            bar.suspend(|| {
                output::note("Stopping after the hands in play. Press Ctrl-C again to quit at once.")
            });
        }
    };
    let outcome = session.play(folder, &Watcher { on_progress: &show, stop: &stop });
    bar.finish_and_clear();
    outcome
}

/// The first signal asks the run to stop, and a second ends the process.
fn stop_on_signals() -> Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    let register = || {
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register_conditional_default(signal, stop.clone())?;
            signal_hook::flag::register(signal, stop.clone())?;
        }
        Ok(())
    };
    register()
        .map_err(|cause: std::io::Error| Error::host(format_args!("signals cannot be handled: {cause}")))?;
    Ok(stop)
}
