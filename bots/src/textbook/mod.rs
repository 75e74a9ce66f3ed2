//! A bot that plays a beginner's good advice, and knows nothing about its opponents.

mod holding;
mod postflop;
mod preflop;

use holdem_sdk::{Action, Bot, Chips, Context, Street, View};

pub(crate) struct Textbook;

impl Bot for Textbook {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        match view.street() {
            Street::Preflop => preflop::decide(view),
            _ => postflop::decide(view, context.rng()),
        }
    }
}

/// The pot odds: the share of the time that a call must win to break even.
fn price(view: &View<'_>) -> f64 {
    // What others bet beyond our own stack cannot be won.
    let covered = current_bet(view);
    let beyond: Chips = view.players().map(|player| player.bet().saturating_sub(covered)).sum();
    view.to_call().as_f64() / (view.pot() - beyond + view.to_call()).as_f64()
}

/// The total that it takes to stay in on this street.
fn current_bet(view: &View<'_>) -> Chips {
    view.player(view.you()).bet() + view.to_call()
}

fn raises_this_street(view: &View<'_>) -> usize {
    let moves = view.moves().iter().rev().take_while(|played| played.street() == view.street());
    moves.filter(|played| matches!(played.action(), Action::RaiseTo(_))).count()
}
