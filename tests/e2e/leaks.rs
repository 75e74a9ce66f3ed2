//! `arena standings --bot`, and the same on a bot's page.

use serde_json::{Value, json};

use crate::support::{ANTES, BETTINGS, LIVELY_CASH, Scratch, items, rough_tournament};
use crate::upgrades::released;

/// Each bot of `tests/src/leaky.rs` that has a leak, with the leak's kind and street, if it has one.
const PLANTED: [(&str, &str, Option<&str>); 6] = [
    ("folds-turns", "folds_too_often", Some("turn")),
    ("calls-rivers", "losing_calls", Some("river")),
    ("sizes-by-strength", "size_tell", None),
    ("checks-rivers", "missed_value", Some("river")),
    ("bluff-raises-flops", "losing_bets", Some("flop")),
    ("folds-top-pair", "folds_with_odds", Some("flop")),
];

fn report_on(scratch: &Scratch, name: &str) -> Value {
    scratch.arena(&["standings", "run", "--bot", name, "--json"]).succeeded().json()
}

fn list<'a>(document: &'a Value, key: &str) -> &'a [Value] {
    document[key].as_array().unwrap()
}

/// Plays duplicate games of 100 hands, and returns the leaks of `bot`.
fn leaks_of(bot: &str, opponent: &str, stack: u32, games: u32, seed: u32) -> Vec<Value> {
    let scratch = Scratch::new();
    let event = format!(
        "format = 'cash'\nduplicate = true\nstack = {stack}\ngames = {games}\nhands_per_game = 50\n\
         entrants = [{{ name = 'mine', bot = '{bot}' }}, {{ bot = '{opponent}' }}]"
    );
    scratch.run("run", &event, &["--seed", &seed.to_string()]);
    list(&report_on(&scratch, "mine"), "leaks").to_vec()
}

/// Whether each planted leak is among the first three, and worth over twice what it is without planting.
fn are_found(opponent: &str, seed: u32) -> [bool; PLANTED.len()] {
    let unchanged = leaks_of("shark", opponent, 2_000, 100, seed);
    PLANTED.map(|(bot, kind, street)| {
        let worth_in = |leaks: &[Value]| {
            let is_planted =
                |leak: &&Value| leak["kind"] == kind && street.is_none_or(|it| leak["street"] == it);
            leaks.iter().find(is_planted).map_or(0.0, |leak| leak["worth"].as_f64().unwrap())
        };
        let leaks = leaks_of(bot, opponent, 2_000, 100, seed);
        worth_in(&leaks[..leaks.len().min(3)]) > 2.0 * worth_in(&unchanged)
    })
}

#[test]
fn five_of_six_planted_leaks_are_among_the_first_three() {
    let found = are_found("equity", 1);
    assert!(found.iter().filter(|&&is_found| is_found).count() >= 5, "{found:?}");
}

#[test]
#[ignore = "slow"]
fn four_in_five_planted_leaks_are_found_over_many_seeds() {
    let seeds = Vec::from_iter((2..=11).map(|seed| are_found("equity", seed)));
    let times_found = Vec::from_iter((0..PLANTED.len()).map(|nth| seeds.iter().filter(|it| it[nth]).count()));
    println!("of 10 seeds: {times_found:?}");
    assert!(times_found.iter().sum::<usize>() >= 48, "{times_found:?}");
}

/// In how many of so many seeds each bot gets a leak that it is known not to have.
fn false_alarms(seeds: u32, games: u32) -> [usize; 3] {
    type IsFalse = fn(&Value) -> bool;
    let cases: [(&str, &str, u32, IsFalse); 3] = [
        // With 10 big blinds this is an equilibrium.
        ("push-fold", "push-fold", 200, |_| true),
        ("sizes-at-random", "textbook", 2_000, |leak| leak["kind"] == "size_tell"),
        ("folds-at-the-limit", "textbook", 20_000, |leak| leak["kind"] == "folds_too_often"),
    ];
    cases.map(|(bot, opponent, stack, is_false)| {
        (1..=seeds).filter(|&seed| leaks_of(bot, opponent, stack, games, seed).iter().any(is_false)).count()
    })
}

#[test]
fn noise_is_not_listed_as_a_leak() {
    let alarms = false_alarms(10, 30);
    assert!(alarms.iter().all(|&alarms| alarms <= 1), "{alarms:?}");
}

#[test]
#[ignore = "slow"]
fn at_most_one_run_in_twenty_has_a_false_alarm() {
    for games in [15, 100] {
        let alarms = false_alarms(200, games);
        println!("{games} games, of 200 seeds: {alarms:?}");
        assert!(alarms.iter().all(|&alarms| alarms <= 10), "{games} games: {alarms:?}");
    }
}

#[test]
fn at_every_table_size_the_figures_agree_with_the_standings_and_their_parts_add_up() {
    for seats in 2..=9 {
        let scratch = Scratch::new();
        scratch.run("run", &rough_tournament(BETTINGS[seats % 3], seats, ANTES[seats % 4]), &[]);
        let standings = scratch.arena(&["standings", "run", "--json"]).succeeded().json();
        for standing in &list(&standings, "standings")[..4] {
            let report = report_on(&scratch, standing["player"].as_str().unwrap());
            assert_eq!([&report["hands"], &report["games"]], [&standing["hands"], &standing["games"]]);
            let figures = list(&report, "figures");
            let figure = |name: &str| figures.iter().find(|figure| figure["name"] == name).unwrap();
            for name in ["vpip", "pfr", "aggression"] {
                assert_eq!(figure(name)["share"].as_f64(), standing[name].as_f64(), "{seats} seats: {name}");
            }
            let showdowns = standing["showdown"].as_f64().unwrap() * standing["hands"].as_f64().unwrap();
            assert_eq!(figure("went_to_showdown")["count"], showdowns.round() as u64);
            for (figure, key) in figures.iter().flat_map(|figure| [(figure, "count"), (figure, "chances")]) {
                let sum: u64 = list(figure, "by_position").iter().map(|it| it[key].as_u64().unwrap()).sum();
                assert_eq!(figure[key], sum);
            }
        }
    }
}

#[test]
fn the_terminal_and_the_page_show_the_leaks_of_the_json_with_hands_that_have_them() {
    let scratch = Scratch::new();
    scratch.run(
        "run",
        "format = 'cash'\ngames = 40\nentrants = [{ bot = 'fold' }, { bot = 'nibbler' }]",
        &[],
    );
    scratch.arena(&["report", "run", "--out", "site"]).succeeded();
    scratch.assert_links_hold("site");
    let (report, page) = (report_on(&scratch, "fold"), scratch.read("site/bots/1.html"));
    let text = scratch.arena(&["standings", "run", "--bot", "fold"]).succeeded().stdout;
    let rows = scratch.rows("run/hands.csv");
    assert!(list(&report, "leaks").len() > 1, "{report}");
    for leak in list(&report, "leaks") {
        for words in ["summary", "evidence"].map(|key| leak[key].as_str().unwrap()) {
            assert!(text.contains(words) && page.contains(words), "{words}");
        }
        for id in list(leak, "hands").iter().map(|id| id.as_str().unwrap()) {
            assert!(text.contains(id) && page.contains(&format!("hands/{id}.html")), "{id}");
            let row = rows.iter().find(|row| row["hand_id"] == id).unwrap();
            let player = 1 + items(row, "players").iter().position(|&name| name == "fold").unwrap();
            let street = ["preflop", "flop", "turn", "river"][row["actions"].matches('/').count()];
            assert!(row["actions"].ends_with(&format!("{player}f")) && leak["street"] == street, "{row:?}");
        }
    }
    assert!(text.contains("of 4,000") && page.contains("of 4,000"));
}

#[test]
fn a_long_runs_page_says_which_games_it_read() {
    let scratch = Scratch::new();
    scratch.run(
        "run",
        "format = 'cash'\ngames = 1200\nentrants = [{ bot = 'fold' }, { bot = 'all-in' }]",
        &[],
    );
    scratch.arena(&["report", "run", "--out", "site"]).succeeded();
    assert!(scratch.read("site/bots/1.html").contains("first 1,000 games, with 100,000 hands"));
    assert_eq!(report_on(&scratch, "fold")["hands"], 120_000);
}

#[test]
fn a_released_run_has_figures_and_too_few_games_give_no_leaks() {
    for fixture in ["run", "comparison"] {
        let scratch = released(fixture, "run");
        let standing = &scratch.rows("run/standings.csv")[0];
        assert_eq!(report_on(&scratch, &standing["player"])["hands"].to_string(), standing["hands"]);
    }
    let scratch = Scratch::new();
    scratch.run("run", LIVELY_CASH, &["--games", "9"]);
    let report = report_on(&scratch, "random");
    assert_eq!([&report["tests"], &report["leaks"]], [&json!(0), &json!([])]);
    let text = scratch.arena(&["standings", "run", "--bot", "random"]).succeeded().stdout;
    assert!(text.contains("too few games"), "{text}");
}

#[test]
fn what_cannot_show_leaks_is_refused() {
    let scratch = Scratch::new();
    scratch.run("unlogged", LIVELY_CASH, &["--no-log"]);
    scratch.run("run", LIVELY_CASH, &[]);
    scratch.copy("run", "damaged");
    let uses_bot = |row: &Vec<String>| row[12].contains("textbook");
    scratch.edit_rows("damaged/hands.csv", |rows| {
        rows.iter_mut().find(|row| uses_bot(row)).unwrap()[16] = "9c".into()
    });
    for (arguments, cause) in [
        ("unlogged --bot textbook", "has no hand log"),
        ("run --bot textbok", "did you mean `textbook`?"),
        ("run unlogged --bot textbook", "one run folder"),
        ("event.toml --bot textbook", "one run folder"),
        ("run --bot textbook --luck", "cannot be used with"),
        ("damaged --bot textbook", "`actions`: expected player"),
    ] {
        scratch.shell(&format!("$ARENA standings {arguments}")).refused(cause);
    }
    scratch.arena(&["report", "unlogged", "--out", "site"]).succeeded();
    assert!(scratch.read("site/bots/1.html").contains("This run has no hand log"));
}

/// The summary and the lower bound of each leak of `bot`, in fixed-limit against `textbook`.
fn limit_leaks(bot: &str, stack: u32) -> Vec<(Value, Value)> {
    let (scratch, entrants) = (Scratch::new(), format!("[{{ bot = '{bot}' }}, {{ bot = 'textbook' }}]"));
    let event = format!(
        "format = 'cash'\nbetting = 'fixed-limit'\ngames = 40\nstack = {stack}\nentrants = {entrants}"
    );
    scratch.run("run", &event, &[]);
    let report = report_on(&scratch, bot);
    list(&report, "leaks").iter().map(|leak| (leak["summary"].clone(), leak["low"].clone())).collect()
}

#[test]
fn chips_that_the_limit_keeps_out_of_play_hide_no_leak() {
    let leaks = limit_leaks("call", 1_000);
    assert!(leaks.len() >= 3 && leaks == limit_leaks("call", 200_000), "{leaks:?}");
}

#[test]
fn a_fold_in_place_of_a_check_is_named() {
    let leaks = limit_leaks("free-folder", 1_000);
    assert!(leaks.iter().any(|leak| leak.0 == "Folds on the flop when it could check"), "{leaks:?}");
}
