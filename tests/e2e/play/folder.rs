//! The folder that a game leaves, and what the other commands make of it.

use super::{assert_sound, play};
use crate::support::{Scratch, finish, python, shared};

/// Four hands, which the human leaves with everyone still in.
fn left_early() -> Scratch {
    let scratch = Scratch::new();
    play(&scratch, &["call"], "f\nf\nf\nf\nq\n").succeeded();
    scratch
}

#[test]
fn a_game_that_was_left_is_placed_by_chips_and_cannot_be_resumed() {
    let scratch = left_early();
    assert_sound(&scratch, 4);
    let manifest = scratch.json("run/run.json");
    assert!(manifest["last_hand"] == "g1t1h4" && manifest["entrants"][0]["kind"] == "human");
    assert!(scratch.arena(&["standings", "run"]).succeeded().stderr.contains("ended early after g1t1h4"));
    scratch.arena(&["replay", "run", "g1t1h5"]).refused("game 1 has g1t1h1 to g1t1h4");
    scratch.arena(&["run", "--resume", "--out", "run"]).refused("a person played");
}

#[test]
fn a_bot_can_try_the_humans_hand() {
    let scratch = left_early();
    let swapped =
        scratch.arena(&["replay", "run", "g1t1h3", "--swap", "human=all-in", "--json"]).succeeded().json();
    assert!(swapped["logged_actions"] == "2f" && swapped["actions"] == "2r970 1c", "{swapped}");
    assert_eq!(swapped["not_rerun"][0]["player"], "human");
}

#[test]
fn tampering_is_found() {
    let scratch = left_early();
    let drop_row = |index| scratch.edit_rows("copy/hands.csv", |rows| drop(rows.remove(index)));
    let end_at = |hand: &str| scratch.edit("copy/run.json", |text| text.replace("\"g1t1h4\"", hand));
    let forgeries: [&dyn Fn(); 8] = [
        &|| drop_row(2),
        &|| drop_row(4),
        &|| scratch.edit("copy/hands.csv", |text| text.replacen(",2f,", ",2r40 1f,", 1)),
        &|| scratch.edit("copy/finishes.csv", |text| text.replace("human,2", "human,1")),
        &|| end_at("\"g1t1h3\""),
        &|| end_at("\"g1t1h5\""),
        &|| end_at("null"),
        &|| {
            drop_row(4);
            end_at("\"g1t1h3\"");
        },
    ];
    for forge in forgeries {
        scratch.copy("run", "copy");
        forge();
        scratch.arena(&["verify", "copy"]).exited(1);
    }
    scratch.copy("run", "copy");
    end_at("\"g1t2h4\"");
    scratch.arena(&["verify", "copy"]).refused("its last_hand is not a hand");

    scratch.run("bots", "entrants = [{ bot = 'all-in', copies = 2 }]", &[]);
    scratch.edit("bots/run.json", |text| text.replace("\"last_hand\": null", "\"last_hand\": \"g1t1h1\""));
    scratch.arena(&["verify", "bots"]).refused("only bots played");
}

#[test]
#[ignore = "needs python"]
fn a_game_played_out_has_no_last_hand() {
    let scratch = Scratch::new();
    play(&scratch, &["call"], "all in\n".repeat(50)).succeeded();
    assert_sound(&scratch, scratch.rows("run/hands.csv").len());
    scratch.edit("run/run.json", |text| text.replace("\"last_hand\": null", "\"last_hand\": \"g1t1h99\""));
    assert!(scratch.arena(&["verify", "run"]).exited(1).stdout.contains("played to its end"));
}

#[test]
#[ignore = "needs python, shared"]
fn the_referee_accepts_a_game_played_out() {
    let scratch = Scratch::new();
    play(&scratch, &["call"], "all in\n".repeat(50)).succeeded();
    finish(python().arg(shared("referee.py")).arg(scratch.path("run")).args(["--seats", "9"])).succeeded();
}

#[test]
fn the_game_ends_when_the_human_is_out() {
    let scratch = Scratch::new();
    scratch.write("event.toml", "stack = 40\nentrants = [{ bot = 'call', copies = 3, stack = 5000 }]");
    let shown = play(&scratch, &["--event", "event.toml"], "f\n".repeat(200)).succeeded().stdout;
    assert!(shown.contains("You bust out") && shown.contains("in place 4 of 4"), "{shown}");
    let hands = scratch.rows("run/hands.csv");
    assert_eq!(scratch.json("run/run.json")["last_hand"], *hands.last().unwrap()["hand_id"]);
    assert_sound(&scratch, hands.len());
}

#[test]
fn a_cash_game_has_one_table_and_counts_the_hands_that_were_played() {
    let scratch = Scratch::new();
    scratch.write("event.toml", "format = 'cash'\nduplicate = true");
    play(&scratch, &["call", "--event", "event.toml"], "all in\nall in\nall in\nq\n").succeeded();
    assert_sound(&scratch, 4);
    scratch.arena(&["replay", "run", "g1t1h5"]).refused("game 1 has g1t1h1 to g1t1h4");
    let standings = scratch.arena(&["standings", "run", "--luck", "--json"]).succeeded().json();
    assert!(standings["standings"][0]["score"].is_number() && standings["standings"][0]["hands"] == 4);
}
