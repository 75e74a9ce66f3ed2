//! One seed gives one result.

use std::process::Command;

use crate::support::{LIVELY_CASH, LIVELY_TOURNAMENT, Scratch, finish, repository, with_wasm_rust};

#[test]
fn every_file_is_the_same_for_any_number_of_jobs() {
    for event in [LIVELY_TOURNAMENT, LIVELY_CASH] {
        let scratch = Scratch::new();
        for jobs in ["1", "2", "7"] {
            scratch.run(jobs, event, &["--jobs", jobs, "--games", "150"]);
        }
        assert!(scratch.rows("1/faults.csv").len() > 100 && scratch.files("1/logs").len() > 1);
        assert_eq!([scratch.differences("1", "2"), scratch.differences("1", "7")], [[""; 0]; 2]);
    }
}

#[test]
fn no_log_leaves_out_only_the_hands() {
    let scratch = Scratch::new();
    scratch.run("logged", LIVELY_TOURNAMENT, &[]);
    scratch.run("unlogged", LIVELY_TOURNAMENT, &["--no-log"]);
    assert_eq!(scratch.differences("logged", "unlogged"), ["hands.csv", "journal.bin", "run.json"]);
    assert!(!scratch.path("unlogged/hands.csv").exists());
}

#[test]
fn a_game_does_not_depend_on_how_many_follow() {
    let scratch = Scratch::new();
    scratch.run("short", LIVELY_CASH, &["--games", "5"]);
    scratch.run("long", LIVELY_CASH, &["--games", "9"]);
    assert!(scratch.read("long/hands.csv").starts_with(&scratch.read("short/hands.csv")));
}

#[test]
fn a_seed_is_its_text_and_a_drawn_one_repeats() {
    let scratch = Scratch::new();
    let play = |out: &str, setting: &str, flags: &[&str]| {
        scratch.write("event.toml", format!("{setting}\nentrants = [{{ bot = 'random', copies = 4 }}]"));
        let report = scratch
            .arena(&[&["run", "event.toml", "--json", "--out", out], flags].concat())
            .succeeded()
            .json();
        (report["seed"].as_str().unwrap().to_owned(), scratch.read(&format!("{out}/hands.csv")))
    };
    let number = play("number", "seed = 42", &[]);
    assert_eq!(
        [play("text", "seed = '42'", &[]), play("flag", "seed = 7", &["--seed", "42"])],
        [number.clone(), number]
    );

    let (first, second) = (play("first", "", &[]), play("second", "", &[]));
    assert!(first.0.len() == 32 && first.0 != second.0 && first.1 != second.1);
    assert_eq!(play("again", "", &["--seed", &first.0]), first);
}

#[test]
#[ignore = "needs wasm"]
fn one_rust_bot_plays_the_same_compiled_in_as_committed_and_built_afresh() {
    let scratch = Scratch::new();
    let mut build = Command::new(repository().join("bots/rock/build"));
    finish(with_wasm_rust(&mut build).arg(scratch.path("fresh.wasm"))).succeeded();

    for (out, bot) in [("compiled", "native-rock"), ("committed", "rock"), ("fresh", "fresh.wasm")] {
        let entrants = format!(
            "[{{ bot = '{bot}', name = 'it', copies = 4 }}, {{ bot = 'nibbler' }}, {{ bot = 'textbook', copies = 3 }}]"
        );
        scratch.run(out, &format!("seats = 4\ngames = 30\nentrants = {entrants}"), &[]);
        assert_eq!(scratch.rows(&format!("{out}/faults.csv")), []);
    }
    assert!(scratch.rows("compiled/hands.csv").len() > 2_000);
    for other in ["committed", "fresh"] {
        assert!(scratch.differences("compiled", other).iter().all(|name| !name.ends_with(".csv")), "{other}");
    }
}
