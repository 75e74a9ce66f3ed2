//! Closing and playing each night when its deadline has come, also one that came while no server ran.

use std::sync::atomic::Ordering;
use std::time::Duration;

use holdem_runner::error::Result;

use super::TICK;
use super::league_site::ServerState;
use crate::league::League;

/// After an attempt that did nothing, as when a command holds the lock on the nights.
const RETRY: Duration = Duration::from_secs(1);
/// After one that failed, which may have checked every bot again.
const RETRY_AFTER_ERROR: Duration = Duration::from_secs(30);

pub(super) fn keep_schedule(shared: &ServerState) {
    let (mut out_of_time, mut last_problem) = (None, None);
    let entered = League::open(&shared.cache.folder)
        .and_then(|league| league.enter_kept_uploads(&shared.registry, &shared.notify));
    shared.warn_once(
        &mut None,
        entered,
        "uploads from before the restart are checked when their night closes",
    );
    let _ = shared.has_entered_kept_uploads.set(());
    while shared.pause(TICK) {
        let snapshot = shared.cache.snapshot();
        let due = snapshot.league_state.night_due().filter(|_| !snapshot.league_state.is_published);
        // A night that ran out of time is the organiser's to continue, to play without a bot, or to void.
        if due.is_none() || due == out_of_time {
            continue;
        }
        // A night that fails again and again must not keep interrupting the challenges.
        shared.is_busy_with_a_night.store(last_problem.is_none(), Ordering::Relaxed);
        let outcome = play_due_night(shared, &mut out_of_time);
        shared.is_busy_with_a_night.store(false, Ordering::Relaxed);
        let pause = if outcome.is_ok() { RETRY } else { RETRY_AFTER_ERROR };
        shared.warn_once(&mut last_problem, outcome, "the scheduled night is tried again twice a minute");
        shared.pause(pause);
    }
}

fn play_due_night(shared: &ServerState, out_of_time: &mut Option<u32>) -> Result<()> {
    let (league, notify) = (League::open(&shared.cache.folder)?, shared.notify);
    let Some(mut night) = league.begin_scheduled_night(&shared.registry, &notify)? else { return Ok(()) };
    shared.is_busy_with_a_night.store(true, Ordering::Relaxed);
    let number = night.number;
    if let Some((session, claim)) = night.games.take() {
        notify(&format!("Playing night {number}."));
        night
            .warnings
            .iter()
            .chain(session.warnings())
            .for_each(|warning| notify(&format!("warning: {warning}")));
        let played = shared.registry.cancel.follow(&|_| {}, None, |hooks| session.play(claim, hooks))?;
        league.add_costs(number, &session)?;
        if !played.results.is_complete() {
            if played.is_out_of_time {
                *out_of_time = Some(number);
                let league_state = league.league_state()?;
                notify(&format!(
                    "error: night {number} reached `max_minutes` with too few games to count, and later nights wait \
                     for it. Continue it with `arena league night`, perhaps with --without, or void it. {}",
                    league.costs(&league_state, league_state.night(number)?)?.summary().unwrap_or_default()
                ));
            }
            return Ok(());
        }
    }
    league.finish_night(night)?;
    let is_held = league.league_state()?.night(number)?.is_held();
    notify(&format!(
        "Night {number} is {}.",
        if is_held { "played, and held until `arena league reveal`" } else { "recorded" }
    ));
    Ok(())
}
