//! The fuel bank: what it pays for, how it fills, and what a bot is told of it.

use serde_json::Value;

use crate::guest_game::{HANDS, assert_plays_as_a_caller, kinds, log, seat};
use crate::guests::{CALLER, SPIN, Script, burn, command_bot};
use crate::support::Scratch;

const ECHOER: Script<'static> =
    Script { on_game: "(call $echo)", on_act: "(call $echo) (call $call)", on_end: "(call $echo)", ..CALLER };

fn play(module: Vec<u8>, limits: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("guest.wasm", module);
    seat(&scratch, "bot = 'guest.wasm'", limits);
    scratch.arena(&["verify", "run", "--rerun"]).succeeded();
    scratch
}

/// The type and the `fuel_left` of each message that the guest echoed.
fn balances(scratch: &Scratch) -> Vec<(String, i64)> {
    let message = |line: &str| line.split_once(' ').unwrap().1.parse::<Value>().unwrap();
    let balance = |message: Value| {
        (message["type"].as_str().unwrap().to_owned(), message["fuel_left"].as_i64().unwrap())
    };
    log(scratch).lines().map(message).map(balance).collect()
}

#[test]
fn the_bank_starts_full_pays_for_start_up_and_holds_twenty_hands() {
    let scratch = play(Script { on_start: &burn(90_000), ..ECHOER }.module(), "fuel_per_hand = 50_000");
    assert_plays_as_a_caller(&scratch);
    let balances = balances(&scratch);
    assert!(balances[0].0 == "game_start" && (909_000..910_000).contains(&balances[0].1), "{balances:?}");
    assert_eq!(balances.iter().map(|&(_, fuel)| fuel).max(), Some(1_000_000));
    assert_eq!(scratch.json("run/run.json")["event"]["limits"]["fuel_per_hand"], 50_000);
}

#[test]
fn each_hand_adds_its_fuel_once_and_each_message_takes_what_it_spent() {
    let on_end = format!("(call $echo) {}", burn(30_000));
    let scratch = play(Script { on_end: &on_end, ..ECHOER }.module(), "fuel_per_hand = 40_000");
    assert_plays_as_a_caller(&scratch);
    for pair in balances(&scratch).windows(2) {
        // Echoing a message costs 8 for each of its bytes, and each call 500.
        let expected = if pair[0].0 == "hand_end" { 40_000 - 30_000 } else { 0 };
        assert!((1_000..7_000).contains(&(expected - (pair[1].1 - pair[0].1))), "{pair:?}");
    }
}

#[test]
fn a_replacement_gets_no_new_bank() {
    let on_act = format!("{} unreachable", burn(50_000));
    let scratch = play(Script { on_act: &on_act, on_end: "", ..ECHOER }.module(), "fuel_per_hand = 40_000");
    assert_eq!(kinds(&scratch), [vec!["crash"; 11], vec!["sat_out"]].concat());
    let starts: Vec<i64> = balances(&scratch).into_iter().map(|(_, fuel)| fuel).collect();
    assert!(
        starts.len() == 11 && starts.is_sorted_by(|earlier, later| earlier - later > 10_000),
        "{starts:?}"
    );
}

#[test]
fn a_message_gets_the_lesser_of_fuel_and_the_bank_and_an_empty_bank_costs_one_life_a_hand() {
    let spinner = Script { on_act: SPIN, ..CALLER };
    for guest in [spinner.module(), spinner.component()] {
        let faults = play(guest, "fuel = 150_000, fuel_per_hand = 10_000").rows("run/faults.csv");
        assert!(faults[0]["detail"].starts_with("spent all of its 150,000 fuel"));
        assert!(faults[1..11].iter().all(|fault| fault["detail"].contains("that was left in its fuel bank")));
        assert!(faults[2..11].windows(2).all(|pair| pair[0]["hand_id"] != pair[1]["hand_id"]));
        assert_eq!(faults[11]["kind"], "sat_out");
    }
}

#[test]
fn a_component_pays_for_what_it_spends() {
    let on_end = burn(30_000);
    let guest = Script { on_end: &on_end, ..CALLER }.component();
    // The bank must cover 30,000 a hand from twenty hands' worth and what each later hand adds.
    let enough = 30_000 * HANDS / (20 + HANDS - 1);
    assert_plays_as_a_caller(&play(guest.clone(), &format!("fuel_per_hand = {}", enough + 2_000)));
    assert_eq!(kinds(&play(guest, &format!("fuel_per_hand = {}", enough - 2_000)))[0], "fuel");
}

#[test]
#[ignore = "needs python"]
fn only_a_wasm_bot_with_a_bank_is_told_of_one() {
    assert!(!log(&play(ECHOER.module(), "fuel = 50_000")).contains("fuel_left"));
    let scratch = Scratch::new();
    scratch.write("guest.py", command_bot("pass", "assert 'fuel_left' not in m; call()", "pass"));
    seat(&scratch, "command = ['python3', 'guest.py']", "fuel_per_hand = 1");
    assert_plays_as_a_caller(&scratch);
}
