//! The classes of hands and of bet sizes. Both follow from what the player could see.

use holdem_bots::tools::{MadeHand, StartingHand, made, outs, share_above};
use holdem_sdk::{Card, Category, Chips, strength};

/// An open-ended straight draw or better.
const DRAW_OUTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum HandClass {
    Premium,
    Good,
    Medium,
    Weak,
    NoPair,
    Draw,
    WeakPair,
    TopPair,
    TwoPairOrBetter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum BetSize {
    Small,
    Half,
    Medium,
    Pot,
    Overbet,
}

impl HandClass {
    pub fn of(hole: [Card; 2], board: &[Card]) -> Self {
        if board.is_empty() {
            return match share_above(StartingHand::of(hole)) {
                ..0.1 => Self::Premium,
                ..0.3 => Self::Good,
                ..0.6 => Self::Medium,
                _ => Self::Weak,
            };
        }
        match betters_two_pair_on(board, hole).unwrap_or_else(|| made(hole, board)) {
            MadeHand::Nothing if outs(hole, board) >= DRAW_OUTS => Self::Draw,
            MadeHand::Nothing => Self::NoPair,
            MadeHand::Weak => Self::WeakPair,
            MadeHand::Good => Self::TopPair,
            MadeHand::Strong => Self::TwoPairOrBetter,
        }
    }

    pub fn is_top_pair_or_better(self) -> bool {
        matches!(self, Self::TopPair | Self::TwoPairOrBetter)
    }
}

/// [`made`] goes by the category, which a third pair does not change.
fn betters_two_pair_on(board: &[Card], hole: [Card; 2]) -> Option<MadeHand> {
    let ranks = || board.iter().map(|card| card.rank());
    let on_board = |rank| ranks().filter(|&other| other == rank).count();
    let is_two_pair = |cards: &[Card]| strength(cards).category() == Category::TwoPair;
    let lower_pair = ranks().filter(|&rank| on_board(rank) == 2).min()?;
    let pairs = hole
        .iter()
        .map(|card| card.rank())
        .filter(|&rank| on_board(rank) == 1 || hole[0].rank() == hole[1].rank());
    let own_pair = pairs
        .max()
        .filter(|&rank| rank > lower_pair && is_two_pair(board) && is_two_pair(&[board, &hole].concat()))?;
    Some(if Some(own_pair) >= ranks().max() { MadeHand::Good } else { MadeHand::Weak })
}

impl BetSize {
    pub const ALL: [Self; 5] = [Self::Small, Self::Half, Self::Medium, Self::Pot, Self::Overbet];

    /// The limits lie between the usual sizes, so that rounding to whole chips splits none of them.
    pub fn of(bet: Chips, pot: Chips) -> Self {
        match bet.as_f64() / pot.as_f64() {
            ..0.42 => Self::Small,
            ..0.58 => Self::Half,
            ..0.88 => Self::Medium,
            ..1.15 => Self::Pot,
            _ => Self::Overbet,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_counts_on_a_board_of_two_pair_only_if_it_plays() {
        for (cards, class) in [
            ("3cKh 9c2sKs9s2h", HandClass::TopPair),
            ("8c8h 3d3sAc2h2d", HandClass::WeakPair),
            ("2c2h 9d9s5c5hKd", HandClass::NoPair),
            ("AcQh 9d9s5c5hKd", HandClass::NoPair),
            ("9cKh 9d9s5c5hKd", HandClass::TwoPairOrBetter),
        ] {
            let dealt = holdem_sdk::parse_cards(cards).unwrap();
            assert_eq!(HandClass::of([dealt[0], dealt[1]], &dealt[2..]), class, "{cards}");
        }
    }
}
