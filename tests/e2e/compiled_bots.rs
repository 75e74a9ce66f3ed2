//! Compiled-in bots: the house's, and a user's own through the library.

use holdem_arena::{ErrorKind, Event, Registry, Results, Run};
use holdem_sdk::{Action, Bot, Chips, Context, View};

use crate::support::{Scratch, items};

/// Bets a small random amount half of the time, and never folds.
struct RandomBettor;

impl Bot for RandomBettor {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let size = view.to_call() + Chips(context.rng().below(view.pot().0));
        if context.rng().chance(0.5) { view.raise_or_call(size) } else { Action::Call }
    }
}

#[test]
fn textbook_beats_random_bettors_heads_up() {
    let registry = Registry::house().with("bettor", "1", || Box::new(RandomBettor) as Box<dyn Bot>);
    for (betting, rival) in ["no-limit", "pot-limit", "fixed-limit"]
        .into_iter()
        .flat_map(|betting| [(betting, "random"), (betting, "bettor")])
    {
        let text = format!(
            "format = 'cash'\nbetting = '{betting}'\nduplicate = true\nentrants = [{{ bot = 'textbook' }}, {{ bot = '{rival}' }}]"
        );
        let (scratch, run) =
            (Scratch::new(), Run::new(Event::from_toml(&text).unwrap()).seed("heads-up").games(400));
        let results = run.log_hands(false).play(&registry, scratch.path("run")).unwrap();
        let best = &results.standings().rows()[0];
        assert!(
            best.player == "textbook" && best.interval.unwrap().0 > 0.0,
            "{betting} against {rival}: {best:?}"
        );
        assert_eq!((results.seed(), results.games(), results.is_complete()), ("heads-up", 400, true));
        assert_eq!(Results::read(scratch.path("run")).unwrap(), results);
    }
}

#[test]
fn textbook_plays_more_hands_late_and_at_short_tables() {
    // How often the player at `index` opens, when all before have folded.
    let opens = |seats: usize, index: usize| {
        let scratch = Scratch::new();
        scratch.run(
            "run",
            &format!("format = 'cash'\nentrants = [{{ bot = 'textbook', copies = {seats} }}]"),
            &[],
        );
        let first_in = |actions: &str| {
            actions
                .split(' ')
                .find(|token| !token.ends_with('f') || token.starts_with(&(index + 1).to_string()))
                .map(str::to_owned)
        };
        let chances: Vec<_> = scratch
            .rows("run/hands.csv")
            .iter()
            .filter_map(|hand| first_in(&hand["actions"]))
            .filter(|token| token.starts_with(&(index + 1).to_string()))
            .collect();
        chances.iter().filter(|token| token.contains('r')).count() as f64 / chances.len() as f64
    };
    let rates = [opens(9, 2), opens(6, 2), opens(9, 8), opens(2, 1)];
    assert!(rates[0] < 0.1 && rates.is_sorted_by(|a, b| a + 0.04 < *b) && rates[3] > 0.5, "{rates:?}");
}

#[test]
#[ignore = "slow"]
fn house_bots_never_fault_and_fold_only_checks_or_folds() {
    for betting in ["no-limit", "pot-limit", "fixed-limit"] {
        let bots = holdem_bots::ALL.iter().map(|bot| bot.name()).chain(["rock"]);
        let entrants: String = bots.map(|bot| format!("{{ bot = '{bot}', copies = 2 }}, ")).collect();
        let scratch = Scratch::new();
        let levels = "levels = [{ small_blind = 10, big_blind = 20, ante = 3, big_blind_ante = 20 }]";
        scratch.run(
            "run",
            &format!("betting = '{betting}'\nstack = 300\ngames = 60\n{levels}\nentrants = [{entrants}]"),
            &[],
        );
        assert_eq!(scratch.read("run/faults.csv"), "hand_id,player,kind,detail\n");
        for hand in scratch.rows("run/hands.csv") {
            let Some(index) = items(&hand, "players").iter().position(|&name| name == "fold-1") else {
                continue;
            };
            assert!(
                !["c", "r"].iter().any(|letter| hand["actions"].contains(&format!("{}{letter}", index + 1)))
            );
        }
    }
}

#[test]
fn a_panic_is_a_fault_and_stays_off_the_terminal() {
    let scratch = Scratch::new();
    let event = "format = 'cash'\ngames = 2\nentrants = [{ bot = 'panicker' }, { bot = 'stillborn' }, { bot = 'call' }]";
    assert!(!scratch.run("run", event, &[]).stderr.contains("panicked"));
    for (player, detail) in [
        ("panicker", "panicked: =\"oh\",\\nno\\u{1b}[2J; legal: fold"),
        ("stillborn", "panicked: no bot today, while starting"),
    ] {
        let faults: Vec<_> =
            scratch.rows("run/faults.csv").into_iter().filter(|fault| fault["player"] == player).collect();
        let kinds: Vec<_> = faults.iter().map(|fault| &*fault["kind"]).collect();
        assert_eq!(kinds, [vec!["crash"; 11], vec!["sat_out"]].concat().repeat(2), "each game starts afresh");
        assert!(faults[0]["detail"].starts_with(detail), "{}", faults[0]["detail"]);
        assert_eq!(
            scratch.rows("run/standings.csv").iter().find(|row| row["player"] == player).unwrap()["faults"],
            "24"
        );
    }
    assert!(
        scratch
            .read("run/logs/1-panicker.log")
            .starts_with("g1t1h1 about to panic\ng1t1h1 panicked at tests/src/main.rs:")
    );
}

#[test]
fn the_library_refuses_bad_input_before_it_writes() {
    let (scratch, event) =
        (Scratch::new(), Event::from_toml("entrants = [{ bot = 'mine', copies = 2 }]").unwrap());
    let error = Run::new(event).play(&Registry::house(), scratch.path("run")).unwrap_err();
    assert!(error.kind() == ErrorKind::Input && error.to_string().contains("unknown bot \"mine\""));
    assert!(!scratch.path("run").exists());
}
