//! Waits for a hand from a short list, bets it hard when it hits, and never bluffs.

use holdem_sdk::{Action, Bot, Context, Rank, Street, View};

use super::reading::{Made, Starter, call_if, pot_odds, raise_by_pot_percent, street_raises};

pub struct Cedar;

impl Bot for Cedar {
    fn act(&mut self, view: &View<'_>, _context: &mut Context) -> Action {
        if view.street() == Street::Preflop {
            return preflop(view);
        }
        match (Made::of(view), street_raises(view)) {
            (Made::Monster, _) => raise_by_pot_percent(view, 100),
            (Made::TopPair, 0) => raise_by_pot_percent(view, 70),
            (Made::TopPair, raises) => call_if(view, raises == 1 || pot_odds(view) < 0.25),
            (Made::WeakPair, _) => call_if(view, pot_odds(view) < 0.2),
            (Made::Nothing, _) => view.check_or_fold(),
        }
    }
}

fn preflop(view: &View<'_>) -> Action {
    let starter = Starter::of(view);
    let is_premium = starter.low >= if starter.is_pair() { Rank::Queen } else { Rank::King };
    let is_playable = is_listed(starter, view.players().len());
    if is_premium || (is_playable && street_raises(view) == 0) {
        raise_by_pot_percent(view, 100)
    } else {
        call_if(view, is_playable && view.to_call() <= view.big_blind() * 6)
    }
}

fn is_listed(starter: Starter, players: usize) -> bool {
    // The blinds come round too fast at a short table to wait as long.
    if players <= 3 {
        starter.is_pair() || starter.high == Rank::Ace || starter.low >= Rank::Ten
    } else if starter.is_pair() {
        starter.low >= Rank::Seven
    } else {
        starter.low >= Rank::Queen
            || (starter.high == Rank::Ace && starter.suited && starter.low >= Rank::Ten)
    }
}
