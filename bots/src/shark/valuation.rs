//! What our hand is worth once a street's betting has ended. Values are in big blinds.

use holdem_sdk::{Betting, Chips, Street};

use super::betting_state::BettingState;
use super::heads_up_lookahead::{HeadsUpLookahead, StreetState};
use super::opponent::Opponent;
use super::strength_grades::ByGrade;
use super::tuning::Tuning;

pub(super) struct HandValuation<'a> {
    pub seat: usize,
    pub tuning: &'a Tuning,
    /// As [`super::opponent_holdings::CardAnalysis::potential`] has it.
    pub potential: f32,
}

/// An opponent who stays in, with the hands that would.
#[derive(Clone, Copy)]
pub(super) struct CallingOpponent<'a> {
    pub opponent: &'a Opponent<'a>,
    pub range: ByGrade,
    /// Ours, against that range alone.
    pub equity: f32,
}

/// The chips that we can expect back, and the chance that we end with none of them.
pub(super) struct ExpectedValue {
    pub chips: f32,
    pub loses: f32,
}

impl<'a> CallingOpponent<'a> {
    pub fn new(opponent: &'a Opponent<'a>, part: ByGrade) -> Self {
        Self {
            opponent,
            range: part * (1.0 / part.sum().max(f32::MIN_POSITIVE)),
            equity: opponent.equity_against(part),
        }
    }
}

impl HandValuation<'_> {
    /// The `stayers` have paid as `table` has it, and all others have folded.
    pub fn worth(&self, table: &BettingState, callers: &[CallingOpponent<'_>]) -> ExpectedValue {
        let (me, seat_of) =
            (table.seats[self.seat], |caller: &CallingOpponent<'_>| table.seats[caller.opponent.seat]);
        let paid_up_to =
            |level: Chips| table.dead + table.seats.iter().map(|seat| seat.paid.min(level)).sum();

        let equity = equity_against_all(table.street, callers.iter());

        // Pot by pot, from the main pot up.
        let (mut chips, mut level, mut counted) = (0.0, Chips::ZERO, Chips::ZERO);
        while level < me.paid {
            let contenders = callers.iter().filter(|caller| seat_of(caller).paid > level);
            let next = contenders.clone().map(|caller| seat_of(caller).paid).fold(me.paid, Chips::min);
            let share = if contenders.clone().count() == callers.len() {
                equity
            } else {
                equity_against_all(table.street, contenders)
            };
            let paid = paid_up_to(next);
            chips += table.in_blinds(paid - counted) * share;
            (level, counted) = (next, paid);
        }

        let behind =
            callers.iter().map(|caller| seat_of(caller).stack).max().unwrap_or_default().min(me.stack);
        if behind > Chips::ZERO && table.street != Street::River {
            chips += self.later_streets(table, callers, equity, table.in_blinds(behind));
        }
        ExpectedValue { chips, loses: 1.0 - equity }
    }

    /// What betting on later streets adds to our share of the pot as it stands, or takes from it.
    fn later_streets(
        &self,
        table: &BettingState,
        callers: &[CallingOpponent<'_>],
        equity: f32,
        behind: f32,
    ) -> f32 {
        let (pot, streets) = (table.in_blinds(table.pot()), 3 - table.street as u8);
        let behind = behind.min(match table.stakes.betting {
            Betting::FixedLimit => 2.5 * f32::from(streets),
            Betting::PotLimit => pot * [0.0, 1.0, 4.0, 13.0][usize::from(streets)],
            _ => behind,
        });
        // Against one who calls anything, we can wait for the last card and then bet all or nothing.
        let to_come = [1.0, 0.8, 0.55][table.street as usize];
        let waiting = behind * (to_come * equity * equity + (1.0 - to_come) * (2.0 * equity - 1.0).max(0.0));
        let stubbornness = callers.iter().map(|caller| caller.opponent.stubbornness()).fold(0.0, f32::max);
        let ordinary = self.ordinary_play(
            table,
            callers,
            equity,
            StreetState { pot, behind, streets, bets: table.postflop_raises },
        );
        ordinary + stubbornness * (self.tuning.patience * waiting - ordinary)
    }

    /// The same, against opponents who heed their cards.
    fn ordinary_play(
        &self,
        table: &BettingState,
        callers: &[CallingOpponent<'_>],
        equity: f32,
        stage: StreetState,
    ) -> f32 {
        let (tuning, StreetState { pot, behind, .. }) = (self.tuning, stage);
        // The whole pot with deep stacks, and none of it when all in.
        let in_play = pot * behind / (behind + 2.0 * pot);
        let acts_last = callers.iter().all(|caller| caller.opponent.seat < self.seat);
        if table.street == Street::Preflop {
            return in_play * self.seeing_the_flop(callers, equity, acts_last);
        }
        let drawing = in_play * tuning.draw_potential * self.potential;
        let [CallingOpponent { opponent, range, .. }] = callers else { return drawing };
        let fixed_limit = table.stakes.betting == Betting::FixedLimit;
        let gain = HeadsUpLookahead { opponent, street: table.street, acts_last, fixed_limit }
            .value(*range, stage)
            - equity * pot;
        drawing + gain * if gain > 0.0 { tuning.hope } else { tuning.fear }
    }

    /// In pots. The flop changes every grade, so this is a rule of thumb rather than a look ahead.
    fn seeing_the_flop(&self, callers: &[CallingOpponent<'_>], equity: f32, acts_last: bool) -> f32 {
        let any_hand = ByGrade::MIDDLES.normalised();
        let folds = |caller: &CallingOpponent<'_>| {
            // Good hole cards miss the flop less often.
            let weakness = (caller.range * ByGrade::MIDDLES).sum() / (any_hand * ByGrade::MIDDLES).sum();
            weakness * (caller.opponent.later(Street::Preflop, 0).goes_on.opposite() * any_hand).sum()
        };
        let (tuning, all_fold) = (self.tuning, callers.iter().map(folds).product::<f32>());
        let fair_share = 1.0 / (callers.len() + 1) as f32;
        let lead = (equity - fair_share).max(0.0);
        let position = if acts_last { tuning.flop_position } else { -tuning.flop_position };

        fair_share * (tuning.flop_base + position + tuning.flop_potential * self.potential)
            + lead * (tuning.flop_edge + tuning.flop_premium * lead) * (1.5 - all_fold)
            + all_fold * (1.0 - equity) * tuning.flop_steal
    }
}

/// Our share against several, from our share against each.
fn equity_against_all<'a>(street: Street, callers: impl Iterator<Item = &'a CallingOpponent<'a>>) -> f32 {
    let (mut beats_all, mut odds_against) = (1.0, 0.0);
    for CallingOpponent { equity, .. } in callers {
        beats_all *= equity;
        odds_against += (1.0 - equity) / equity.max(1e-6);
    }
    // With cards to come, those that beat one opponent tend to beat the rest, and the odds add up instead.
    let to_come = [0.9, 0.6, 0.3, 0.0][street as usize];
    to_come / (1.0 + odds_against) + (1.0 - to_come) * beats_all
}
