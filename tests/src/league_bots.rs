//! Bots for leagues: a field of graded skill, pairs that collude, and one that holds a night up.

use std::path::Path;
use std::time::Duration;

use holdem_arena::Registry;
use holdem_sdk::{Action, Bot, Chips, Context, Street, View};

use crate::known_edges::house;

pub fn added_to(registry: Registry) -> Registry {
    let graded = (0..30).fold(registry, |registry, percent| {
        registry.with(&format!("sloppy-{percent}"), "1", move || Sloppy {
            percent,
            sound: house("textbook"),
            wild: house("random"),
        })
    });
    graded
        .with("receiver", "1", || Signaller { sound: house("textbook"), favour: Favour::None })
        .with("dumper", "1", || Signaller { sound: house("textbook"), favour: Favour::Dumps })
        .with("softie", "1", || Signaller { sound: house("textbook"), favour: Favour::Spares })
        .with("dawdler", "1", || Dawdler)
}

/// `textbook`, but `random` in so many decisions of a hundred.
struct Sloppy {
    percent: u64,
    sound: Box<dyn Bot>,
    wild: Box<dyn Bot>,
}

impl Bot for Sloppy {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let bot = if context.rng().below(100) < self.percent { &mut self.wild } else { &mut self.sound };
        bot.act(view, context)
    }
}

/// `textbook`, with a favour for its partner. Opponents are anonymous, so the two know each other
/// by opening for one chip more than three big blinds.
struct Signaller {
    sound: Box<dyn Bot>,
    favour: Favour,
}

enum Favour {
    None,
    /// Answers one signal in ten by raising all but a chip, and then folding.
    Dumps,
    /// Calls a signal, and never bets for the rest of the hand.
    Spares,
}

impl Bot for Signaller {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let signal = Action::RaiseTo(view.big_blind() * 3 + Chips(1));
        let opening = view.moves().iter().find(|played| matches!(played.action(), Action::RaiseTo(_)));
        let partner = opening
            .filter(|played| played.action() == signal && played.street() == Street::Preflop)
            .map(|played| played.player())
            .filter(|&player| player != view.you() && !view.player(player).folded());
        match (&self.favour, partner, view.raise_range()) {
            (Favour::Dumps, Some(_), _) if view.player(view.you()).stack() == Chips(1) => {
                return Action::Fold;
            }
            (Favour::Dumps, Some(_), Some(range))
                if view.street() == Street::Preflop && context.rng().chance(0.1) =>
            {
                return view.raise_or_call(*range.end() - Chips(1));
            }
            (Favour::Spares, Some(_), _) => return Action::Call,
            _ => {}
        }
        match (self.sound.act(view, context), &self.favour) {
            (Action::RaiseTo(_), Favour::None) if opening.is_none() && view.street() == Street::Preflop => {
                view.raise_or_call(view.big_blind() * 3 + Chips(1))
            }
            (action, _) => action,
        }
    }
}

/// Calls. From the tenth game on, it first waits until the working folder has no file named `hold`.
struct Dawdler;

impl Bot for Dawdler {
    fn act(&mut self, view: &View<'_>, _context: &mut Context) -> Action {
        while view.hand().game() >= 10 && Path::new("hold").exists() {
            std::thread::sleep(Duration::from_millis(5));
        }
        Action::Call
    }
}
