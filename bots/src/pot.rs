//! The sums about the pot that most bots do.

use holdem_sdk::{Action, Chips, View};

/// The pot odds: the share of the time that a call must win to break even.
pub(crate) fn price(view: &View<'_>) -> f64 {
    // What others bet beyond our own stack cannot be won.
    let covered = current_bet(view);
    let beyond: Chips = view.players().map(|player| player.bet().saturating_sub(covered)).sum();
    view.to_call().as_f64() / (view.pot() - beyond + view.to_call()).as_f64()
}

/// The total that it takes to stay in on this street.
pub(crate) fn current_bet(view: &View<'_>) -> Chips {
    view.player(view.you()).bet() + view.to_call()
}

pub(crate) fn raises_this_street(view: &View<'_>) -> usize {
    let moves = view.moves().iter().rev().take_while(|played| played.street() == view.street());
    moves.filter(|played| matches!(played.action(), Action::RaiseTo(_))).count()
}

/// The legal bet or raise nearest to `pots` times the pot as it would be after a call.
pub(crate) fn raise_by(view: &View<'_>, pots: f64) -> Action {
    let total = current_bet(view) + Chips(((view.pot() + view.to_call()).as_f64() * pots) as u64);
    let me = view.player(view.you());
    // What little would be left could never be folded.
    if total * 3 >= (me.bet() + me.stack()) * 2 { Action::AllIn } else { view.raise_or_call(total) }
}
