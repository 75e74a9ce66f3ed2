//! The classes of hands and of bet sizes. Both follow from what the player could see.

use holdem_bots::tools::{MadeHand, StartingHand, made, outs, share_above};
use holdem_sdk::{Card, Chips};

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
        match made(hole, board) {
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
