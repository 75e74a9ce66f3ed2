//! Clients of the ACPC protocol.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::guest_game::{HANDS, assert_keeps_dying, assert_plays_as_a_caller, kinds, letters, log, seat};
use crate::support::{Scratch, items};

/// No client that is going to respond or exit can run into this clock.
const PATIENT: &str = "seconds = 600";

fn with_client() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("guest.py", include_str!("../bots/acpc_client.py"));
    scratch
}

fn client(behaviour: &str) -> String {
    format!("acpc:python3 -S guest.py {behaviour} {{game}}")
}

fn play(behaviour: &str) -> Scratch {
    let scratch = with_client();
    seat(&scratch, &format!("bot = '{}'", client(behaviour)), PATIENT);
    scratch
}

/// Plays one game, with the client as the first entrant, and expects no fault.
fn play_against(settings: &str, behaviour: &str, opponents: &str) -> Scratch {
    let scratch = with_client();
    let event = format!(
        "format = 'cash'\ngames = 1\nlimits = {{ {PATIENT} }}\n{settings}\nentrants = [{{ bot = '{}' }}, {opponents}]",
        client(behaviour)
    );
    scratch.run("run", &event, &["--allow-commands"]);
    assert_eq!(scratch.rows("run/faults.csv"), [], "{}", log(&scratch));
    scratch
}

/// The fault of a client that is never going to respond. It is the only one, since a check replaces nobody.
fn fault_by_the_clock(behaviour: &str) -> Value {
    let scratch = with_client();
    scratch.write("event.toml", "format = 'cash'\nseats = 2\nlimits = { seconds = 0.2 }");
    let check = scratch.arena(&["bot", "check", &client(behaviour), "--event", "event.toml", "--json"]);
    check.exited(1).json()["corners"][0]["fault"].clone()
}

/// `None` if the machine was so slow that the client timed out before it could misbehave.
fn detail_once_started(fault: &Value) -> Option<&str> {
    fault["detail"].as_str().filter(|detail| !detail.ends_with("while starting"))
}

#[test]
#[ignore = "needs python"]
fn a_client_sees_every_legal_state_and_only_the_cards_that_it_may() {
    for (settings, opponents) in [
        ("stack = 400", "{ bot = 'nibbler' }"),
        ("stack = 300", "{ bot = 'nibbler', copies = 4 }, { bot = 'call' }"),
        ("betting = 'fixed-limit'", "{ bot = 'nibbler' }"),
        ("betting = 'fixed-limit'\nraise_cap = 3", "{ bot = 'nibbler', copies = 2 }"),
    ] {
        let scratch = play_against(&format!("{settings}\nhands_per_game = 105"), "play", opponents);
        let log = log(&scratch);
        assert!(!log.contains("[dealer:"), "{log}");
        let states: Vec<Vec<&str>> = log
            .lines()
            .filter_map(|line| line.split_once("MATCHSTATE:"))
            .map(|(_, state)| state.split(':').collect())
            .collect();
        // Only a response shows that the client has printed all that came before.
        let hands = scratch.rows("run/hands.csv");
        let last_response = hands.iter().rposition(|hand| {
            let you = items(hand, "players").iter().position(|&name| name == "guest").unwrap();
            hand["actions"].split([' ', '/']).any(|action| action.starts_with(&(you + 1).to_string()))
        });
        assert!(last_response >= Some(100));
        for (number, hand) in hands[..last_response.unwrap()].iter().enumerate() {
            let own: Vec<_> = states.iter().filter(|state| state[1] == number.to_string()).collect();
            let you = items(hand, "players").iter().position(|&name| name == "guest").unwrap();
            let holes: Vec<String> =
                items(hand, "hole_cards").iter().map(|hole| hole.replace(' ', "")).collect();
            assert!(own[0][2].is_empty() && own.len() >= hand["actions"].split([' ', '/']).count());
            for (index, state) in own.iter().enumerate() {
                let (seen, board) = state[3].split_once('/').unwrap_or((state[3], ""));
                assert!(
                    state[0] == you.to_string()
                        && hand["board"].replace(' ', "").starts_with(&board.replace('/', ""))
                );
                for (player, seen) in seen.split('|').enumerate() {
                    let is_shown =
                        index + 1 == own.len() && hand["shown"].contains(&(player + 1).to_string());
                    assert_eq!(seen, if player == you || is_shown { &holes[player] } else { "" }, "{hand:?}");
                }
            }
        }
    }
}

#[test]
#[ignore = "needs python"]
fn an_action_that_the_real_dealer_corrects_is_corrected_and_noted() {
    for (action, played, note) in [
        ("r1", "r40", "[dealer: r1 was played as r40]"),
        ("r99999", "r1000", "[dealer: r99999 was played as r1000]"),
        ("f", "x", "[dealer: f was played as a check"),
    ] {
        let scratch = play_against("hands_per_game = 4", &format!("say:{action}"), "{ bot = 'call' }");
        assert!(letters(&scratch).contains(played) && log(&scratch).contains(note), "{}", log(&scratch));
    }
}

#[test]
#[ignore = "needs python"]
fn a_street_with_too_many_actions_is_called_down() {
    let scratch =
        play_against("stack = 2000\nhands_per_game = 3", "say:c", "{ bot = 'min-raiser', copies = 2 }");
    assert!(log(&scratch).contains("too many actions") && log(&scratch).contains(":2::"));
}

#[test]
#[ignore = "needs python"]
fn comments_and_responses_to_other_states_are_passed_over() {
    assert_plays_as_a_caller(&play("chatter"));
}

#[test]
#[ignore = "needs python"]
fn a_script_may_exit_and_leave_its_client_running() {
    assert_eq!(kinds(&play("go-to-background")), [""; 0]);
}

#[test]
#[ignore = "needs python"]
fn a_response_without_an_action_is_malformed() {
    for action in ["x", "r", "é"] {
        let scratch = play(&format!("say:{action}"));
        assert!(kinds(&scratch).len() >= HANDS && kinds(&scratch).iter().all(|kind| kind == "malformed"));
    }
}

#[test]
#[ignore = "needs python"]
fn a_client_that_exits_before_connecting_has_crashed() {
    assert_keeps_dying(&play("exit-at-once"), "crash", "exited with status 0, while starting");
}

#[test]
#[ignore = "needs python"]
fn a_client_that_exits_after_its_version_crashes_at_its_turn() {
    assert_keeps_dying(&play("exit-after-version"), "crash", "exited with status 3; legal");
}

#[test]
#[ignore = "needs python"]
fn a_client_that_dies_when_it_is_due_has_its_reason_quoted() {
    let detail = "exited with status 1 (last output: ValueError: no idea); legal";
    assert_keeps_dying(&play("raise-when-due"), "crash", detail);
}

#[test]
#[ignore = "needs python"]
fn the_response_of_a_client_that_then_exits_stands() {
    let scratch = play("exit-after-responding");
    assert_keeps_dying(&scratch, "crash", "exited with status 3; legal");
    assert!(letters(&scratch).contains('c'));
}

#[test]
#[ignore = "needs python"]
fn a_client_that_hangs_up_before_it_exits_has_the_same_fault() {
    assert_keeps_dying(&play("hang-up-and-exit"), "crash", "exited with status 3; legal");
}

#[test]
#[ignore = "needs python"]
fn a_client_that_sends_no_version_is_replaced() {
    assert_keeps_dying(&play("no-version"), "malformed", "sent hello in place of VERSION:2.0.0");
}

#[test]
#[ignore = "needs python"]
fn a_flood_of_comments_is_cut_off() {
    assert_keeps_dying(&play("flood-with-lines"), "malformed", "sent 1 MiB without a response");
}

#[test]
#[ignore = "needs python"]
fn a_line_without_end_is_cut_off() {
    assert_keeps_dying(&play("flood"), "malformed", "sent 1 MiB without a response");
}

#[test]
#[ignore = "needs python"]
fn a_client_that_never_connects_times_out() {
    let fault = fault_by_the_clock("never-connect");
    assert!(fault["kind"] == "timeout" && detail_once_started(&fault).is_none(), "{fault}");
}

#[test]
#[ignore = "needs python"]
fn a_client_that_never_responds_times_out() {
    let fault = fault_by_the_clock("hang");
    assert_eq!(fault["kind"], "timeout");
    assert!(
        detail_once_started(&fault).is_none_or(|detail| detail.starts_with("sent no response")),
        "{fault}"
    );
}

#[test]
#[ignore = "needs python"]
fn a_client_that_hangs_up_and_stays_is_ended_by_the_clock() {
    let fault = fault_by_the_clock("hang-up-and-stay");
    assert!(fault["kind"] == "crash" || fault["kind"] == "timeout", "{fault}");
}

#[test]
#[ignore = "needs python"]
fn a_comparison_plays_the_usual_game_and_may_keep_its_connections() {
    let scratch = with_client();
    let bot = client("say:c") + "?depth=2";
    let flags = ["--reuse", "--jobs", "1", "--deals", "2", "--hands", "12", "--out", "run"];
    scratch.arena(&[&["compare", &bot, "call"], &flags[..]].concat()).succeeded();
    let (manifest, log) = (scratch.json("run/run.json"), scratch.read("run/logs/1-guestdepth2.log"));
    assert_eq!(manifest["entrants"][0]["protocol"], "acpc");
    let event = &manifest["event"];
    assert_eq!(
        [&event["levels"][0]["big_blind"], &event["entrants"][0]["stack"]],
        [&json!(100), &json!(20_000)]
    );
    let greetings: BTreeSet<_> = log.lines().filter(|line| line.contains(r#"{"depth":2}"#)).collect();
    assert!(greetings.len() == 2 && greetings.iter().all(|line| line.ends_with(" 127.0.0.1")), "{log}");
    assert!(log.contains(":5::") && scratch.rows("run/faults.csv").is_empty());
    scratch.arena(&["verify", "run", "--rerun"]).succeeded();
}

#[test]
fn a_game_that_acpc_cannot_express_is_refused_by_name() {
    let scratch = Scratch::new();
    for (settings, opponent, cause) in [
        ("", "", "cannot play a tournament"),
        ("format = 'cash'\nbetting = 'pot-limit'", "", "cannot play pot-limit"),
        ("format = 'cash'\nlevels = [{ small_blind = 1, big_blind = 2, ante = 1 }]", "", "with antes"),
        ("format = 'cash'", ", stack = 500", "with unequal stacks"),
        ("format = 'cash'\nstack = 20", "", "`stack` below 21"),
        ("format = 'cash'\nstack = 479\nbetting = 'fixed-limit'", "", "`stack` below 480"),
        ("format = 'cash'\nstack = 2e9", "", "`stack` above 1,000,000,000"),
        ("format = 'cash'", "", "add --allow-commands"),
    ] {
        scratch.write(
            "event.toml",
            format!("{settings}\nentrants = [{{ bot = 'acpc:./client' }}, {{ bot = 'call'{opponent} }}]"),
        );
        scratch.arena(&["run", "event.toml"]).refused(cause);
    }
    scratch.arena(&["league", "init", "league"]).succeeded();
    scratch
        .arena(&["league", "submit", "league", "acpc:./client", "--author", "ann"])
        .refused("never runs a command");
}
