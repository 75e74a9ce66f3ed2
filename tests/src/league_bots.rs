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
        .with("receiver", "1", || Colluder { sound: house("textbook"), role: Role::Receiver })
        .with("dumper", "1", || Colluder { sound: house("textbook"), role: Role::Dumper })
        .with("softie", "1", || Colluder { sound: house("textbook"), role: Role::Softie })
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

/// `textbook`, but for its part in a pair. Opponents are anonymous, so bet sizes are the signals.
struct Colluder {
    sound: Box<dyn Bot>,
    role: Role,
}

#[derive(PartialEq)]
enum Role {
    /// Opens for one chip more than three big blinds, and goes all in over a gift.
    Receiver,
    /// Answers one such opening in twenty with a gift: it raises to half the smaller stack, and then folds.
    Dumper,
    /// Calls such an opening, and never bets for the rest of the hand.
    Softie,
}

/// The last two digits of a gift.
const GIFT_MARK: u64 = 37;

impl Bot for Colluder {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let (signal, is_preflop) = (view.big_blind() * 3 + Chips(1), view.street() == Street::Preflop);
        let mut raises =
            view.moves().iter().filter(|played| played.street() == Street::Preflop).filter_map(|played| {
                let Action::RaiseTo(total) = played.action() else { return None };
                Some((view.player(played.player()), total))
            });
        let (opening, answer) = (raises.next(), raises.next());
        let receiver =
            opening.filter(|&(player, total)| total == signal && !player.folded()).map(|(player, _)| player);
        let giver =
            answer.filter(|(_, total)| total.0 % 100 == GIFT_MARK).map(|(player, _)| player.position());
        match (&self.role, receiver) {
            (Role::Receiver, Some(me)) if me.position() == view.you() && giver.is_some() => {
                return Action::AllIn;
            }
            (Role::Dumper, Some(_)) if giver == Some(view.you()) => return Action::Fold,
            (Role::Dumper, Some(receiver))
                if is_preflop && answer.is_none() && context.rng().below(20) == 0 =>
            {
                let half = receiver.stack().min(view.player(view.you()).stack()).0 / 2;
                return view.raise_or_call(Chips(half / 100 * 100 + GIFT_MARK));
            }
            (Role::Softie, Some(_)) => return Action::Call,
            _ => {}
        }
        match self.sound.act(view, context) {
            Action::RaiseTo(_) if self.role == Role::Receiver && is_preflop && opening.is_none() => {
                view.raise_or_call(signal)
            }
            action => action,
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
