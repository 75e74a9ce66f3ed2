//! Views to JSON lines.

use super::actions::actions_text;
use super::json::{self, Text};
use crate::{GameStart, HandEnd, View};

/// Appends the `game_start` line.
pub fn write_game_start(game: &GameStart<'_>, out: &mut Vec<u8>) {
    let message = json::GameStart {
        protocol: super::PROTOCOL,
        format: game.format().as_str().into(),
        betting: game.betting().as_str().into(),
        id: game.id(),
        entrants: game.entrants(),
        payouts: game.payouts().into(),
        seed: game.seed(),
    };
    write_line(&message, out);
}

/// Appends the `act` line.
pub fn write_act(view: &View<'_>, out: &mut Vec<u8>) {
    let players = view.players().map(|player| json::Player {
        id: player.id(),
        stack: player.stack().0,
        bet: player.bet().0,
        folded: player.folded(),
    });
    let message = json::Act {
        hand: Text(view.hand()),
        street: view.street().as_str().into(),
        you: view.you().number(),
        hole: view.hole().map(Text),
        board: view.board().iter().copied().map(Text).collect(),
        pot: view.pot().0,
        to_call: view.to_call().0,
        min_raise_to: view.raise_range().map(|range| range.start().0),
        max_raise_to: view.raise_range().map(|range| range.end().0),
        small_blind: view.small_blind().0,
        big_blind: view.big_blind().0,
        ante: view.ante().0,
        big_blind_ante: view.big_blind_ante().0,
        dead_small_blind: view.dead_small_blind(),
        remaining: view.remaining(),
        players: players.collect(),
        actions: actions_text(view.moves()).into(),
    };
    write_line(&message, out);
}

/// Appends the `hand_end` line.
pub fn write_hand_end(hand: &HandEnd<'_>, out: &mut Vec<u8>) {
    let players = hand.players().map(|player| json::Outcome {
        id: player.id(),
        stack: player.stack().0,
        net: player.net(),
        shown: player.shown().map(|cards| cards.map(Text)),
    });
    let message = json::HandEnd {
        hand: Text(hand.hand()),
        you: hand.you().number(),
        hole: hand.hole().map(Text),
        board: hand.board().iter().copied().map(Text).collect(),
        actions: actions_text(hand.moves()).into(),
        players: players.collect(),
    };
    write_line(&message, out);
}

fn write_line(message: &impl serde::Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, message).expect("a message is plain data, and a Vec takes any write");
    out.push(b'\n');
}
