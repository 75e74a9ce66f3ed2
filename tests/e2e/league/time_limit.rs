//! Nights that run out of time. In each, a bot never finishes a decision, so the clock's speed cannot matter.

use serde_json::json;

use super::{SHORT_NIGHTS, column};
use crate::guests::{CALLER, SPIN, Script, calls_but_in_field_of};
use crate::support::Scratch;
use crate::upgrades::assert_all_rerun;

/// With this much fuel, a bot that spins takes minutes over one message.
const ENDLESS_FUEL: &str = "[limits]\nfuel = 1e12";

/// A caller that spins once it is dealt into game `number`, which is from 41 to 99, since a check plays up to 40.
fn stalls_in_game(number: &str) -> Vec<u8> {
    let offset = 4096 + r#"{"type":"hand_end","hand":""#.len();
    let id = u32::from_le_bytes(format!("g{number}t").as_bytes().try_into().unwrap());
    let on_end =
        format!("(call $say) (if (i32.eq (i32.load (i32.const {offset})) (i32.const {id})) (then {SPIN}))");
    Script { text: b"the hand is over\n", on_end: &on_end, ..CALLER }.module()
}

fn league_with(module: Vec<u8>, games: u32, minutes: f64) -> Scratch {
    let event = SHORT_NIGHTS.replace("games = 20", &format!("games = {games}\nmax_minutes = {minutes}"));
    let scratch = Scratch::with_league(&(event + ENDLESS_FUEL), &["call", "textbook"]);
    scratch.write("slow.wasm", module);
    scratch.league("submit", &["slow.wasm", "--name", "Slow", "--author", "ann"]).succeeded();
    scratch
}

#[test]
#[ignore = "slow"]
fn half_of_the_games_make_a_night_and_the_record_says_so() {
    let scratch = league_with(stalls_in_game("51"), 100, 0.05);
    let night = scratch.report("night", &[]);
    assert_eq!(night["stopped_early"], json!({ "games_played": 50, "games_planned": 100 }));
    assert_eq!(column(&night["standings"], "games"), ["50"; 3]);
    assert_eq!(night["costs"][0]["player"], "Slow");
    assert!(scratch.read("club/nights/1/logs/3-slow.log").lines().last().unwrap().starts_with("g50t"));

    scratch.league("publish", &["--out", "public", "--with-bots"]).succeeded();
    assert_all_rerun(&scratch, &["league", "verify", "public"]);
    scratch.arena(&["report", "public", "--out", "site"]).succeeded();
    let page = scratch.read("site/nights/1/index.html");
    for said in [scratch.league("verify", &[]).succeeded().stdout, page] {
        assert!(said.contains("only the first 50 of 100 games count"), "{said}");
    }

    scratch.database("public").execute_batch("DELETE FROM early_stops").unwrap();
    assert!(scratch.arena(&["league", "verify", "public"]).exited(1).stdout.contains("stopped_early"));
}

#[test]
#[ignore = "slow"]
fn fewer_than_half_record_nothing_and_cannot_be_passed_off_as_a_night() {
    let scratch = league_with(stalls_in_game("51"), 101, 0.05);
    let failed = scratch.league("night", &["--json"]).exited(1).json();
    assert_eq!(
        [&failed["state"], &failed["games_played"], &failed["games_needed"]],
        [&json!("playing"), &json!(50), &json!(51)]
    );
    assert!(failed["secret"].is_null() && scratch.report("standings", &[])["nights"] == 0);

    scratch.edit("club/nights/1/run.json", |text| {
        text.replace(": 101,", ": 50,").replace("\"complete\": false", "\"complete\": true")
    });
    scratch.league("night", &[]).refused("its `event` differs");
}

#[test]
#[ignore = "slow"]
fn a_night_that_ran_out_of_time_is_resumed_or_played_again_without_a_bot() {
    let scratch = league_with(calls_but_in_field_of(3, b"", SPIN), 20, 0.03);
    let without = |name| scratch.league("night", &["--without", name, "--reason", "too <slow>"]);
    without("Slow").refused("`arena league withdraw`");
    for _ in 0..2 {
        let notes = scratch.league("night", &[]).exited(1).stderr;
        assert!(notes.contains("the most time: Slow ") && notes.contains("--without=Slow"), "{notes}");
    }
    let closed = scratch.report("list", &[])["nights"][0].clone();
    scratch.league("night", &["--without", "Slow"]).refused("--reason");
    without("Slwo").refused("night 1 has no bot");
    scratch
        .league("night", &["--without", "Slow", "--without", "call", "--reason", "x"])
        .refused("fewer than 2 bots");

    assert!(
        without("slow").succeeded().stdout.contains("left out Slow after entries had closed: too <slow>")
    );
    let night = scratch.report("standings", &["--night", "1"]);
    assert_eq!(night["left_out"], json!([{ "player": "Slow", "reason": "too <slow>" }]));
    assert!(night["entries_hash"] == closed["entries_hash"] && night["stopped_early"].is_null());
    assert_eq!(column(&night["standings"], "games"), ["20"; 2]);
    assert!(!column(&night["costs"], "player").contains(&"Slow".to_owned()));
    scratch.league("publish", &["--out", "public"]).succeeded();
    assert!(
        scratch
            .arena(&["league", "verify", "public", "--rerun"])
            .succeeded()
            .stdout
            .contains("left out Slow")
    );
    scratch.arena(&["report", "public", "--out", "site"]).succeeded();
    let page = scratch.read("site/nights/1/index.html");
    assert!(page.contains("left out Slow") && !page.contains("<slow>"));

    scratch
        .database("public")
        .execute_batch("DELETE FROM exclusions; DELETE FROM costs; DELETE FROM entries WHERE rank IS NULL")
        .unwrap();
    assert!(scratch.arena(&["league", "verify", "public"]).exited(1).stdout.contains("entries_hash"));
}

#[test]
#[ignore = "slow"]
fn an_estimate_answers_and_names_the_costly_bot_though_no_game_ends() {
    let scratch = league_with(calls_but_in_field_of(3, b"", SPIN), 1_000, 120.0);
    let estimate = scratch.report("night", &["--estimate", "--jobs", "1"]);
    assert!(estimate["is_lower_bound"] == true && estimate["games_tried"] == 0, "{estimate}");
    assert!(
        estimate["seconds"].as_f64() > Some(7_200.0) && estimate["costs"][0]["player"] == "Slow",
        "{estimate}"
    );
    assert!(estimate["warnings"][0].as_str().unwrap().contains("`max_minutes` will stop the night"));
    let shares: f64 =
        estimate["costs"].as_array().unwrap().iter().map(|cost| cost["share"].as_f64().unwrap()).sum();
    assert!((shares - 1.0).abs() < 1e-9);
}

#[test]
fn a_new_league_has_a_time_limit_and_a_fuel_bank_unless_it_brings_its_own_event() {
    for flags in [&[][..], &["--cash"]] {
        let scratch = Scratch::new();
        scratch.league("init", flags).succeeded();
        let event = scratch.read("club/event.toml");
        assert!(event.contains("\nmax_minutes = 120 ") && event.contains("\nfuel_per_hand = 100_000_000 "));
    }
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    assert_eq!(scratch.read("club/event.toml"), SHORT_NIGHTS);
    for minutes in ["0", "-1", "nan", "'soon'"] {
        scratch.write("club/event.toml", format!("max_minutes = {minutes}"));
        scratch.league("submit", &["call"]).refused("`max_minutes` must be a number above 0");
    }
}
