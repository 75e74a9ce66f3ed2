//! Plays by the book: Chen's formula and position before the flop, then continuation bets, value bets
//! and draws at the right price.

use holdem_sdk::{Action, Bot, Context, Rank, Rng, Street, View};

use super::reading::{
    Made, Starter, call_if, last_raiser, outs, pot_odds, raise_by_pot_percent, street_raises,
};

pub struct Maple;

impl Bot for Maple {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        match view.street() {
            Street::Preflop => preflop(view),
            _ => postflop(view, context.rng()),
        }
    }
}

fn preflop(view: &View<'_>) -> Action {
    let score = chen_score(Starter::of(view));
    let opening_score = (2.0 + view.opponents().count() as f64).min(9.0);
    let is_short = view.player(view.you()).stack() <= view.big_blind() * 12;
    let is_cheap = view.to_call() <= view.big_blind() * 4;
    match street_raises(view) {
        0 if score >= opening_score && is_short => Action::AllIn,
        0 if score >= opening_score => raise_by_pot_percent(view, 75),
        0 => call_if(view, score >= 3.0 && view.to_call() < view.big_blind()),
        1 if score >= 9.0 && is_short => Action::AllIn,
        1 if score >= 11.0 => raise_by_pot_percent(view, 100),
        1 if is_cheap => call_if(view, score > opening_score.min(7.0)),
        _ if score >= 14.0 => raise_by_pot_percent(view, 100),
        _ => call_if(view, score >= if pot_odds(view) < 0.35 { 8.0 } else { 10.0 }),
    }
}

fn postflop(view: &View<'_>, rng: &mut Rng) -> Action {
    let (outs, odds) = (outs(view), pot_odds(view));
    let continuation_is_due = last_raiser(view) == Some(view.you())
        && view.street() == Street::Flop
        && view.opponents().count() <= 2;
    // Two percent an out, and a little more for what a completed draw wins later.
    let draw_has_odds = 0.03 * f64::from(outs) > odds;
    match (Made::of(view), street_raises(view)) {
        (Made::Monster, 0 | 1) => raise_by_pot_percent(view, 80),
        (Made::Monster, _) => call_if(view, true),
        (Made::TopPair, 0) => raise_by_pot_percent(view, 65),
        (_, 0) if (outs >= 8 || continuation_is_due) && rng.chance(0.7) => raise_by_pot_percent(view, 60),
        (Made::TopPair, 1) => call_if(view, odds < 0.4 || draw_has_odds),
        (Made::WeakPair, 1) if view.street() == Street::Flop => call_if(view, odds < 0.31 || draw_has_odds),
        (Made::TopPair | Made::WeakPair, _) => call_if(view, odds < 0.26 || draw_has_odds),
        (Made::Nothing, _) => call_if(view, draw_has_odds),
    }
}

fn chen_score(starter: Starter) -> f64 {
    let high_card = match starter.high {
        Rank::Ace => 10.0,
        Rank::King => 8.0,
        Rank::Queen => 7.0,
        Rank::Jack => 6.0,
        rank => f64::from(rank.value()) / 2.0,
    };
    if starter.is_pair() {
        return (2.0 * high_card).max(5.0);
    }
    let suited_bonus = if starter.suited { 2.0 } else { 0.0 };
    let straight_bonus = if starter.gap() <= 1 && starter.high < Rank::Queen { 1.0 } else { 0.0 };
    let gap_penalty = [0.0, 1.0, 2.0, 4.0, 5.0][usize::from(starter.gap().min(4))];
    (high_card + suited_bonus + straight_bonus - gap_penalty).ceil()
}
