//! What one player knows of a hand, as numbers from 0 to 1.
//!
//! It is made from a [`View`], which has no room for a hidden card. It uses only basic arithmetic, so
//! every system gives the same bits.

use std::ops::Range;

use holdem_sdk::{Action, Card, CardSet, Chips, Position, Strength, View};

use super::card_features;

/// A trained network depends on every entry, so any change to them needs a new version.
pub const OBSERVATION_VERSION: u32 = 1;
/// How many numbers an observation has, at any table.
pub const OBSERVATION_LEN: usize = HISTORY.end;

/// What [`observe`] fills.
pub type Observation = [f32; OBSERVATION_LEN];

/// The name and place of each part of an observation.
pub const OBSERVATION_PARTS: [(&str, Range<usize>); 12] = [
    ("hole", HOLE),
    ("flop", FLOP),
    ("turn", TURN),
    ("river", RIVER),
    ("street", STREET),
    ("made_hand", MADE_HAND),
    ("board_hand", BOARD_HAND),
    ("card_features", CARD_FEATURES),
    ("chips", CHIPS),
    ("raises", RAISES),
    ("seats", SEATS),
    ("history", HISTORY),
];

const MAX_SEATS: usize = 9;
const SEAT_LEN: usize = 6;
const MOVES_PER_STREET: usize = 12;
const MOVE_LEN: usize = 5;
/// So many big blinds are written as one half.
const HALF_SCALE: f32 = 10.0;

const HOLE: Range<usize> = 0..52;
const FLOP: Range<usize> = after(HOLE, 52);
const TURN: Range<usize> = after(FLOP, 52);
const RIVER: Range<usize> = after(TURN, 52);
const STREET: Range<usize> = after(RIVER, 4);
const MADE_HAND: Range<usize> = after(STREET, 9);
const BOARD_HAND: Range<usize> = after(MADE_HAND, 9);
const CARD_FEATURES: Range<usize> = after(BOARD_HAND, card_features::LEN);
const CHIPS: Range<usize> = after(CARD_FEATURES, 6);
const RAISES: Range<usize> = after(CHIPS, 4 * 2);
const SEATS: Range<usize> = after(RAISES, MAX_SEATS * SEAT_LEN);
const HISTORY: Range<usize> = after(SEATS, 4 * MOVES_PER_STREET * MOVE_LEN);

const fn after(part: Range<usize>, len: usize) -> Range<usize> {
    part.end..part.end + len
}

/// Writes what the player of `view` knows into `out`. A tenth player has no seat in it.
pub fn observe(view: &View<'_>, out: &mut Observation) {
    out.fill(0.0);
    write_cards(view.hole(), view.board(), out);
    out[STREET][view.street() as usize] = 1.0;
    write_chips(view, out);
    write_seats(view, out);
    write_history(view, out);
}

fn write_cards(hole: [Card; 2], board: &[Card], out: &mut Observation) {
    let parts = [HOLE, HOLE, FLOP, FLOP, FLOP, TURN, RIVER];
    for (card, part) in hole.iter().chain(board).zip(parts) {
        out[part][card.index()] = 1.0;
    }
    let board = CardSet::from_iter(board);
    out[MADE_HAND][Strength::of(board | hole.iter().collect()).category() as usize] = 1.0;
    if !board.is_empty() {
        out[BOARD_HAND][Strength::of(board).category() as usize] = 1.0;
    }
    out[CARD_FEATURES].copy_from_slice(&card_features::of(hole, board));
}

fn write_chips(view: &View<'_>, out: &mut Observation) {
    let you = view.player(view.you());
    let deepest = view.opponents().map(|player| player.stack() + player.bet()).max().unwrap_or_default();
    let effective_stack = you.stack().min(deepest.saturating_sub(you.bet()));
    let (min_raise, max_raise) = view.raise_range().map(|range| range.into_inner()).unwrap_or_default();
    let amounts = [view.pot(), view.to_call(), min_raise, max_raise, effective_stack];
    let (scaled_amounts, pot_odds) = out[CHIPS].split_at_mut(amounts.len());
    scaled_amounts.copy_from_slice(&amounts.map(|amount| scaled(amount, view)));
    pot_odds[0] = as_f32(view.to_call()) / as_f32(view.pot() + view.to_call()).max(1.0);
}

fn write_seats(view: &View<'_>, out: &mut Observation) {
    let button = view.players().len() - 1;
    let seats = out[SEATS].as_chunks_mut::<SEAT_LEN>().0;
    for player in view.players() {
        let Some(seat) = seats.get_mut(seats_to_the_left(player.position(), view)) else { continue };
        *seat = [
            1.0,
            player.folded().into(),
            (player.stack() == Chips::ZERO).into(),
            (player.position().index() == button).into(),
            scaled(player.stack(), view),
            scaled(player.bet(), view),
        ];
    }
}

fn write_history(view: &View<'_>, out: &mut Observation) {
    let opponents = (view.players().len() - 1) as f32;
    for moves in view.moves().chunk_by(|first, second| first.street() == second.street()) {
        let street = moves[0].street() as usize;
        for raise in moves.iter().filter(|played| matches!(played.action(), Action::RaiseTo(_))) {
            let count = &mut out[RAISES][2 * street + usize::from(raise.player() != view.you())];
            *count = (*count + 0.25).min(1.0);
        }
        let slots = &mut out[HISTORY].as_chunks_mut::<MOVE_LEN>().0[street * MOVES_PER_STREET..];
        for (slot, played) in slots.iter_mut().zip(&moves[moves.len().saturating_sub(MOVES_PER_STREET)..]) {
            let who = seats_to_the_left(played.player(), view) as f32 / opponents;
            *slot = match played.action() {
                Action::Fold => [who, 1.0, 0.0, 0.0, 0.0],
                Action::RaiseTo(total) => [who, 0.0, 0.0, 1.0, scaled(total, view)],
                _ => [who, 0.0, 1.0, 0.0, 0.0],
            };
        }
    }
}

fn seats_to_the_left(position: Position, view: &View<'_>) -> usize {
    let (other, you) = (position.index(), view.you().index());
    if other >= you { other - you } else { other + view.players().len() - you }
}

/// Any amount fits below 1, and small ones, which are the most common, stay far apart.
fn scaled(amount: Chips, view: &View<'_>) -> f32 {
    as_f32(amount) / (as_f32(amount) + HALF_SCALE * as_f32(view.big_blind()))
}

/// Chips fit a signed number, which converts in one instruction.
fn as_f32(amount: Chips) -> f32 {
    amount.0.cast_signed() as f32
}
