//! Bots that never look at their cards.

use holdem_sdk::{Action, Bot, Chips, Context, View};

pub(crate) struct AllIn;

impl Bot for AllIn {
    fn act(&mut self, _view: &View<'_>, _context: &mut Context) -> Action {
        Action::AllIn
    }
}

pub(crate) struct Call;

impl Bot for Call {
    fn act(&mut self, _view: &View<'_>, _context: &mut Context) -> Action {
        Action::Call
    }
}

pub(crate) struct Fold;

impl Bot for Fold {
    fn act(&mut self, view: &View<'_>, _context: &mut Context) -> Action {
        view.check_or_fold()
    }
}

/// Gives up, stays in or raises a third of the time each. It never folds when it could check.
pub(crate) struct Random;

impl Bot for Random {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let rng = context.rng();
        match (rng.below(3), view.raise_range()) {
            (0, _) => view.check_or_fold(),
            (1, Some(range)) => {
                let (min, max) = range.into_inner();
                Action::RaiseTo(min + Chips(rng.below((max - min).0 + 1)))
            }
            _ => Action::Call,
        }
    }
}
