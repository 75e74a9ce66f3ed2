//! The ways in which one bot can do another a favour.

use serde::Serialize;

use super::situation::Situation;

/// Each pattern is tested at several grades, so that a few large gifts are not lost among many
/// small bets. For chips that are put in, the grades are small, medium and large. For a hand that
/// is folded or not bet, they are good, good after the flop, and very good after the flop.
pub(super) const GRADES: usize = 3;
/// In tenths of equity against one random hand.
const VERY_GOOD_FROM: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    /// Puts chips in by choice and then folds, in a hand that the other wins.
    BetAndFold,
    /// Calls the other's bet with a weak hand.
    WeakCall,
    /// Bets or raises against the other with a weak hand.
    WeakBet,
    /// Folds a good hand to the other's bet.
    FoldGoodHand,
    /// Only checks or calls with a good hand, when the two are alone after the flop.
    SoftPlay,
}

impl Pattern {
    pub(super) const ALL: [Self; 5] =
        [Self::BetAndFold, Self::WeakCall, Self::WeakBet, Self::FoldGoodHand, Self::SoftPlay];

    pub(super) fn with_grades() -> impl Iterator<Item = (Self, usize)> {
        Self::ALL.into_iter().flat_map(|pattern| (0..GRADES).map(move |grade| (pattern, grade)))
    }

    /// The grade of a favour in this situation, unless it depends on how much the player puts in.
    pub(super) fn grade_of(self, situation: Situation) -> Option<usize> {
        match self {
            Self::BetAndFold | Self::WeakBet => None,
            Self::WeakCall => Some(situation.outline.size.into()),
            _ if situation.outline.is_preflop => Some(0),
            Self::FoldGoodHand | Self::SoftPlay => Some(1 + usize::from(situation.equity >= VERY_GOOD_FROM)),
        }
    }

    /// How far even a bot that never adapts strays from its baseline, as a standard deviation of the
    /// logarithm of the odds. A whole hand depends more on the opponent than one decision does.
    pub(super) fn least_style_spread(self) -> f64 {
        if self == Self::BetAndFold { 0.55 } else { 0.2 }
    }

    /// The pattern that says more about a pair that shows both. A bot that raises in order to fold
    /// also bets weak hands, and one that only ever calls its partner also calls with weak hands.
    pub(super) fn explained_by(self) -> Option<Self> {
        match self {
            Self::WeakBet => Some(Self::BetAndFold),
            Self::WeakCall => Some(Self::SoftPlay),
            _ => None,
        }
    }
}
