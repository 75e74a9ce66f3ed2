//! When a night that `max_minutes` has stopped still counts.

use holdem_runner::event::Event;
use holdem_runner::run::TimeLimit;
use holdem_sdk::Format;

/// A stopped night needs half of its games, and in cash enough for every bot to have had a seat.
pub(super) fn time_limit(event: &Event) -> Option<TimeLimit> {
    let to_seat_all = if event.format() == Format::Cash {
        event.entrants().len().div_ceil(event.config().seats())
    } else {
        1
    };
    let min_games = event.games().div_ceil(2).max(to_seat_all as u32);
    event.time_limit().map(|duration| TimeLimit { duration, min_games })
}
