//! Limps into most pots, calls with any pair or draw, and hides its big hands until the river.

use holdem_sdk::{Action, Bot, Context, Rank, Street, View};

use super::reading::{
    Made, Starter, call_if, can_check, outs, pot_odds, raise_by_pot_percent, street_raises,
};

pub struct Willow;

impl Bot for Willow {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        if view.street() == Street::Preflop {
            return call_if(view, wants_flop(view));
        }
        let is_river = view.street() == Street::River;
        let odds = pot_odds(view);
        match Made::of(view) {
            Made::Monster if is_river && street_raises(view) <= 1 => raise_by_pot_percent(view, 100),
            Made::TopPair if is_river && can_check(view) => raise_by_pot_percent(view, 40),
            Made::Monster | Made::TopPair => call_if(view, true),
            Made::WeakPair => call_if(view, odds < 0.4),
            Made::Nothing if outs(view) > 0 => call_if(view, odds < 0.36),
            Made::Nothing => {
                let suspects_bluff = Starter::of(view).high == Rank::Ace || context.rng().chance(0.2);
                call_if(view, suspects_bluff && odds < 0.3)
            }
        }
    }
}

fn wants_flop(view: &View<'_>) -> bool {
    let starter = Starter::of(view);
    let costs_at_most = |big_blinds| view.to_call() <= view.big_blind() * big_blinds;
    if starter.low >= Rank::Queen || (starter.is_pair() && starter.low >= Rank::Nine) {
        true
    } else if starter.is_pair() || starter.high == Rank::Ace || starter.low >= Rank::Ten {
        costs_at_most(15)
    } else if starter.suited || starter.gap() <= 1 || starter.high >= Rank::Jack {
        costs_at_most(5)
    } else {
        costs_at_most(1)
    }
}
