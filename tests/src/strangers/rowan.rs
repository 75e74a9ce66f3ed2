//! Moves all in or folds, with more hands the shorter the stacks and the fewer the opponents.

use holdem_sdk::{Action, Bot, Chips, Context, Player, Rank, Street, View};

use super::reading::{Made, Starter, call_if, outs, pot_odds, street_raises};

/// A raiser has shown strength, which rules out the hands that are only good for stealing.
const RISK_PER_RAISE: f64 = 80.0;

pub struct Rowan;

impl Bot for Rowan {
    fn act(&mut self, view: &View<'_>, _context: &mut Context) -> Action {
        let shoves = match view.street() {
            Street::Preflop => risk(view) <= tolerated_risk(Starter::of(view)),
            // A free look or a betting limit can leave it with chips after the flop.
            _ => Made::of(view) >= Made::TopPair || outs(view) >= 12,
        };
        if shoves { Action::AllIn } else { call_if(view, pot_odds(view) < 0.15) }
    }
}

/// The chips at stake for each chip to win, scaled by the chance of running into a good hand.
fn risk(view: &View<'_>) -> f64 {
    let chips = |player: Player| player.stack() + player.bet();
    let deepest_opponent = view.opponents().map(chips).max().unwrap_or(Chips::ZERO);
    let at_stake = chips(view.player(view.you())).min(deepest_opponent);
    let stealing_risk = at_stake.as_f64() / view.pot().as_f64() * view.opponents().count() as f64;
    stealing_risk + RISK_PER_RAISE * street_raises(view) as f64
}

fn tolerated_risk(starter: Starter) -> f64 {
    let Starter { high, low, suited } = starter;
    match high {
        _ if starter.is_pair() && low >= Rank::Queen => f64::INFINITY,
        Rank::Ace if low == Rank::King => 800.0,
        _ if starter.is_pair() && low >= Rank::Nine => 400.0,
        Rank::Ace if low >= Rank::Jack => 250.0,
        _ if starter.is_pair() || low >= Rank::Queen => 150.0,
        Rank::Ace if suited || low >= Rank::Eight => 100.0,
        _ if high == Rank::Ace || low >= Rank::Ten || (suited && starter.gap() == 0) => 70.0,
        Rank::King => 25.0,
        _ if suited || low >= Rank::Seven => 12.0,
        _ => 4.0,
    }
}
