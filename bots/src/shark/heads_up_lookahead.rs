//! The later streets against one opponent, played out as if the cards to come changed nobody's grade.

use holdem_sdk::Street;

use super::opponent::{LATER_BET, Opponent};
use super::strength_grades::ByGrade;

pub(super) struct HeadsUpLookahead<'a> {
    pub opponent: &'a Opponent<'a>,
    /// The one being played now.
    pub street: Street,
    pub acts_last: bool,
    pub fixed_limit: bool,
}

/// Amounts are in big blinds.
#[derive(Clone, Copy)]
pub(super) struct StreetState {
    pub pot: f32,
    /// What can still be bet.
    pub behind: f32,
    /// Still to come.
    pub streets: u8,
    /// Since the flop.
    pub bets: u32,
}

impl HeadsUpLookahead<'_> {
    /// What we take from here with our best play, times the chance that the opponent's hand is in `part`.
    pub fn value(&self, part: ByGrade, stage: StreetState) -> f32 {
        if stage.streets == 0 || stage.behind <= 0.0 {
            return stage.pot * (part * self.opponent.equity).sum();
        }
        let later = self.opponent.later(self.street, stage.bets);
        let bet = if self.fixed_limit { 2.0 } else { LATER_BET * stage.pot }.min(stage.behind);
        let checked = StreetState { streets: stage.streets - 1, ..stage };
        let called = StreetState {
            pot: stage.pot + 2.0 * bet,
            behind: stage.behind - bet,
            bets: stage.bets + 1,
            ..checked
        };

        let paying = |part: ByGrade| self.value(part, called) - bet * part.sum();
        let betting = |part: ByGrade| {
            stage.pot * (part * later.goes_on.opposite()).sum() + paying(part * later.goes_on)
        };
        let (facing_a_bet, checks) = (paying(part * later.bets).max(0.0), part * later.bets.opposite());
        if self.acts_last {
            facing_a_bet + betting(checks).max(self.value(checks, checked))
        } else {
            betting(part).max(facing_a_bet + self.value(checks, checked))
        }
    }
}
