//! The `arena` command as a user would build it with compiled-in bots of their own.

mod checksum_policy;
mod colluders;
mod exploitable;
mod generated;
mod known_edges;
mod league_bots;
mod leaky;
mod strangers;
mod trial_sharks;

use holdem_arena::Registry;
use holdem_sdk::{Action, Bot, Chips, Context, GameStart, HandEnd, View, host};

fn main() -> std::process::ExitCode {
    let registry = Registry::house()
        .with("native-rock", "1", || rock::Rock)
        .with("checksum-policy", "1", || checksum_policy::ChecksumPolicy)
        .with("generated", "1", generated::Generated::default)
        .with("nibbler", "1", || Nibbler)
        .with("min-raiser", "1", || MinRaiser)
        .with("spy", "1", || Spy)
        .with("tunable", "1", Tunable::default)
        .with("unruly", "1", || Unruly)
        .with("panicker", "1", || Panicker)
        .with("stillborn", "1", || -> Spy { panic!("no bot today") });
    let others = [
        colluders::added_to,
        exploitable::added_to,
        known_edges::added_to,
        league_bots::added_to,
        leaky::added_to,
        strangers::added_to,
        trial_sharks::added_to,
    ];
    holdem_arena::main(others.into_iter().fold(registry, |registry, added_to| added_to(registry)))
}

/// Makes many small raises, which is what brings out the rules on reopening.
struct Nibbler;

impl Bot for Nibbler {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        match context.rng().below(12) {
            0 => Action::Fold,
            1 => Action::AllIn,
            2..=4 => view.raise_or_call(Chips::ZERO),
            5 => view.raise_or_call(view.pot()),
            _ => Action::Call,
        }
    }
}

/// Two of these make a hand as long as the stacks allow.
struct MinRaiser;

impl Bot for MinRaiser {
    fn act(&mut self, view: &View<'_>, _context: &mut Context) -> Action {
        view.raise_or_call(Chips::ZERO)
    }
}

/// Folds as often as its parameter `folds` says, and otherwise calls.
#[derive(Default)]
struct Tunable(f64);

impl Bot for Tunable {
    fn game_start(&mut self, game: &GameStart<'_>, context: &mut Context) {
        self.0 = game.params().number("folds").unwrap_or(0.0);
        assert!(self.0 <= 1.0, "not a chance");
        context.log(self.0);
    }

    fn act(&mut self, _view: &View<'_>, context: &mut Context) -> Action {
        if context.rng().chance(self.0) { Action::Fold } else { Action::Call }
    }
}

/// Calls, and logs all that it is told as the protocol would write it.
struct Spy;

fn log_message(context: &mut Context, write: impl FnOnce(&mut Vec<u8>)) {
    let mut line = Vec::new();
    write(&mut line);
    context.log(String::from_utf8_lossy(line.trim_ascii_end()));
}

impl Bot for Spy {
    fn game_start(&mut self, game: &GameStart<'_>, context: &mut Context) {
        log_message(context, |line| host::write_game_start(game, line));
    }

    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        log_message(context, |line| host::write_act(view, line));
        Action::Call
    }

    fn hand_end(&mut self, hand: &HandEnd<'_>, context: &mut Context) {
        log_message(context, |line| host::write_hand_end(hand, line));
    }
}

/// Chatters, ignores what is legal, and now and then panics.
struct Unruly;

impl Bot for Unruly {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        context.log(format_args!("thinking about {:?}", view.hole()));
        match context.rng().below(20) {
            0 => panic!("lost my nerve"),
            1..=5 => Action::Check,
            6..=10 => Action::RaiseTo(Chips(context.rng().below(2 * view.pot().0))),
            _ => Action::Call,
        }
    }

    fn hand_end(&mut self, _hand: &HandEnd<'_>, context: &mut Context) {
        assert!(!context.rng().chance(0.02), "sore loser");
    }
}

/// Panics whenever it is due, and again when it is dropped.
struct Panicker;

impl Bot for Panicker {
    fn act(&mut self, _view: &View<'_>, context: &mut Context) -> Action {
        context.log("about to panic");
        panic!("=\"oh\",\nno\u{1b}[2J");
    }
}

impl Drop for Panicker {
    fn drop(&mut self) {
        panic!("not even this works");
    }
}
