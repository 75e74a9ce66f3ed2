//! JSON lines to views.

use std::io;

use arrayvec::ArrayVec;

use super::actions::parse_actions;
use super::{json, quick};
use crate::host::{
    GameStartData, HandEndData, Level, MAX_PLAYERS, Outcomes, PreDealInfo, RaiseRange, TableState, Turn,
    ViewData,
};
use crate::{Betting, Card, Chips, Format, GameStart, HandEnd, Position, Street, View};

pub(super) enum Message<'a> {
    GameStart(&'a GameStart<'a>),
    Act(&'a View<'a>),
    HandEnd(&'a HandEnd<'a>),
}

/// Hands the message in `line` and its `fuel_left` to `receive`, unless the line is blank or its type is unknown.
pub(super) fn visit(line: &str, receive: &mut impl FnMut(Message<'_>, Option<u64>)) -> io::Result<()> {
    if visit_if_as_written(line.as_bytes(), receive)? || line.trim_start().is_empty() {
        return Ok(());
    }
    match &*parse::<json::Envelope>(line)?.kind {
        "game_start" => game_start(&parse(line)?, receive),
        "act" => act(&parse(line)?, receive),
        "hand_end" => hand_end(&parse(line)?, receive),
        _ => Ok(()),
    }
}

/// [`visit`], if the bytes are just one `act` or `hand_end` as the arena spells it.
pub(super) fn visit_if_as_written(
    bytes: &[u8],
    receive: &mut impl FnMut(Message<'_>, Option<u64>),
) -> io::Result<bool> {
    if let Some(message) = &quick::act(bytes) {
        return act(message, receive).map(|()| true);
    }
    quick::hand_end(bytes).map_or(Ok(false), |message| hand_end(&message, receive).map(|()| true))
}

fn game_start(
    message: &json::GameStart<'_>,
    receive: impl FnOnce(Message<'_>, Option<u64>),
) -> io::Result<()> {
    let game = GameStartData {
        format: named(&message.format, Format::ALL, Format::as_str)?,
        betting: named(&message.betting, Betting::ALL, Betting::as_str)?,
        id: message.id,
        entrants: message.entrants,
        payouts: &message.payouts,
        seed: message.seed,
        params: message.params.map(|params| params.get()),
    };
    receive(Message::GameStart(&game.into_view()), message.fuel_left);
    Ok(())
}

fn act(message: &json::Act<'_>, receive: impl FnOnce(Message<'_>, Option<u64>)) -> io::Result<()> {
    let players = &message.players;
    let bounds = message.min_raise_to.zip(message.max_raise_to);
    let raise = bounds.map(|(min, max)| RaiseRange { min: Chips(min), max: Chips(max) });
    let view = ViewData {
        opening: &PreDealInfo {
            hand: message.hand.0,
            level: Level {
                small_blind: Chips(message.small_blind),
                big_blind: Chips(message.big_blind),
                ante: Chips(message.ante),
                big_blind_ante: Chips(message.big_blind_ante),
            },
            dead_small_blind: message.dead_small_blind,
            remaining: message.remaining,
            ids: column(players, |player| player.id),
        },
        state: &TableState {
            street: named(&message.street, &Street::ALL, Street::as_str)?,
            pot: Chips(message.pot),
            stacks: padded(players, |player| Chips(player.stack)),
            bets: padded(players, |player| Chips(player.bet)),
            folded: padded(players, |player| player.folded),
        },
        turn: &Turn { player: you(message.you, players.len())?, to_call: Chips(message.to_call), raise },
        hole: message.hole.map(|card| card.0),
        board: &board(&message.board),
        moves: &parse_actions(&message.actions, players.len()).map_err(invalid)?,
    };
    receive(Message::Act(&view.into_view()), message.fuel_left);
    Ok(())
}

fn hand_end(message: &json::HandEnd<'_>, receive: impl FnOnce(Message<'_>, Option<u64>)) -> io::Result<()> {
    let players = &message.players;
    let hand = HandEndData {
        hand: &message.hand.0,
        you: you(message.you, players.len())?,
        hole: message.hole.map(|card| card.0),
        board: &board(&message.board),
        moves: &parse_actions(&message.actions, players.len()).map_err(invalid)?,
        ids: &column(players, |player| player.id),
        outcomes: &Outcomes {
            stacks: padded(players, |player| Chips(player.stack)),
            nets: padded(players, |player| player.net),
            shown: padded(players, |player| player.shown.map(|cards| cards.map(|card| card.0))),
        },
    };
    receive(Message::HandEnd(&hand.into_view()), message.fuel_left);
    Ok(())
}

fn parse<'a, T: serde::Deserialize<'a>>(line: &'a str) -> io::Result<T> {
    serde_json::from_str(line).map_err(invalid)
}

fn named<T: Copy>(name: &str, all: &[T], name_of: fn(T) -> &'static str) -> io::Result<T> {
    all.iter()
        .copied()
        .find(|&value| name_of(value) == name)
        .ok_or_else(|| invalid(format!("unknown name {name:?}")))
}

fn you(number: usize, players: usize) -> io::Result<Position> {
    Position::from_number(number, players).ok_or_else(|| invalid(format!("there is no player {number}")))
}

fn board(cards: &[json::Text<Card>]) -> ArrayVec<Card, 5> {
    cards.iter().map(|card| card.0).collect()
}

fn column<P, T>(players: &[P], field: impl Fn(&P) -> T) -> ArrayVec<T, MAX_PLAYERS> {
    players.iter().map(field).collect()
}

fn padded<P, T: Default>(players: &[P], field: impl Fn(&P) -> T) -> [T; MAX_PLAYERS] {
    std::array::from_fn(|index| players.get(index).map(&field).unwrap_or_default())
}

fn invalid(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}
