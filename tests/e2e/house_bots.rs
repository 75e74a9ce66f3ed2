//! The ladder of house bots: they play legally, the same as Wasm, and each beats the one below.
//! `tests/bench/run ladder` and `blueprint` check the top two rungs against every bot, which takes far longer.

use std::process::Command;

use serde_json::Value;

use crate::support::{ANTES, BETTINGS, Row, Scratch, finish, items, repository, with_wasm_rust};

const LADDER: [&str; 5] = ["equity", "push-fold", "adaptive", "shark", "blueprint"];

fn compare(words: &str) -> Value {
    let flags = ["compare", "--margin", "0", "--no-log", "--seed", "ladder", "--json"];
    let arguments: Vec<&str> = flags.into_iter().chain(words.split(' ')).collect();
    let report = Scratch::new().arena(&arguments).succeeded().json();
    assert_eq!(report["faults"], serde_json::json!({ "a": 0, "b": 0, "field": 0 }), "{words}");
    report
}

#[track_caller]
fn assert_first_is_better(words: &str) {
    let report = compare(&format!("{words} --hands 300000"));
    assert_eq!(report["verdict"], "a_better", "{words}: {}", report["estimate"]);
}

/// Tournaments in which `bot` has stacks from one chip up, among opponents that raise oddly.
fn rough_event(bot: &str, betting: &str, seats: usize) -> String {
    let entrants = [1, 4, 9, 30, 110, 700, 2_000].map(|stack| {
        format!("{{ name = 'it {stack}', bot = '{bot}', stack = {stack} }}, {{ name = 'other {stack}', bot = 'nibbler', stack = {} }}", 2 * stack)
    });
    let levels = [(3, 6), (11, 11), (60, 125)]
        .map(|(small, big)| format!("{{ small_blind = {small}, big_blind = {big}, {} }}", ANTES[seats % 4]));
    format!(
        "betting = '{betting}'\nseats = {seats}\ngames = 3\nhands_per_level = 15\nmax_rounds = 60\npayouts = [50, 30, 20]
        raise_cap = {}\nlevels = [{}]\nentrants = [{}]",
        seats, levels.join(", "), entrants.join(", ")
    )
}

fn preflop_moves(hand: &Row) -> impl Iterator<Item = &str> {
    hand["actions"].split('/').next().unwrap().split_whitespace()
}

/// For each player number, how often the bot raised when all before it had folded.
fn opening_rates(bot: &str, stack: u64) -> Vec<f64> {
    let scratch = Scratch::new();
    let entrants = format!("[{{ bot = '{bot}', name = 'it' }}, {{ bot = 'textbook', copies = 8 }}]");
    scratch.run("run", &format!("format = 'cash'\nstack = {stack}\ngames = 150\nentrants = {entrants}"), &[]);
    let mut counts = [[0.0; 2]; 10];
    for hand in scratch.rows("run/hands.csv") {
        let number = items(&hand, "players").iter().position(|&name| name == "it").unwrap() + 1;
        let is_own = |token: &str| token.starts_with(&number.to_string());
        if let Some(first) = preflop_moves(&hand).find(|token| is_own(token) || !token.ends_with('f')) {
            counts[number][usize::from(first.contains('r'))] += f64::from(is_own(first));
        }
    }
    counts.map(|[others, raises]| raises / (others + raises)).to_vec()
}

#[test]
fn none_faults_at_any_table_size_or_betting() {
    for bot in LADDER {
        for (betting, seats) in
            BETTINGS.into_iter().flat_map(|betting| (2..=9).map(move |seats| (betting, seats)))
        {
            let scratch = Scratch::new();
            scratch.run("run", &rough_event(bot, betting, seats), &["--no-log"]);
            assert_eq!(scratch.rows("run/faults.csv"), [], "{bot}, {betting}, {seats} seats");
        }
    }
}

#[test]
#[ignore = "needs wasm"]
fn each_plays_the_same_as_wasm_within_the_default_limits() {
    let scratch = Scratch::new();
    let target = repository().join("target/wasm-house");
    for bot in LADDER {
        let mut build = Command::new("cargo");
        build.current_dir(repository()).env("HOUSE_BOT", bot).env("CARGO_TARGET_DIR", &target);
        let arguments =
            "build --locked -p holdem-bots --example wasm --profile wasm --target wasm32-unknown-unknown";
        finish(with_wasm_rust(&mut build).args(arguments.split(' '))).succeeded();
        let module = std::fs::read(target.join("wasm32-unknown-unknown/wasm/examples/wasm.wasm")).unwrap();
        assert_eq!(module.len() > 1_000_000, bot == "blueprint", "only it should carry its tables");
        scratch.write("it.wasm", module);

        let cash = |bot: &str, stack: u64, other: &str| {
            format!(
                "format = 'cash'\ngames = 2\nhands_per_game = 9\nstack = {stack}
                entrants = [{{ name = 'it', bot = '{bot}' }}, {{ bot = '{other}', copies = 2 }}, {{ bot = 'call' }}]"
            )
        };
        let events = |bot: &str| {
            let (every_chip, raising_wars) =
                (cash(bot, 250_000_000_000_000, "nibbler"), cash(bot, 10_000, "min-raiser"));
            let heads_up = format!(
                "format = 'cash'\ngames = 1\nstack = 2000\nentrants = [{{ name = 'it', bot = '{bot}' }}, {{ bot = 'nibbler' }}]"
            );
            [
                rough_event(bot, "no-limit", 9),
                rough_event(bot, "fixed-limit", 2),
                every_chip,
                raising_wars,
                heads_up,
            ]
        };
        for (index, (native, wasm)) in events(bot).into_iter().zip(events("it.wasm")).enumerate() {
            let [compiled, sandboxed] = ["compiled", "sandboxed"].map(|kind| format!("{bot}-{index}-{kind}"));
            scratch.run(&compiled, &native, &[]);
            scratch.run(&sandboxed, &wasm, &[]);
            assert_eq!(scratch.rows(&format!("{sandboxed}/faults.csv")), [], "{sandboxed}");
            let differences = scratch.differences(&compiled, &sandboxed);
            assert!(differences.iter().all(|name| !name.ends_with(".csv")), "{sandboxed}: {differences:?}");
        }
    }
}

#[test]
fn each_rung_beats_the_one_below() {
    ["equity textbook", "push-fold textbook --stack 6", "adaptive equity", "blueprint adaptive"]
        .into_iter()
        .for_each(assert_first_is_better);
}

#[test]
fn adaptive_wins_more_from_callers_and_gamblers_than_textbook_does() {
    for fish in ["call", "random"] {
        assert_first_is_better(&format!("adaptive textbook --field {fish}"));
    }
}

#[test]
fn push_fold_is_textbook_when_deep_and_only_jams_or_folds_when_short() {
    let deep = compare("push-fold textbook --stack 21 --field equity,random --hands 20000");
    assert_eq!([&deep["raw_estimate"], &deep["raw_stderr"]], [0.0, 0.0]);

    let scratch = Scratch::new();
    scratch.run(
        "run",
        "format = 'cash'\nstack = 400\ngames = 9\nentrants = [{ bot = 'push-fold', copies = 2 }]",
        &[],
    );
    let seen: std::collections::BTreeSet<_> =
        scratch.rows("run/hands.csv").into_iter().map(|hand| hand["actions"].clone()).collect();
    assert!(seen.iter().eq(["2f", "2r400 1c", "2r400 1f"]), "{seen:?}");
}

#[test]
fn push_fold_neither_limps_for_an_ante_nor_gives_up_to_every_small_raise() {
    let scratch = Scratch::new();
    let ante = "levels = [{ small_blind = 10, big_blind = 20, big_blind_ante = 20 }]";
    let event = format!(
        "format = 'cash'\nstack = 200\ngames = 9\n{ante}\nentrants = [{{ bot = 'push-fold', copies = 9 }}]"
    );
    scratch.run("antes", &event, &[]);
    for hand in scratch.rows("antes/hands.csv") {
        assert!(!hand["actions"].split('r').next().unwrap().contains('c'), "{}", hand["actions"]);
    }

    scratch.run(
        "steals",
        "format = 'cash'\nstack = 400\ngames = 9\nentrants = [{ bot = 'push-fold' }, { bot = 'min-raiser' }]",
        &[],
    );
    let hands = scratch.rows("steals/hands.csv");
    let count = |start: &str| hands.iter().filter(|hand| hand["actions"].starts_with(start)).count();
    // A raise of any two cards gains once more than half of the big blinds fold.
    assert!(count("2r40 1f") > 0 && 2 * count("2r40 1f") < count("2r40 1"));
}

#[test]
#[ignore = "slow"]
fn more_hands_are_opened_in_late_position() {
    for (bot, stack) in [("equity", 2_000), ("push-fold", 200), ("shark", 2_000), ("shark", 200)] {
        let rates = opening_rates(bot, stack);
        let (first, button) = (rates[3], rates[9]);
        assert!(first > 0.03 && button > 1.5 * first, "{bot} with {stack}: {rates:.2?}");
    }
}
