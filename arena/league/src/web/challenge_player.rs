//! Playing the queue of challenges, one at a time and never beside a night.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;

use holdem_runner::error::{Error, Result};

use super::TICK;
use super::league_site::ServerState;
use crate::league::League;
use crate::league::challenges::ChallengeQueue;

pub(super) fn play_challenges(shared: &ServerState) {
    let mut last_problem = None;
    while shared.pause(TICK) {
        if !must_wait(shared) {
            shared.warn_once(
                &mut last_problem,
                play_next(shared),
                "no challenge is played until that is fixed",
            );
        }
    }
}

fn must_wait(shared: &ServerState) -> bool {
    shared.is_stopping()
        || shared.is_busy_with_a_night.load(Ordering::Relaxed)
        || shared.cache.snapshot().is_night_in_play()
}

fn play_next(shared: &ServerState) -> Result<()> {
    let Some(queue) = ChallengeQueue::open(&shared.cache.folder)? else { return Ok(()) };
    let Some(_lock) = queue.try_lock()? else { return Ok(()) };
    let Some(challenge) = queue.next()? else { return Ok(()) };
    let league = League::open(&shared.cache.folder)?;
    let play = || league.play_challenge(&queue, &challenge, &shared.registry, &|| must_wait(shared));
    let played =
        catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| Err(Error::host("its play crashed")));
    if let Err(error) = played
        && !shared.is_stopping()
    {
        // The error may name files, or quote the other bot's code.
        (shared.notify)(&format!("error: challenge {}: {error}", challenge.id));
        queue.set_failed(challenge.id, "it could not be played; the organiser's terminal says why")?;
    }
    queue.prune(u64::from(shared.settings.challenges_mb.get()) << 20)
}
