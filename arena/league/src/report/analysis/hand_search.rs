//! Finding hands in a run's log, by their id or by a filter. Each search reads a bounded part of it.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::ControlFlow;

use holdem_runner::error::Result;
use holdem_runner::records::logged_hand::play_order;
use holdem_runner::saved::{HandLog, SavedRun};
use holdem_sdk::HandId;

use super::LoggedHand;

/// About how many rows one search reads, in whole games.
const MAX_SEARCHED: u64 = 300_000;

/// A hand, with its neighbours at the same table.
pub struct HandInContext {
    pub hand: LoggedHand,
    pub previous: Option<HandId>,
    pub next: Option<HandId>,
}

#[derive(Clone, Copy, Default)]
pub struct HandFilter {
    /// An entrant who was dealt in.
    pub bot: Option<usize>,
    /// The least pot, in big blinds.
    pub pot: Option<f64>,
    /// Whether `bot`, or without one any bot, must have had a fault.
    pub has_fault: bool,
    /// The first hand that is looked at.
    pub from: Option<HandId>,
}

pub struct FoundHand {
    pub hand: LoggedHand,
    /// Each entrant who had a fault in it, with the kind of their first.
    pub faults: Vec<(usize, String)>,
}

/// Finds a hand, reading only its game.
pub fn find_hand(run: &SavedRun, wanted: HandId) -> Result<Option<HandInContext>> {
    let log = (wanted.game() <= run.games()).then(|| HandLog::open(run, wanted.game()));
    let Some(log) = log.transpose()?.flatten() else { return Ok(None) };
    let (mut hand, mut previous, mut next) = (None, None, None);
    log.each_row(wanted.game(), |id, row| {
        match id.round().cmp(&wanted.round()) {
            _ if id.table() != wanted.table() => {}
            Ordering::Less => previous = Some(id),
            Ordering::Equal => hand = Some(row.to_hand(run.entrant_index())?),
            Ordering::Greater => next = Some(id),
        }
        let is_past = next.is_some() || id.round() > wanted.round().saturating_add(1);
        Ok(if is_past { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok(hand.map(|hand| HandInContext { hand, previous, next }))
}

/// Up to `limit` hands in the order of play, and where to go on if the search did not reach the run's end.
pub fn search(run: &SavedRun, filter: &HandFilter, limit: usize) -> Result<(Vec<FoundHand>, Option<HandId>)> {
    let from = filter.from.unwrap_or(HandId::new(1, 1, 1));
    if from.game() > run.games() {
        return Ok((Vec::new(), None));
    }
    let hands_per_game = run.hands()?.unwrap_or(0) / u64::from(run.games());
    let games = (MAX_SEARCHED / hands_per_game.max(1)).max(1) as u32;
    let last_game = run.games().min(from.game().saturating_add(games - 1));
    let mut rest = (last_game < run.games()).then(|| HandId::new(last_game + 1, 1, 1));

    let mut faults = HashMap::<HandId, Vec<(usize, String)>>::new();
    run.each_fault(from.game()..=last_game, |entrant, id, kind, _| {
        let known = faults.entry(id).or_default();
        if known.iter().all(|&(other, _)| other != entrant) {
            known.push((entrant, kind.to_owned()));
        }
    })?;
    let is_wanted = |entrant: &usize| filter.bot.is_none_or(|bot| bot == *entrant);
    let mut found = Vec::new();
    HandLog::require(run, from.game())?.each_row(last_game, |id, row| {
        let faults = faults.remove(&id).unwrap_or_default();
        let matches = play_order(id) >= play_order(from)
            && (!filter.has_fault || faults.iter().any(|(entrant, _)| is_wanted(entrant)))
            && row.pot()?.as_f64() >= filter.pot.unwrap_or(0.0) * row.big_blind()?.as_f64()
            && row.entrants(run.entrant_index())?.iter().any(is_wanted);
        if matches && found.len() == limit {
            rest = Some(id);
            return Ok(ControlFlow::Break(()));
        } else if matches {
            found.push(FoundHand { hand: row.to_hand(run.entrant_index())?, faults });
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok((found, rest))
}
