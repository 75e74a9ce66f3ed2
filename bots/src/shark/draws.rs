//! Straight and flush draws, found with bit masks since every possible hand is asked.

use std::array;

use holdem_sdk::{Card, CardSet, Suit};

/// What all holes share on one board.
pub(super) struct BoardOuts {
    /// For two ranks, how many others would give them a straight that the board alone does not.
    straight_ranks: [[u8; 13]; 13],
    /// For two suits, whether they make four to a flush.
    flush_draws: [[bool; 4]; 4],
}

impl BoardOuts {
    pub fn new(board: CardSet) -> Self {
        let (ranks, suited) =
            (u32::from(board.ranks()), Suit::ALL.map(|suit| board.ranks_in(suit).count_ones()));
        let own_gaps = |hole: u32| (straight_gaps(ranks | hole) & !straight_gaps(ranks)).count_ones() as u8;
        let is_draw =
            |a: usize, b: usize| if a == b { suited[a] == 2 } else { suited[a] == 3 || suited[b] == 3 };
        Self {
            straight_ranks: array::from_fn(|a| array::from_fn(|b| own_gaps(1 << a | 1 << b))),
            flush_draws: array::from_fn(|a| array::from_fn(|b| is_draw(a, b))),
        }
    }

    /// About how many cards would give `hole` a straight or a flush that the board alone does not.
    #[inline]
    pub fn of(&self, hole: [Card; 2]) -> u8 {
        let [a, b] = hole.map(Card::index);
        let ranks = self.straight_ranks[a / 4][b / 4];
        4 * ranks + u8::from(self.flush_draws[a % 4][b % 4]) * (9 - ranks)
    }
}

/// The ranks that would make five in a row.
fn straight_gaps(ranks: u32) -> u32 {
    // The ace also stands below the two.
    let held = ranks << 1 | ranks >> 12;
    let (above, below) = (|steps: u32| held >> steps, |steps: u32| held << steps);
    let (two_above, two_below) = (above(1) & above(2), below(1) & below(2));
    let gaps = two_above & above(3) & (above(4) | below(1))
        | two_below & below(3) & (below(4) | above(1))
        | two_above & two_below;
    gaps & !held & 0x3fff
}

#[cfg(test)]
mod tests {
    use holdem_sdk::parse_cards;

    use super::*;

    #[test]
    fn draws_have_their_usual_outs() {
        for (hole, board, expected) in [
            ("AhKh", "7h2h9s", 9),
            ("9s8d", "7h6c2d", 8),
            ("9s7d", "Jh8c5d", 8),
            ("As2d", "3h5cKd", 4),
            ("9h8h", "7h6h2d", 15),
            ("2s2d", "9h8c7d6h", 0),
            ("AsKd", "7h8c2d", 0),
        ] {
            let outs = BoardOuts::new(parse_cards(board).unwrap().into_iter().collect());
            assert_eq!(outs.of(parse_cards(hole).unwrap().try_into().unwrap()), expected, "{hole} {board}");
        }
    }
}
