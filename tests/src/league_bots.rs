//! Bots for leagues: a field of graded skill, and one that holds a night up.

use std::path::Path;
use std::time::Duration;

use holdem_arena::Registry;
use holdem_sdk::{Action, Bot, Context, View};

use crate::known_edges::house;

pub fn added_to(registry: Registry) -> Registry {
    let graded = (0..30).fold(registry, |registry, percent| {
        registry.with(&format!("sloppy-{percent}"), "1", move || Sloppy::new(percent))
    });
    graded.with("dawdler", "1", || Dawdler)
}

/// `textbook`, but `random` in so many decisions of a hundred.
pub struct Sloppy {
    percent: u64,
    sound: Box<dyn Bot>,
    wild: Box<dyn Bot>,
}

impl Sloppy {
    pub fn new(percent: u64) -> Self {
        Self { percent, sound: house("textbook"), wild: house("random") }
    }
}

impl Bot for Sloppy {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let bot = if context.rng().below(100) < self.percent { &mut self.wild } else { &mut self.sound };
        bot.act(view, context)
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
