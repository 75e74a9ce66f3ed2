//! `arena replay`, with the run's own bots and with one swapped.

use holdem_sdk::Rng;
use serde_json::{Value, json};

use crate::guests::{CALLER, Script};
use crate::support::{LIVELY_CASH, LIVELY_TOURNAMENT, Scratch, items};

fn replay(scratch: &Scratch, arguments: &[&str]) -> Value {
    scratch.arena(&[&["replay", "--json"], arguments].concat()).succeeded().json()
}

/// Calls until it has been told of five finished hands, and from then on folds.
fn tiring_bot() -> Vec<u8> {
    let on_end = "(i32.store (i32.const 300) (i32.add (i32.load (i32.const 300)) (i32.const 1)))";
    let on_act =
        "(if (i32.lt_u (i32.load (i32.const 300)) (i32.const 5)) (then (call $call)) (else (call $say)))";
    Script { text: b"enough\n{\"action\":\"fold\"}\n", on_act, on_end, ..CALLER }.module()
}

/// Two cash games of `me` against a Wasm caller.
fn heads_up(me: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("tiring.wasm", tiring_bot());
    scratch.write("caller.wasm", CALLER.module());
    let entrants = format!("[{{ bot = '{me}', name = 'me=I' }}, {{ bot = 'caller.wasm' }}]");
    scratch.run(
        "run",
        &format!("format = 'cash'\ngames = 2\nhands_per_game = 9\nentrants = {entrants}"),
        &[],
    );
    scratch
}

#[test]
fn any_hand_replays_as_logged_from_a_moved_folder_and_without_a_log() {
    let mut rng = Rng::new(3);
    for event in
        [LIVELY_TOURNAMENT.replace("\"rock\", name", "\"native-rock\", name"), LIVELY_CASH.to_owned()]
    {
        let scratch = Scratch::new();
        scratch.run("first place", &event, &[]);
        scratch.run("unlogged", &event, &["--no-log"]);
        std::fs::rename(scratch.path("first place"), scratch.path("run")).unwrap();
        let (mut hands, faults) = (scratch.rows("run/hands.csv"), scratch.rows("run/faults.csv"));
        let last = hands.last().unwrap().clone();
        for hand in rng.draw(&mut hands, 25).iter().chain([&last]) {
            let stacks: Vec<u64> =
                items(hand, "stacks_after").iter().map(|stack| stack.parse().unwrap()).collect();
            let faults = faults.iter().filter(|fault| fault["hand_id"] == hand["hand_id"]);
            let faults: Vec<_> = faults.map(|fault| json!({ "player": fault["player"], "kind": fault["kind"], "detail": fault["detail"] })).collect();
            for (folder, matches) in [("run", json!(true)), ("unlogged", Value::Null)] {
                let report = replay(&scratch, &[folder, &hand["hand_id"]]);
                let found = json!([
                    report["matches_log"],
                    report["actions"],
                    report["stacks_after"],
                    report["faults"]
                ]);
                assert_eq!(found, json!([matches, hand["actions"], stacks, faults]));
            }
            scratch.arena(&["replay", "run", &hand["hand_id"]]).succeeded();
        }
    }
}

#[test]
fn a_hand_reads_street_by_street() {
    let scratch = Scratch::new();
    let entrants = "[{ bot = 'unruly', stack = 60 }, { bot = 'call', stack = 200 }, { bot = 'all-in', stack = 300 }, { bot = 'fold' }]";
    scratch.run(
        "run",
        &format!("format = 'cash'\nbetting = 'pot-limit'\ngames = 1\nentrants = {entrants}"),
        &[],
    );
    assert_eq!(
        scratch.arena(&["replay", "run", "g1t1h3"]).succeeded().stdout,
        include_str!("../golden/replay.txt")
    );
}

#[test]
fn a_bot_remembers_its_own_game_and_no_other_game_is_read() {
    let scratch = heads_up("tiring.wasm");
    scratch.edit("run/hands.csv", |text| text.replace("g1t1h", "?????"));
    let (fresh, tired) = (replay(&scratch, &["run", "g2t1h5"]), replay(&scratch, &["run", "g2t1h6"]));
    assert!(fresh["matches_log"] == true && fresh["logs"] == json!([]));
    assert!(tired["matches_log"] == true && tired["logs"] == json!([{ "player": "me=I", "line": "enough" }]));
}

#[test]
fn a_changed_row_does_not_match() {
    let scratch = heads_up("call");
    scratch.edit_rows("run/hands.csv", |rows| rows[2][18] = "41".to_owned());
    assert!(
        scratch.arena(&["replay", "run", "g1t1h2"]).exited(1).stdout.contains("`pot`: expected 40; found 41")
    );
    assert_eq!(replay(&scratch, &["run", "g1t1h3"])["matches_log"], true);

    scratch.edit("run/run.json", |text| text.replace("\"call\"", "\"all-in\""));
    let report = scratch.arena(&["replay", "run", "g1t1h3", "--json"]).exited(1).json();
    assert_eq!(
        json!([report["matches_log"], report["difference"]["field"], report["earlier_difference"]]),
        json!([false, "actions", "g1t1h1"])
    );
}

#[test]
fn a_swapped_bot_has_heard_the_earlier_hands() {
    let scratch = heads_up("call");
    let (early, late) =
        (["run", "g2t1h5", "--swap", "me=I=tiring.wasm"], ["run", "g2t1h6", "--swap", "me=I=tiring.wasm"]);
    let (same, parted) = (replay(&scratch, &early), replay(&scratch, &late));
    assert!(same["matches_log"] == true && same["parted_at"].is_null());
    assert!(parted["matches_log"] == false && parted["actions"].as_str().unwrap().ends_with('f'));
    assert_eq!(parted["parted_at"], parted["actions"].as_str().unwrap().split(' ').count());
    let text = scratch.arena(&[&["replay"], &late[..]].concat()).succeeded().stdout;
    assert!(
        text.contains("me=I folds    <-- the hands first differ here")
            && text.contains("The hands first differ at action"),
        "{text}"
    );
}

#[test]
fn a_bot_that_cannot_be_rerun_plays_its_logged_actions_until_the_lines_part() {
    let scratch = heads_up("unruly");
    std::fs::remove_dir_all(scratch.path("run/bots")).unwrap();
    let swapped = replay(&scratch, &["run", "g1t1h4", "--swap", "me=I=all-in"]);
    assert!(
        swapped["stopped"] == true
            && swapped["stacks_after"].is_null()
            && swapped["actions"].as_str().unwrap().ends_with("r1000")
    );

    let logged_faults =
        scratch.rows("run/faults.csv").iter().filter(|fault| fault["hand_id"] == "g1t1h4").count();
    for (from, to, reason) in [
        ("\"version\": \"1\"", "\"version\": \"0\"", "version 0 of `unruly` played"),
        ("\"unruly\"", "\"gone\"", "no compiled-in bot `gone`"),
    ] {
        scratch.edit("run/run.json", |text| text.replace(from, to));
        assert_eq!(replay(&scratch, &["run", "g1t1h4"])["faults"].as_array().unwrap().len(), logged_faults);
        let text = scratch.arena(&["replay", "run", "g1t1h4"]).succeeded().stdout;
        assert!(
            text.contains(reason)
                && text.contains("caller cannot be rerun, so its logged actions were played"),
            "{text}"
        );
        assert!(
            text.contains("me=I printed: thinking about") && text.ends_with("This matches the log.\n"),
            "{text}"
        );
    }
}

#[test]
fn a_wrong_hand_or_swap_is_told_what_there_is() {
    let scratch = heads_up("call");
    for (arguments, cause) in [
        ("g3t1h1", "there is no hand g3t1h1: the run has 2 games"),
        ("g2t1h10", "game 2 has g2t1h1 to g2t1h9"),
        ("g2t2h1", "game 2 has g2t1h1 to g2t1h9"),
        ("17", "\"17\" is not a hand id such as g3t2h41"),
        ("g1t1h1 --swap caler=fold", "no player \"caler\"; did you mean `caller`?"),
        ("g1t1h1 --swap caller=flod", "unknown bot \"flod\""),
        ("g1t1h1 --swap caller", "--swap takes PLAYER=BOT"),
    ] {
        scratch.shell(&format!("$ARENA replay run {arguments}")).refused(cause);
    }
}
