//! After the flop: bet good hands, draw at the right price, and believe big bets.

use holdem_sdk::{Action, Chips, Rank, Rng, Street, View};

use super::holding::{MadeHand, made, outs};
use crate::pot::{current_bet, price, raises_this_street};

const BLUFF_CHANCE: f64 = 0.1;
/// An open-ended straight draw or better is worth a bet of its own, some of the time.
const SEMI_BLUFF_OUTS: usize = 8;
const SEMI_BLUFF_CHANCE: f64 = 0.3;

/// The pot odds against a bet of a fifth of the pot, of two thirds of it, and of twice the pot.
const CHEAP_PRICE: f64 = 0.15;
const MODEST_PRICE: f64 = 0.29;
const STEEP_PRICE: f64 = 0.4;

pub(super) fn decide(view: &View<'_>, rng: &mut Rng) -> Action {
    let holding = made(view.hole(), view.board());
    if view.to_call() == Chips::ZERO { unopened(view, holding, rng) } else { facing_a_bet(view, holding) }
}

fn unopened(view: &View<'_>, holding: MadeHand, rng: &mut Rng) -> Action {
    let bets = match holding {
        MadeHand::Strong | MadeHand::Good => true,
        MadeHand::Weak => false,
        MadeHand::Nothing if view.opponents().count() > 1 => false,
        MadeHand::Nothing if outs(view.hole(), view.board()) >= SEMI_BLUFF_OUTS => {
            rng.chance(SEMI_BLUFF_CHANCE)
        }
        MadeHand::Nothing => rng.chance(BLUFF_CHANCE),
    };
    if bets { view.raise_or_call(view.pot() * 2 / 3) } else { Action::Check }
}

fn facing_a_bet(view: &View<'_>, holding: MadeHand) -> Action {
    let (price, raised) = (price(view), raises_this_street(view) > 1);
    let heads_up = view.opponents().count() == 1;
    match holding {
        MadeHand::Strong if !raised => view.raise_or_call(current_bet(view) * 3),
        MadeHand::Strong => Action::Call,
        MadeHand::Good if price <= MODEST_PRICE && !raised && view.street() == Street::Flop => {
            view.raise_or_call(current_bet(view) * 3)
        }
        MadeHand::Good if price <= STEEP_PRICE || heads_up => Action::Call,
        MadeHand::Weak if price <= CHEAP_PRICE || (price <= MODEST_PRICE && heads_up && !raised) => {
            Action::Call
        }
        MadeHand::Nothing if price <= CHEAP_PRICE && heads_up && has_high_card(view) => Action::Call,
        _ if chance_to_hit(view) >= price => Action::Call,
        _ => Action::Fold,
    }
}

fn has_high_card(view: &View<'_>) -> bool {
    view.hole().iter().any(|card| card.rank() >= Rank::King)
}

/// The chance of an out on the cards that this call pays to see.
fn chance_to_hit(view: &View<'_>) -> f64 {
    let (outs, unseen) = (outs(view.hole(), view.board()) as f64, (50 - view.board().len()) as f64);
    let no_more_betting = view.to_call() == view.player(view.you()).stack()
        || view.opponents().all(|opponent| opponent.stack() == Chips::ZERO);
    let miss_next = 1.0 - outs / unseen;
    let miss_after =
        if no_more_betting && view.board().len() == 3 { 1.0 - outs / (unseen - 1.0) } else { 1.0 };
    1.0 - miss_next * miss_after
}
