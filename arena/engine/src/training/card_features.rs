//! What a player reads from the cards at a glance. A network would take millions of hands to learn these.

use holdem_sdk::{Card, CardSet, Suit};

pub(super) const LEN: usize = 12;

pub(super) fn of(hole: [Card; 2], board: CardSet) -> [f32; LEN] {
    let (first, second) = (hole[0].rank() as u32, hole[1].rank() as u32);
    let (high, low) = (first.max(second), first.min(second));
    let mut features = [0.0; LEN];
    features[..4].copy_from_slice(&[
        high as f32 / 12.0,
        low as f32 / 12.0,
        (high == low).into(),
        (hole[0].suit() == hole[1].suit()).into(),
    ]);
    if !board.is_empty() {
        features[4..].copy_from_slice(&with_board(hole, [high, low], board));
    }
    features
}

fn with_board(hole: [Card; 2], [high, low]: [u32; 2], board: CardSet) -> [f32; 8] {
    let (cards, board_ranks) = (board | hole.iter().collect(), u32::from(board.ranks()));
    let can_draw = board.len() < 5;
    let has_flush_draw = hole.iter().any(|card| cards.ranks_in(card.suit()).count_ones() == 4);
    let most_of_a_suit =
        Suit::ALL.map(|suit| board.ranks_in(suit).count_ones()).into_iter().fold(0, u32::max);
    let most_of_a_straight = straights().map(|ranks| (ranks & board_ranks).count_ones()).fold(0, u32::max);
    [
        (board_ranks >> high & 1) as f32,
        (board_ranks >> low & 1) as f32,
        (board_ranks >> high >> 1).count_ones() as f32 / 5.0,
        (board_ranks >> low >> 1).count_ones() as f32 / 5.0,
        (can_draw && has_flush_draw).into(),
        if can_draw { ranks_to_a_straight(u32::from(cards.ranks())).min(2) as f32 / 2.0 } else { 0.0 },
        most_of_a_suit as f32 / 5.0,
        most_of_a_straight as f32 / 5.0,
    ]
}

/// How many ranks would complete a straight, if there is none yet.
fn ranks_to_a_straight(held: u32) -> u32 {
    let missing = straights().map(|ranks| ranks & !held);
    if missing.clone().any(|ranks| ranks == 0) {
        return 0;
    }
    missing.filter(|ranks| ranks.is_power_of_two()).fold(0, |all, rank| all | rank).count_ones()
}

/// The ranks of each straight, as bits from the deuce up.
fn straights() -> impl Iterator<Item = u32> + Clone {
    const WHEEL: u32 = 1 << 12 | 0b1111;
    (0..9).map(|lowest| 0b11111 << lowest).chain([WHEEL])
}
