//! A short-stack specialist. Up to 20 big blinds it goes all in or folds, and deeper it is `textbook`.
//!
//! Heads-up it plays the equilibrium of that game. At larger tables there is no such simple answer, so it
//! plays a smaller share of the best hands for each further opponent.

mod chart;

use holdem_sdk::{Action, Bot, Chips, Context, Player, Street, View};

use crate::pot::{current_bet, raises_this_street};
use crate::preflop::{StartingHand, share_above};
use crate::textbook::Textbook;
use chart::ChartAction;
pub use chart::chart_stacks;

/// At 10 big blinds this takes the 58% of hands that jam heads-up down to 14% against eight opponents.
const TIGHTENING: f64 = 0.45;
/// A raise short of all in is called like a jam that costs this many times as much, since more bets may follow.
const SMALL_RAISE_COST: u64 = 4;

pub(crate) struct PushFold;

impl Bot for PushFold {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let stack = effective_stack(view);
        // Pot-limit and fixed-limit seldom let the whole stack go in.
        let can_jam = view.raise_range().is_none_or(|range| *range.end() >= stack);
        if view.street() != Street::Preflop || !can_jam || stack > view.big_blind() * chart::DEEPEST as u64 {
            return Textbook.act(view, context);
        }

        let (hand, contenders) = (StartingHand::of(view.hole()), contenders(view));
        let mut plays = |play: ChartAction, stack: Chips| {
            let stack = stack.as_f64() / chart_blind(view);
            if contenders == 1 {
                return context.rng().chance(chart::chance(play, hand, stack));
            }
            f64::from(share_above(hand))
                < chart::share(play, stack) / (1.0 + TIGHTENING * (contenders - 1) as f64)
        };
        let is_raised = raises_this_street(view) > 0;
        if plays(if is_raised { ChartAction::Call } else { ChartAction::Jam }, stack) {
            Action::AllIn
        } else if is_raised
            && current_bet(view) < stack
            && plays(ChartAction::Call, view.big_blind() + view.to_call() * SMALL_RAISE_COST)
        {
            // Or else the smallest raise would win as often as a jam.
            Action::Call
        } else {
            view.check_or_fold()
        }
    }
}

/// The most that we can win from one opponent, or lose.
fn effective_stack(view: &View<'_>) -> Chips {
    let chips = |player: Player| player.stack() + player.bet();
    view.opponents().map(chips).max().unwrap_or_default().min(chips(view.player(view.you())))
}

/// The big blind that would make the same pot without antes, which the chart does not know.
fn chart_blind(view: &View<'_>) -> f64 {
    let antes = view.ante() * view.players().len() as u64 + view.big_blind_ante();
    view.big_blind().as_f64() + antes.as_f64() / 1.5
}

/// How many opponents the first raise had to get past, ours if there was none. More make for a better hand.
fn contenders(view: &View<'_>) -> usize {
    let is_raise = |action| matches!(action, Action::RaiseTo(_));
    let actions = view.moves().iter().map(|played| played.action());
    let early_folds =
        actions.take_while(|&action| !is_raise(action)).filter(|&action| action == Action::Fold);
    let reraises = raises_this_street(view).saturating_sub(1);
    view.players().len() - 1 - early_folds.count() + 2 * reraises
}
