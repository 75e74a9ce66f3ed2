//! Bots whose true results against each other can be worked out on paper, to calibrate `compare`.
//! `tests/bench/calibration.py` has the pairs and their edges.

use holdem_arena::Registry;
use holdem_sdk::{Action, Bot, Chips, Context, GameStart, Street, View};

pub fn added_to(registry: Registry) -> Registry {
    registry
        .with("other-random", "1", || OtherDraws(house("random")))
        .with("quitter", "1", || Quitter { quits: 1, tries: 20, learns: false })
        .with("learner", "1", || Quitter { quits: 1, tries: 20, learns: true })
        .with("taker", "1", || Donor { once_in: None })
        .with("donor-1000", "1", || Donor { once_in: Some(1_000) })
        .with("donor-10000", "1", || Donor { once_in: Some(10_000) })
        .with("stealer", "1", Stealer::default)
}

pub fn house(name: &str) -> Box<dyn Bot> {
    holdem_bots::ALL.iter().find(|bot| bot.name() == name).expect("it is a house bot").create()
}

/// The same strategy, with other random numbers.
struct OtherDraws(Box<dyn Bot>);

impl Bot for OtherDraws {
    fn game_start(&mut self, _game: &GameStart<'_>, context: &mut Context) {
        *context = Context::new(context.rng().next_u64());
    }

    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        self.0.act(view, context)
    }
}

/// Checks down, but gives up on the turn in one hand of 20, whatever its cards.
///
/// One that `learns` does more of what it has done, as Pólya's urn does. Its mean is the same, but
/// its hands within a game are far from independent.
struct Quitter {
    quits: u64,
    tries: u64,
    learns: bool,
}

impl Bot for Quitter {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        if view.street() != Street::Turn {
            return Action::Call;
        }
        let quits = context.rng().below(self.tries) < self.quits;
        if self.learns {
            self.quits += u64::from(quits);
            self.tries += 1;
        }
        if quits { Action::Fold } else { Action::Call }
    }
}

/// Folds its button, folds to the smallest raise and shoves over any other. Once in so many hands, it
/// raises all but a chip and folds.
struct Donor {
    once_in: Option<u64>,
}

impl Bot for Donor {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        match (view.moves().len(), view.raise_range(), self.once_in) {
            // It has the button in every other hand.
            (0, Some(range), Some(hands)) if context.rng().below(hands / 2) == 0 => {
                Action::RaiseTo(*range.end() - Chips(1))
            }
            (1, ..) if view.to_call() > view.big_blind() => Action::AllIn,
            _ => Action::Fold,
        }
    }
}

/// Wins the blinds from a [`Donor`] with the smallest raise. Its parameters are the chances of its mistakes:
///
/// - `donates`: on one button, it raises all but a chip and folds.
/// - `gives_up`: it folds every button of a game.
/// - `tilts`: it donates on every button of a game.
#[derive(Default)]
struct Stealer {
    donates: f64,
    has_given_up: bool,
}

impl Bot for Stealer {
    fn game_start(&mut self, game: &GameStart<'_>, context: &mut Context) {
        let chance = |name| game.params().number(name).unwrap_or(0.0);
        self.has_given_up = context.rng().chance(chance("gives_up"));
        self.donates = if context.rng().chance(chance("tilts")) { 1.0 } else { chance("donates") };
    }

    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        match view.raise_range().filter(|_| view.moves().is_empty() && !self.has_given_up) {
            Some(range) if context.rng().chance(self.donates) => Action::RaiseTo(*range.end() - Chips(1)),
            Some(range) => Action::RaiseTo(*range.start()),
            None => Action::Fold,
        }
    }
}
