//! Tries each action against the replies that the opponents are expected to make, and takes the best.

use holdem_sdk::{Action, Betting, Chips, Rng, Street, View};

use super::betting_state::BettingState;
use super::opponent::{Opponent, Reply};
use super::strength_grades::ByGrade;
use super::valuation::{CallingOpponent, HandValuation};

/// The raises that are tried, in pots, and how large an all-in may be to be tried as well.
const PREFLOP_SIZES: (&[f32], f32) = (&[0.6, 1.0, 1.9], 10.0);
const POSTFLOP_SIZES: (&[f32], f32) = (&[0.35, 0.65, 1.1, 2.2], 5.0);
/// Any all-in is tried against an opponent who is this likely to call it with nothing.
const STUBBORN: f32 = 0.15;
/// Actions within about this share of the pot of each other are mixed, which makes us harder to read.
const MIXING: f32 = 0.025;
/// A line of play that is less likely than this is not followed.
const UNLIKELY: f32 = 0.005;

/// Values are in big blinds, counted from what a fold would leave us.
pub(super) struct Search<'a> {
    pub table: &'a BettingState,
    /// In the order in which they act after us.
    pub opponents: &'a [Opponent<'a>],
    pub valuation: HandValuation<'a>,
    /// How much dearer than its chips the loss of our whole stack would be.
    pub pressure: f32,
    /// What a raise by the pot would cost us.
    pub pot_raise: f32,
}

impl<'a> Search<'a> {
    pub fn best(&self, view: &View<'_>, rng: &mut Rng) -> Action {
        let spread = MIXING * self.pot_raise;
        let mut best = (if view.to_call() > Chips::ZERO { 0.0 } else { f32::MIN }, Action::Fold);
        for action in self.candidates(view) {
            let value = self.value(action) + spread * (rng.below(1_001) as f32 / 1_000.0 - 0.5);
            if value > best.0 {
                best = (value, action);
            }
        }
        best.1
    }

    fn candidates(&self, view: &View<'_>) -> Vec<Action> {
        let (sizes, largest) = if view.street() == Street::Preflop { PREFLOP_SIZES } else { POSTFLOP_SIZES };
        let mut actions = vec![Action::Call];
        if let Some(legal) = view.raise_range() {
            let most = self.table.opponents(self.valuation.seat).map(|seat| seat.bet + seat.stack).max();
            let most = most.unwrap_or_default().min(*legal.end());
            let total = |pots: f32| raise_total(self.table, self.valuation.seat, pots);
            // A huge bet gains only from the rare fool, so it waits until an opponent has looked like one.
            let tries_most = most <= total(largest)
                || self.opponents.iter().any(|opponent| opponent.stubbornness() > STUBBORN);
            let totals = sizes.iter().map(|&pots| total(pots)).filter(|&total| total * 3 < most * 2);
            actions.extend(totals.chain(tries_most.then_some(most)).map(|total| view.raise_or_call(total)));
        }
        actions.dedup();
        actions
    }

    fn value(&self, action: Action) -> f32 {
        let mut table = self.table.clone();
        table.play(self.valuation.seat, action);

        let (mut value, mut unraised, mut callers) = (0.0, 1.0, Vec::new());
        for opponent in self.opponents {
            let seat = table.seats[opponent.seat];
            if seat.has_acted || seat.stack == Chips::ZERO {
                callers.push((1.0, CallingOpponent::new(opponent, opponent.range)));
                continue;
            }
            let Reply { raises, stays } = opponent.reply(opponent.range, &table.spot(opponent.seat));
            if raises.sum() > 0.0 {
                value += unraised * raises.sum() * self.raised(&table, opponent, raises.normalised());
            }
            unraised *= 1.0 - raises.sum();
            callers
                .push(((stays.sum() / (1.0 - raises.sum())).min(1.0), CallingOpponent::new(opponent, stays)));
        }
        value + unraised * self.called(&mut table, &callers, &mut Vec::new(), 1.0) - self.crowd_cost(action)
    }

    /// A call before the flop invites the others in, and [`Search::raised`] has them all drop out again.
    fn crowd_cost(&self, action: Action) -> f32 {
        let spot = self.table.spot(self.valuation.seat);
        let behind =
            self.opponents.iter().filter(|opponent| !self.table.seats[opponent.seat].has_acted).count();
        let is_loose_call = action == Action::Call && spot.street == Street::Preflop && behind > 1;
        if is_loose_call {
            self.valuation.tuning.crowd_caution * spot.to_call * (behind - 1) as f32
        } else {
            0.0
        }
    }

    /// The mean over who calls, of the opponents in `to_ask`, each with their chance of it.
    fn called(
        &self,
        table: &mut BettingState,
        to_ask: &[(f32, CallingOpponent<'a>)],
        callers: &mut Vec<CallingOpponent<'a>>,
        reach: f32,
    ) -> f32 {
        let Some((&(chance, caller), rest)) = to_ask.split_first() else {
            return self.settled(table, callers);
        };
        let chance = if reach * chance.min(1.0 - chance) < UNLIKELY { chance.round() } else { chance };
        let mut value = 0.0;
        if chance < 1.0 {
            value += (1.0 - chance) * self.called(table, rest, callers, reach * (1.0 - chance));
        }
        if chance > 0.0 {
            let before = table.seats[caller.opponent.seat];
            table.seats[caller.opponent.seat].bet_up_to(table.current_bet);
            callers.push(caller);
            value += chance * self.called(table, rest, callers, reach * chance);
            callers.pop();
            table.seats[caller.opponent.seat] = before;
        }
        value
    }

    /// Our best answer when `raiser` raises with `range`, which is taken to drive out all who can fold.
    fn raised(&self, table: &BettingState, raiser: &'a Opponent<'a>, range: ByGrade) -> f32 {
        let (me, mut table) = (self.valuation.seat, table.clone());
        let folding = -self.cost(&table, 1.0);
        let total = raise_total(&table, raiser.seat, raiser.profile.size(table.street));
        table.play(raiser.seat, Action::RaiseTo(total));

        let all_in =
            self.opponents.iter().filter(|opponent| self.table.seats[opponent.seat].stack == Chips::ZERO);
        let all_in: Vec<_> = all_in.map(|opponent| CallingOpponent::new(opponent, opponent.range)).collect();
        let against = |part| [&all_in[..], &[CallingOpponent::new(raiser, part)]].concat();
        let mut called = table.clone();
        called.play(me, Action::Call);
        let calling = self.settled(&called, &against(range));
        if !table.spot(me).can_raise || table.seats[raiser.seat].stack == Chips::ZERO {
            return folding.max(calling);
        }

        table.play(me, Action::RaiseTo(raise_total(&table, me, 1.0)));
        let Reply { raises, stays } = raiser.reply(range, &table.spot(raiser.seat));
        let (goes_on, stolen) = (raises + stays, self.settled(&table, &all_in));
        table.play(raiser.seat, Action::Call);
        let showdown = self.settled(&table, &against(goes_on));
        let reraising = (1.0 - goes_on.sum()) * stolen + goes_on.sum() * showdown;
        // This is too far ahead to plan a bluff on.
        let is_ahead = raiser.equity_against(goes_on) > 0.5;
        folding.max(calling).max(if is_ahead { reraising } else { f32::MIN })
    }

    fn settled(&self, table: &BettingState, callers: &[CallingOpponent<'_>]) -> f32 {
        let worth = self.valuation.worth(table, callers);
        worth.chips - self.cost(table, worth.loses)
    }

    /// What we have added since this decision, with a premium for the chance that it is lost.
    fn cost(&self, table: &BettingState, loses: f32) -> f32 {
        let (tuning, now) = (self.valuation.tuning, self.table.seats[self.valuation.seat]);
        let added = table.seats[self.valuation.seat].paid - now.paid;
        let matched = table.opponents(self.valuation.seat).map(|seat| seat.bet).max().unwrap_or_default();
        let at_risk = table.in_blinds(added.min(matched.saturating_sub(now.bet)));
        let for_raising = match table.street {
            _ if now.bet + added <= self.table.current_bet => 0.0,
            Street::Preflop => tuning.preflop_raise_caution,
            _ => tuning.raise_caution,
        };
        let for_misreading =
            for_raising * at_risk + tuning.overbet_caution * (at_risk - self.pot_raise).max(0.0);
        let for_going_out = self.pressure * at_risk * at_risk / table.in_blinds(now.stack);
        table.in_blinds(added) + loses * (for_misreading + for_going_out)
    }
}

/// The total for a raise by so many `pots`, as far as the betting and the stack allow.
fn raise_total(table: &BettingState, seat: usize, pots: f32) -> Chips {
    let (player, big_blind) = (table.seats[seat], table.stakes.big_blind);
    let pot = table.pot() + table.current_bet.saturating_sub(player.bet);
    let by = match table.stakes.betting {
        Betting::FixedLimit => big_blind * if table.street >= Street::Turn { 2 } else { 1 },
        Betting::PotLimit => Chips((pot.as_f64() * f64::from(pots.min(1.0))) as u64),
        _ => Chips((pot.as_f64() * f64::from(pots)) as u64),
    };
    (table.current_bet + by.max(big_blind).min(player.stack)).min(player.bet + player.stack)
}
