//! A bot that counts what each opponent does, and bends the play of `equity` to exploit it.

mod opponent_stats;

use std::collections::BTreeMap;

use holdem_sdk::{Action, Bot, Chips, Context, HandEnd, Street, View};

use crate::equity_bot::{RAISE, RelativeEquity, SIZE, edge_to_raise};
use crate::pot::{raise_by, raises_this_street};
use opponent_stats::OpponentStats;

/// In pots. It needs a fold three times in eight to break even.
const BLUFF: f64 = 0.6;
const BLUFF_FOLDS: f64 = 0.5;
const BLUFF_CHANCE: f64 = 0.85;
/// In pots, with a hand that cannot lose.
const LARGEST_VALUE_BET: f64 = 8.0;

#[derive(Default)]
pub(crate) struct Adaptive {
    /// By player id.
    records: BTreeMap<u32, OpponentStats>,
}

impl Bot for Adaptive {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let record = |position| self.records.get(&view.player(position).id()).copied().unwrap_or_default();
        let odds =
            RelativeEquity::sample(view, context, |played| record(played.player()).credit(played.action()));
        let opponents = || view.opponents().map(|opponent| (opponent, record(opponent.position())));
        let can_act = || opponents().filter(|(opponent, _)| opponent.stack() > Chips::ZERO);

        let all_fold: f64 = can_act().map(|(_, them)| them.folds(view.street())).product();
        let bluff_works = all_fold > BLUFF_FOLDS && can_act().count() == opponents().count();
        let has_caller = can_act().any(|(_, them)| them.is_caller());
        let wild_to_act =
            can_act().any(|(opponent, them)| opponent.position() > view.you() && them.is_wild());
        let (is_raised, is_river) = (raises_this_street(view) > 0, view.street() == Street::River);

        match odds.edge() {
            // Trap the wild: let them bet, and raise when they have.
            edge if edge > RAISE && wild_to_act && !is_raised && !is_river => Action::Call,
            // Value-bet those who call, and far larger.
            edge if edge > RAISE && has_caller => raise_by(view, LARGEST_VALUE_BET * edge * edge),
            // They call with anything, so a hand that is behind must not bet.
            edge if edge > edge_to_raise(view) && (edge > 0.0 || !has_caller) => raise_by(view, SIZE),
            // Bluff those who fold, but not every time, or they would stop.
            _ if bluff_works && !is_raised && context.rng().chance(BLUFF_CHANCE) => raise_by(view, BLUFF),
            _ => odds.call_or_fold(view),
        }
    }

    fn hand_end(&mut self, hand: &HandEnd<'_>, _context: &mut Context) {
        let mut raised_on = None;
        for played in hand.moves() {
            let record = self.records.entry(hand.player(played.player()).id()).or_default();
            record.count(played, raised_on == Some(played.street()));
            if matches!(played.action(), Action::RaiseTo(_)) {
                raised_on = Some(played.street());
            }
        }
    }
}
