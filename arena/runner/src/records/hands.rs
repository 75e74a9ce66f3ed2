//! `hands.csv`: one row for each hand.

use holdem_engine::Game;
use holdem_engine::director::HandAssignment;
use holdem_engine::rules::{Deal, PerPlayer, Showdown};
use holdem_sdk::host::{letters_of, write_actions};
use holdem_sdk::{Action, Betting, Card, Move, Street};

use super::csv_writer::{EscapedNames, Row};

pub const COLUMNS: [&str; 20] = [
    "hand_id",
    "game",
    "table",
    "round",
    "deal_seed",
    "betting",
    "small_blind",
    "big_blind",
    "ante",
    "big_blind_ante",
    "dead_small_blind",
    "seats",
    "players",
    "stacks_before",
    "hole_cards",
    "board",
    "actions",
    "shown",
    "pot",
    "stacks_after",
];

/// A hand that has been played. Lists are in player order.
pub struct PlayedHand<'a> {
    pub assignment: &'a HandAssignment,
    pub betting: Betting,
    pub entrants: PerPlayer<usize>,
    pub deal: &'a Deal,
    /// The last street whose cards were dealt.
    pub last_street: Street,
    pub moves: &'a [Move],
    pub ending: &'a Showdown,
}

impl<'a> PlayedHand<'a> {
    /// The game's latest hand, which must be over.
    #[inline]
    pub fn of(game: &'a Game) -> Self {
        let (assignment, table) = (game.assignment(), game.table());
        Self {
            assignment,
            betting: table.betting().structure().betting(),
            entrants: game.entrants(),
            deal: table.deal(),
            last_street: table.street(),
            moves: table.moves(),
            ending: table.ending(),
        }
    }

    /// The chips that a player won.
    pub fn net(&self, player: usize) -> i128 {
        i128::from(self.ending.stacks[player].0) - i128::from(self.assignment.stacks[player].0)
    }

    pub fn fold_by(&self, player: usize) -> Option<&Move> {
        self.moves.iter().find(|played| played.player().index() == player && played.action() == Action::Fold)
    }
}

#[inline(never)]
pub fn write(hand: &PlayedHand<'_>, names: &EscapedNames, out: &mut Vec<u8>) {
    let HandAssignment { id, deal_seed, level, dead_small_blind, seats, stacks, .. } = hand.assignment;
    let row = &mut Row(out);
    row.hand_id(*id).comma().cell(id.game()).cell(id.table()).cell(id.round());
    row.plain(deal_seed.hex()).comma().plain(hand.betting.as_str()).comma();
    row.cell(level.small_blind.0).cell(level.big_blind.0).cell(level.ante.0).cell(level.big_blind_ante.0);
    match dead_small_blind {
        true => row.plain("true,"),
        false => row.plain("false,"),
    };
    row.list(seats, |row, seat| row.number_then(seat.number(), b'|'), b',');
    row.names(names, &hand.entrants);
    row.list(stacks, |row, stack| row.number_then(stack.0, b'|'), b',');
    row.list(hand.deal.holes(), |row, &hole| row.plain(hole_item(hole)), b',');
    for &card in hand.deal.board(hand.last_street) {
        row.plain(letters_of(card));
    }
    write_actions(hand.moves, row.comma().0);
    row.comma().list(&hand.ending.shown, |row, player| row.number_then(player.number(), b'|'), b',');
    row.cell(hand.ending.pot.0);
    row.list(&hand.ending.stacks, |row, stack| row.number_then(stack.0, b'|'), b'\n');
}

#[inline]
fn hole_item(hole: [Card; 2]) -> [u8; 5] {
    let [[first_rank, first_suit], [second_rank, second_suit]] = hole.map(letters_of);
    [first_rank, first_suit, second_rank, second_suit, b'|']
}
