//! Turning the games of an event into scores.

use holdem_engine::GameRules;
use holdem_engine::director::Score;
use holdem_engine::stats::{PlayCounts, Sample, ScoreUnit, Scoreboard};
use holdem_sdk::Format;

use crate::event::Event;
use crate::records::games;

/// A scoreboard with the event's entrants, and no results yet.
pub(crate) fn blank_scoreboard(event: &Event) -> Scoreboard {
    let mut board = Scoreboard::new(measure(event));
    event.entrants().iter().for_each(|entrant| board.enter(&entrant.name));
    board
}

/// Adds one player's game to `board`.
pub(crate) fn tally(event: &Event, game: u32, score: &Score, faults: u64, board: &mut Scoreboard) {
    let Score { entrant, hands, net, style, finish, .. } = *score;
    let prize_micros = finish.map_or(0, |finish| finish.prize.micros());
    tally_row(event, &games::GameRow { game, entrant, hands, net, faults, prize_micros, style }, board);
}

pub(crate) fn measure(event: &Event) -> ScoreUnit {
    match event.rules() {
        GameRules::Tournament(_) => {
            let prizes = event.config().prizes();
            ScoreUnit::MeanPrize {
                least: prizes.clone().min().unwrap_or_default(),
                most: prizes.max().unwrap_or_default(),
            }
        }
        GameRules::Cash(_) => ScoreUnit::BigBlindsPer100,
    }
}

pub(super) fn tally_row(event: &Event, row: &games::GameRow, board: &mut Scoreboard) {
    let sample = match event.rules() {
        GameRules::Tournament(_) => Sample::of_prize(row.prize_micros),
        GameRules::Cash(rules) => Sample::of_winnings(row.net, rules.level.big_blind.0, row.hands),
    };
    let player = &event.entrants()[row.entrant].name;
    board.note(player, PlayCounts { hands: row.hands, faults: row.faults, style: row.style });
    // The field plays each tournament twice, with the same cards.
    if event.config().is_in_turn() && event.format() == Format::Tournament && row.entrant > 1 {
        board.add_half(player, row.game.div_ceil(2), sample);
    } else {
        board.add(player, sample);
    }
}
