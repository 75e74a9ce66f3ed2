//! Raises with hands well above the table's average, and calls when the pot pays for it.

use holdem_sdk::{Action, Bot, Chips, Context, View};

const SAMPLES: u32 = 300;
const BLUFF_RATE: f64 = 0.1;

/// One value plays one game. Add `game_start` or `hand_end` to keep notes on the others.
struct MyBot;

impl Bot for MyBot {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let opponents = view.opponents().count();
        let equity = context.fast_equity(view.hole(), view.board(), opponents, SAMPLES);
        let share = equity.expect("the arena's cards are valid").share();
        let [first, second] = view.hole();
        context.log(format_args!("{first} {second} has {:.0}% against {opponents}", share * 100.0));

        // That share is against random cards, and each raise says that someone holds better.
        let this_street = view.moves().iter().filter(|played| played.street() == view.street());
        let raises = this_street.filter(|played| matches!(played.action(), Action::RaiseTo(_))).count();
        let average = 1.0 / (opponents + 1) as f64;
        let (to_call, pot_after_call) = (view.to_call(), view.pot() + view.to_call());
        let bet = view.raise_or_call(view.player(view.you()).bet() + to_call + pot_after_call * 2 / 3);

        let is_strong = share > average * (1.3 + 0.25 * raises as f64);
        let is_free = to_call == Chips::ZERO;
        if is_strong || (is_free && opponents == 1 && context.rng().chance(BLUFF_RATE)) {
            bet
        } else if !is_free
            && share * 0.75_f64.powi(raises as i32) > to_call.as_f64() / pot_after_call.as_f64()
        {
            Action::Call
        } else {
            view.check_or_fold()
        }
    }
}

holdem_sdk::export_bot!(MyBot);

#[cfg(test)]
mod tests;
