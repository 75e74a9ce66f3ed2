//! An opponent who is still in the hand, as we see them at one decision.

use std::cell::OnceCell;

use holdem_sdk::Street;

use super::profile::Profile;
use super::spot::{Question, QuestionKind, Spot};
use super::strength_grades::{ByGrade, GRADES};

/// In pots: the bet that later streets are imagined with.
pub(super) const LATER_BET: f32 = 0.7;

pub(super) struct Opponent<'a> {
    pub seat: usize,
    pub profile: &'a Profile,
    /// The chance of each grade.
    pub range: ByGrade,
    /// Our share of the pot against each grade.
    pub equity: ByGrade,
    /// By the number of bets since the flop.
    later: [OnceCell<LaterStreetModel>; 4],
    stubbornness: OnceCell<f32>,
}

/// What an opponent does on a street still to come, with each grade.
#[derive(Clone, Copy)]
pub(super) struct LaterStreetModel {
    pub bets: ByGrade,
    /// Against a bet of ours.
    pub goes_on: ByGrade,
}

/// The parts of an opponent's range that raise, and that check or call. The rest folds.
pub(super) struct Reply {
    pub raises: ByGrade,
    pub stays: ByGrade,
}

impl<'a> Opponent<'a> {
    pub fn new(seat: usize, profile: &'a Profile, range: ByGrade, equity: ByGrade) -> Self {
        Self { seat, profile, range, equity, later: Default::default(), stubbornness: OnceCell::new() }
    }

    /// Our share of the pot against a part of the range.
    pub fn equity_against(&self, part: ByGrade) -> f32 {
        (part * self.equity).sum() / part.sum().max(f32::MIN_POSITIVE)
    }

    pub fn reply(&self, range: ByGrade, spot: &Spot) -> Reply {
        let raising = if spot.can_raise { self.profile.forecast(spot.raises()) } else { ByGrade::ZERO };
        let calling = if spot.to_call > 0.0 { self.profile.forecast(spot.calls()) } else { ByGrade::ONE };
        Reply { raises: range * raising, stays: range * raising.opposite() * calling }
    }

    /// The chance that the opponent calls a huge bet with nothing.
    pub fn stubbornness(&self) -> f32 {
        let huge_bet = Question { topic: QuestionKind::CallBig, usual: 0.05 };
        *self.stubbornness.get_or_init(|| self.profile.forecast(huge_bet).0[GRADES - 2])
    }

    /// `street` is the one being played now.
    pub fn later(&self, street: Street, bets_so_far: u32) -> &LaterStreetModel {
        self.later[bets_so_far.min(3) as usize].get_or_init(|| {
            let checked_to = Spot {
                street: street.next().unwrap_or(street),
                pot: 1.0,
                to_call: 0.0,
                stake: 0.0,
                has_bet: false,
                raises: 0,
                postflop_raises: bets_so_far,
                opponents: 1,
                dealt_in: 2,
                raised_last: bets_so_far > 0,
                can_raise: true,
            };
            let bet_into = Spot {
                pot: 1.0 + LATER_BET,
                to_call: LATER_BET,
                raises: 1,
                postflop_raises: bets_so_far + 1,
                ..checked_to
            };
            let Reply { raises, stays } = self.reply(ByGrade::ONE, &bet_into);
            LaterStreetModel { bets: self.profile.forecast(checked_to.raises()), goes_on: raises + stays }
        })
    }
}
