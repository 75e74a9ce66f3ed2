//! A bot that plays a beginner's good advice, and knows nothing about its opponents.

pub(crate) mod holding;
mod postflop;
mod preflop;

use holdem_sdk::{Action, Bot, Context, Street, View};

pub(crate) struct Textbook;

impl Bot for Textbook {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        match view.street() {
            Street::Preflop => preflop::decide(view),
            _ => postflop::decide(view, context.rng()),
        }
    }
}
