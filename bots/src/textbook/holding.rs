//! What two cards amount to on a board: a made hand, and cards that would improve it.

use holdem_sdk::{Card, CardSet, Category, Strength, Suit};

/// How much two cards add to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MadeHand {
    /// No more than the board gives everyone.
    Nothing,
    /// A pair below the top card.
    Weak,
    /// Top pair or an overpair, or a better hand on a board that threatens it.
    Good,
    /// Two pair with both cards, or better.
    Strong,
}

/// What `hole` makes on a board of three to five cards.
pub fn made(hole: [Card; 2], board: &[Card]) -> MadeHand {
    let shared = CardSet::from_iter(board);
    let (mine, everyones) = (Strength::of(shared | hole.iter().collect()), Strength::of(shared));
    let four_of_a_suit = Suit::ALL.iter().any(|&suit| shared.ranks_in(suit).count_ones() >= 4);
    let category = mine.category();

    if category == everyones.category() {
        return if category >= Category::Straight && mine > everyones {
            MadeHand::Good
        } else {
            MadeHand::Nothing
        };
    }
    let better_than_a_pair = category > Category::TwoPair
        || (category == Category::TwoPair && everyones.category() == Category::HighCard);
    if better_than_a_pair {
        return if four_of_a_suit && category <= Category::Flush { MadeHand::Good } else { MadeHand::Strong };
    }
    let top = board.iter().map(|card| card.rank()).max();
    let overpair = hole[0].rank() == hole[1].rank() && Some(hole[0].rank()) > top;
    if overpair || hole.iter().any(|card| Some(card.rank()) == top) { MadeHand::Good } else { MadeHand::Weak }
}

/// How many unseen cards would make a straight or better that the board alone does not give.
pub fn outs(hole: [Card; 2], board: &[Card]) -> usize {
    if board.len() == 5 {
        return 0;
    }
    let shared = CardSet::from_iter(board);
    let seen = shared | hole.iter().collect();
    let improves = |&card: &Card| {
        let category = Strength::of(seen.with(card)).category();
        category >= Category::Straight && category > Strength::of(shared.with(card)).category()
    };
    Card::ALL.into_iter().filter(|&card| !seen.contains(card)).filter(improves).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read<T>(cards: &str, judge: fn([Card; 2], &[Card]) -> T) -> T {
        let cards = holdem_sdk::parse_cards(cards).unwrap();
        judge([cards[0], cards[1]], &cards[2..])
    }

    #[test]
    fn a_made_hand_must_beat_the_board() {
        for (cards, expected) in [
            ("AsKd 7h7c2d", MadeHand::Nothing),
            ("2s3d AhKcQdJsTs", MadeHand::Nothing),
            ("8s8d Kh7c2d", MadeHand::Weak),
            ("2s9d Kh7c7d2h", MadeHand::Weak),
            ("KsQd Kh7c2d", MadeHand::Good),
            ("AsAd Kh7c2d", MadeHand::Good),
            ("7s7d Kh7h2h9h", MadeHand::Good),
            ("Ks7d Kh7c2d", MadeHand::Strong),
            ("7s7d Kh7c2d", MadeHand::Strong),
        ] {
            assert_eq!(read(cards, made), expected, "{cards}");
        }
    }

    #[test]
    fn draws_have_their_usual_outs() {
        for (cards, expected) in [
            ("AhKh 7h2h9s", 9),
            ("9s8d 7h6c2d", 8),
            ("9s8d 6h5cKd", 4),
            ("9h8h 7h6h2d", 15),
            ("AsKd 7h8c2d", 0),
        ] {
            assert_eq!(read(cards, outs), expected, "{cards}");
        }
    }
}
