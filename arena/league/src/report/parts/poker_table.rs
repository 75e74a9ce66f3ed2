//! The seats and the cards of one hand. A script draws each frame onto them.

use askama::Template;
use holdem_engine::rules::position_name;
use holdem_runner::saved::SavedRun;

use super::Cards;
use crate::report::analysis::LoggedHand;
use crate::report::hand_frames::HandFrames;
use crate::report::names::{ShortName, name_of, short_names};

/// By the number of players: the places round the table, clockwise from the bottom, that they take.
const PLACES: [&[u8]; 9] = [
    &[0, 5],
    &[0, 3, 7],
    &[0, 2, 5, 8],
    &[0, 2, 4, 6, 8],
    &[0, 1, 3, 5, 7, 9],
    &[0, 1, 3, 4, 6, 7, 9],
    &[0, 1, 2, 3, 5, 7, 8, 9],
    &[0, 1, 2, 3, 4, 6, 7, 8, 9],
    &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
];

#[derive(Template)]
#[template(path = "poker-table.html")]
pub(in crate::report) struct PokerTable {
    seats: Vec<Seat>,
    board: Cards,
}

struct Seat {
    name: String,
    short_name: ShortName,
    position: &'static str,
    place: u8,
    cards: Cards,
}

impl PokerTable {
    /// The player `at_the_bottom` sits there. With a `viewer`, it holds no card that this player did not see.
    pub fn new(
        run: &SavedRun,
        hand: &LoggedHand,
        frames: &HandFrames,
        at_the_bottom: usize,
        viewer: Option<usize>,
    ) -> Self {
        let players = hand.entrants.len();
        let names = Vec::from_iter(hand.entrants.iter().map(|&entrant| name_of(run, entrant)));
        // So that a name is cut in the same way in every hand.
        let all = Vec::from_iter(run.event().entrants().iter().map(|entrant| &*entrant.name));
        let is_seen = |player| viewer.is_none_or(|viewer| viewer == player) || frames.shows(player);
        let seat = |(player, short_name): (usize, _)| Seat {
            name: names[player].to_owned(),
            short_name,
            position: position_name(player, players, hand.dead_small_blind),
            place: PLACES[players - 2][(player + players - at_the_bottom) % players],
            cards: if is_seen(player) { Cards::of(&hand.holes[player]) } else { Cards::hidden() },
        };
        Self {
            seats: short_names(&names, &all).into_iter().enumerate().map(seat).collect(),
            board: Cards::of(&frames.board),
        }
    }
}
