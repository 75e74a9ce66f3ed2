//! Copies of `shark` with one planted leak each, and bots that are known not to have some leak.

use holdem_arena::Registry;
use holdem_bots::tools::{MadeHand, made};
use holdem_sdk::{Action, Bot, Chips, Context, GameStart, HandEnd, Rng, Street, View};

use crate::known_edges::house;

/// Gives the action to play in place of the sound bot's.
type Change = fn(&View<'_>, Action, &mut Rng) -> Action;

pub fn added_to(registry: Registry) -> Registry {
    let changes: [(&str, Change); 6] = [
        ("folds-turns", folds_turns),
        ("calls-rivers", calls_rivers),
        ("sizes-by-strength", sizes_by_strength),
        ("checks-rivers", checks_rivers),
        ("bluff-raises-flops", bluff_raises_flops),
        ("folds-top-pair", folds_top_pair),
    ];
    let with_changed = |registry: Registry, (name, change)| {
        registry.with(name, "1", move || Changed { sound: house("shark"), change })
    };
    changes
        .into_iter()
        .fold(registry, with_changed)
        .with("sizes-at-random", "1", || Changed { sound: house("equity"), change: sizes_at_random })
        .with("folds-at-the-limit", "1", FoldsAtTheLimit::default)
}

struct Changed {
    sound: Box<dyn Bot>,
    change: Change,
}

impl Bot for Changed {
    fn game_start(&mut self, game: &GameStart<'_>, context: &mut Context) {
        self.sound.game_start(game, context);
    }

    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let action = self.sound.act(view, context);
        (self.change)(view, action, context.rng())
    }

    fn hand_end(&mut self, hand: &HandEnd<'_>, context: &mut Context) {
        self.sound.hand_end(hand, context);
    }
}

fn faces_bet(view: &View<'_>, street: Street) -> bool {
    view.street() == street && view.to_call() > Chips::ZERO
}

fn bets_first(view: &View<'_>, action: Action) -> bool {
    view.street() > Street::Preflop && view.to_call() == Chips::ZERO && matches!(action, Action::RaiseTo(_))
}

fn holding(view: &View<'_>) -> MadeHand {
    made(view.hole(), view.board())
}

fn folds_turns(view: &View<'_>, action: Action, _: &mut Rng) -> Action {
    if faces_bet(view, Street::Turn) && holding(view) != MadeHand::Strong { Action::Fold } else { action }
}

fn calls_rivers(view: &View<'_>, action: Action, _: &mut Rng) -> Action {
    if faces_bet(view, Street::River) && action == Action::Fold { Action::Call } else { action }
}

fn sizes_by_strength(view: &View<'_>, action: Action, _: &mut Rng) -> Action {
    match bets_first(view, action).then(|| holding(view)) {
        Some(MadeHand::Strong | MadeHand::Good) => view.raise_or_call(view.pot()),
        Some(_) => view.raise_or_call(view.pot() / 2),
        None => action,
    }
}

fn checks_rivers(view: &View<'_>, action: Action, _: &mut Rng) -> Action {
    if view.street() == Street::River && view.to_call() == Chips::ZERO { Action::Check } else { action }
}

fn bluff_raises_flops(view: &View<'_>, action: Action, _: &mut Rng) -> Action {
    if faces_bet(view, Street::Flop) && holding(view) == MadeHand::Nothing { Action::AllIn } else { action }
}

fn folds_top_pair(view: &View<'_>, action: Action, _: &mut Rng) -> Action {
    if faces_bet(view, Street::Flop) && holding(view) == MadeHand::Good { Action::Fold } else { action }
}

fn sizes_at_random(view: &View<'_>, action: Action, rng: &mut Rng) -> Action {
    if bets_first(view, action) { view.raise_or_call(view.pot() * (1 + rng.below(5)) / 4) } else { action }
}

/// Folds to any bet exactly as often as is allowed, on average: it keeps 80% of the defences that stop a bluff.
/// Each game has a habit of its own, so its hands are far from independent.
#[derive(Default)]
struct FoldsAtTheLimit {
    defences_kept: f64,
}

impl Bot for FoldsAtTheLimit {
    fn game_start(&mut self, _game: &GameStart<'_>, context: &mut Context) {
        self.defences_kept = if context.rng().chance(0.5) { 0.5 } else { 1.1 };
    }

    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        // It never bets, so after the flop the whole price is the opponent's bet.
        let break_even = view.to_call().as_f64() / view.pot().as_f64();
        let is_bet = view.street() > Street::Preflop && view.to_call() > Chips::ZERO;
        if is_bet && context.rng().chance(1.0 - self.defences_kept * (1.0 - break_even)) {
            Action::Fold
        } else {
            Action::Call
        }
    }
}
