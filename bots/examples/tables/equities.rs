//! Every starting hand against every other, over all 2,598,960 boards.

use std::collections::BTreeMap;

use holdem_bots::tools::{HOLES, StartingHand};
use holdem_sdk::{Card, CardSet, Strength, Suit};

use crate::Matrix;

const KINDS: usize = StartingHand::COUNT;
/// The boards that can be dealt once two players have their cards: 48 choose 5.
const BOARDS: f64 = 1_712_304.0;

/// In how many ways one player can hold the first kind of hand while the other holds the second.
pub fn meetings() -> Matrix {
    let mut meetings = vec![vec![0.0; KINDS]; KINDS];
    for mine in HOLES {
        for theirs in HOLES.into_iter().filter(|theirs| !theirs.iter().any(|card| mine.contains(card))) {
            meetings[StartingHand::of(mine).index()][StartingHand::of(theirs).index()] += 1.0;
        }
    }
    meetings
}

pub fn exact(meetings: &Matrix) -> Matrix {
    let mut boards = BTreeMap::new();
    count_boards(&Card::ALL, CardSet::EMPTY, &mut boards);
    let mut wins = vec![[0; KINDS]; KINDS];
    for (board, copies) in boards.into_values() {
        add_wins(board, copies, &mut wins);
    }
    let share = |mine: usize, theirs: usize| {
        let lead = f64::from(wins[mine][theirs]) - f64::from(wins[theirs][mine]);
        0.5 + lead / (2.0 * BOARDS * meetings[mine][theirs])
    };
    (0..KINDS).map(|mine| (0..KINDS).map(|theirs| share(mine, theirs)).collect()).collect()
}

/// Boards that differ only in the names of their suits are kept once, with their number.
fn count_boards(deck: &[Card], board: CardSet, boards: &mut BTreeMap<[u16; 4], (CardSet, u16)>) {
    if board.len() == 5 {
        let mut suits = Suit::ALL.map(|suit| board.ranks_in(suit));
        suits.sort_unstable();
        boards.entry(suits).or_insert((board, 0)).1 += 1;
        return;
    }
    for (index, &card) in deck.iter().enumerate() {
        count_boards(&deck[index + 1..], board.with(card), boards);
    }
}

/// Goes up from the weakest hand. Each beats all that came before, but for those that share a card with it.
fn add_wins(board: CardSet, copies: u16, wins: &mut [[u32; KINDS]]) {
    let possible = HOLES.into_iter().filter(|hole| !hole.iter().any(|&card| board.contains(card)));
    let mut hands: Vec<_> =
        possible.map(|hole| (Strength::of(board | hole.iter().collect()), hole)).collect();
    hands.sort_unstable_by_key(|&(strength, _)| strength);

    let (mut weaker, mut weaker_with) = ([0; KINDS], [[0; KINDS]; 52]);
    for equals in hands.chunk_by(|a, b| a.0 == b.0) {
        for &(_, hole) in equals {
            let [first, second] = hole.map(|card| &weaker_with[card.index()]);
            let wins = &mut wins[StartingHand::of(hole).index()];
            for kind in 0..KINDS {
                // No count is near its limit, and unchecked sums are done many at a time.
                let beaten = u16::wrapping_sub(weaker[kind], first[kind]).wrapping_sub(second[kind]);
                wins[kind] = wins[kind].wrapping_add(beaten.into());
            }
        }
        for &(_, hole) in equals {
            let kind = StartingHand::of(hole).index();
            weaker[kind] += copies;
            hole.iter().for_each(|card| weaker_with[card.index()][kind] += copies);
        }
    }
}
