//! Straight and flush draws, found with bit masks since every possible hand is asked.

use holdem_sdk::{CardSet, Suit};

/// About how many cards would give `hole` a straight or a flush that the board alone does not.
pub(super) fn outs(hole: CardSet, board: CardSet) -> u8 {
    let both = hole | board;
    let draws_to = |suit| hole.ranks_in(suit) != 0 && both.ranks_in(suit).count_ones() == 4;
    let ranks = (straight_gaps(both) & !straight_gaps(board)).count_ones() as u8;
    if Suit::ALL.into_iter().any(draws_to) { 9 + 3 * ranks } else { 4 * ranks }
}

/// The ranks that would make five in a row.
fn straight_gaps(cards: CardSet) -> u32 {
    let ranks = Suit::ALL.into_iter().fold(0, |ranks, suit| ranks | u32::from(cards.ranks_in(suit)));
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

    fn set(cards: &str) -> CardSet {
        parse_cards(cards).unwrap().into_iter().collect()
    }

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
            assert_eq!(outs(set(hole), set(board)), expected, "{hole} {board}");
        }
    }
}
