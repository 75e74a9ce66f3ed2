//! The kinds of board that a strategy tells apart.

use holdem_sdk::{Card, CardSet, Rank, Suit};

/// How many there are on each street after the first.
pub const TEXTURES: usize = 19;

/// The kind of a board, below [`TEXTURES`]. After the flop it also says what the last card changed.
pub fn texture(board: &[Card]) -> usize {
    match board {
        [] => 0,
        [_, _, _] => of_flop(board.iter().collect()),
        [earlier @ .., last] => of_later_street(earlier.iter().collect(), *last),
    }
}

fn of_flop(flop: CardSet) -> usize {
    let ranks = flop.ranks();
    let suited = longest_suit(flop);
    if suited == 3 {
        return 18;
    }
    let shape = match ranks.count_ones() {
        3 => usize::from(most_of_a_straight(ranks) == 3),
        _ => 2,
    };
    let height = usize::from(has_at_least(ranks, Rank::Queen)) + usize::from(has_at_least(ranks, Rank::Ace));
    9 * (suited - 1) + 3 * shape + height
}

fn of_later_street(earlier: CardSet, last: Card) -> usize {
    let board = earlier.with(last);
    let ranks = board.ranks();
    let flush = match (longest_suit(earlier), longest_suit(board)) {
        (_, 4..) => return 18,
        (3, _) => 1,
        (_, 3) => 2,
        _ => 0,
    };
    if most_of_a_straight(ranks) >= 4 {
        return 16 + usize::from(flush > 0);
    }
    let shape = match board.len() - ranks.count_ones() as usize {
        2.. => return 15,
        1 if ranks == earlier.ranks() => 4,
        1 => 3,
        _ if !has_at_least(earlier.ranks(), last.rank()) => 2,
        _ => usize::from(has_at_least(ranks, Rank::King)),
    };
    5 * flush + shape
}

/// The ranks of each straight.
pub(super) fn straights() -> impl Iterator<Item = u16> {
    const WHEEL: u16 = 1 << 12 | 0b1111;
    (0..9).map(|lowest| 0b1_1111 << lowest).chain([WHEEL])
}

fn most_of_a_straight(ranks: u16) -> u32 {
    straights().map(|straight| (straight & ranks).count_ones()).fold(0, u32::max)
}

fn longest_suit(cards: CardSet) -> usize {
    Suit::ALL.into_iter().map(|suit| cards.ranks_in(suit).count_ones() as usize).fold(0, usize::max)
}

fn has_at_least(ranks: u16, rank: Rank) -> bool {
    ranks >> rank as usize != 0
}
