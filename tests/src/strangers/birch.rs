//! Raises most hands and keeps bluffing at the pot, giving up only when somebody fights back.

use holdem_sdk::{Action, Bot, Context, Rank, Rng, Street, View};

use super::reading::{Made, Starter, call_if, outs, pot_odds, raise_by_pot_percent, street_raises};

pub struct Birch;

impl Bot for Birch {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        match view.street() {
            Street::Preflop => preflop(view, context.rng()),
            _ => postflop(view, context.rng()),
        }
    }
}

fn preflop(view: &View<'_>, rng: &mut Rng) -> Action {
    let starter = Starter::of(view);
    let is_strong = (starter.is_pair() && starter.low >= Rank::Eight)
        || (starter.high == Rank::Ace && starter.low >= Rank::Jack);
    let is_playable = starter.suited || starter.gap() == 0 || starter.high >= Rank::King;
    let is_affordable = view.to_call() <= view.big_blind() * 12;
    let attacks = match street_raises(view) {
        0 => is_playable || rng.chance(0.4),
        1 => is_playable && is_affordable && rng.chance(0.4),
        _ => false,
    };
    if is_strong || attacks {
        raise_by_pot_percent(view, 100)
    } else {
        call_if(view, is_playable && is_affordable)
    }
}

fn postflop(view: &View<'_>, rng: &mut Rng) -> Action {
    let made = Made::of(view);
    let has_draw = outs(view) >= 8;
    let is_cheap = pot_odds(view) < 0.35;
    let attacks = match street_raises(view) {
        0 => made >= Made::TopPair || has_draw || rng.chance(0.75),
        1 => made >= Made::TopPair || has_draw || (is_cheap && rng.chance(0.25)),
        _ => made == Made::Monster,
    };
    if attacks {
        // Bluffs and value bets draw from the same sizes, so that the size tells nothing.
        raise_by_pot_percent(view, 70 + rng.below(60))
    } else {
        call_if(view, made >= Made::TopPair || (is_cheap && (has_draw || made == Made::WeakPair)))
    }
}
