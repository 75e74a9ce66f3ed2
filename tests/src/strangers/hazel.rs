//! Counts how often each opponent folds and raises, then bluffs the timid and calls down the wild.

use std::collections::BTreeMap;

use holdem_sdk::{Action, Bot, Context, HandEnd, Rank, Street, View};

use super::reading::{Made, Starter, call_if, last_raiser, pot_odds, raise_by_pot_percent, street_raises};

#[derive(Default)]
pub struct Hazel {
    tallies: BTreeMap<u32, Tally>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    folds: u64,
    checks: u64,
    calls: u64,
    raises: u64,
}

impl Bot for Hazel {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let tally = |id| self.tallies.get(&id).copied().unwrap_or_default();
        let all_fold: f64 = view.opponents().map(|player| tally(player.id()).fold_rate()).product();
        let faces_wild = last_raiser(view).is_some_and(|raiser| tally(view.player(raiser).id()).is_wild());
        let made = match view.street() {
            Street::Preflop => graded(Starter::of(view)),
            _ => Made::of(view),
        };
        let value_percent = if all_fold < 0.3 { 100 } else { 60 };
        match (made, street_raises(view)) {
            (Made::Monster, _) | (Made::TopPair, 0) => raise_by_pot_percent(view, value_percent),
            (_, 0) if all_fold > 0.4 && context.rng().chance(all_fold) => raise_by_pot_percent(view, 60),
            (Made::TopPair, _) => call_if(view, faces_wild || pot_odds(view) < 0.4),
            (Made::WeakPair, 0) => call_if(view, true),
            (Made::WeakPair, _) => call_if(view, pot_odds(view) < if faces_wild { 0.42 } else { 0.26 }),
            (Made::Nothing, _) => view.check_or_fold(),
        }
    }

    fn hand_end(&mut self, hand: &HandEnd<'_>, _context: &mut Context) {
        for played in hand.moves() {
            let tally = self.tallies.entry(hand.player(played.player()).id()).or_default();
            match played.action() {
                Action::Fold => tally.folds += 1,
                Action::Check => tally.checks += 1,
                Action::Call => tally.calls += 1,
                _ => tally.raises += 1,
            }
        }
    }
}

// Both rates start from a few imagined ordinary moves, so that one hand brands nobody.
impl Tally {
    fn fold_rate(self) -> f64 {
        (self.folds + 4) as f64 / (self.folds + self.calls + self.raises + 10) as f64
    }

    fn is_wild(self) -> bool {
        (self.raises + 2) as f64 / (self.folds + self.checks + self.calls + self.raises + 10) as f64 > 0.35
    }
}

/// Starting hands on the scale of made hands, so that one set of rules serves every street.
fn graded(starter: Starter) -> Made {
    match (starter.is_pair(), starter.high.value() + starter.low.value()) {
        (true, 22..) | (false, 27..) => Made::Monster,
        (true, 12..) | (false, 23..) => Made::TopPair,
        (true, _) | (false, 19..) => Made::WeakPair,
        _ if starter.high == Rank::Ace || starter.suited => Made::WeakPair,
        _ => Made::Nothing,
    }
}
