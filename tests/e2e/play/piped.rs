//! A script at the other end of a pipe.

use std::fs::File;

use super::sitting::Sitting;
use super::{arguments, assert_sound, own_actions, play};
use crate::support::{Scratch, finish, items};

#[test]
fn slips_cost_nothing_and_lines_are_read_in_order() {
    let (clean, sloppy) = (Scratch::new(), Scratch::new());
    play(&clean, &["call"], "r 60\nc\nr 120\nall in\n").succeeded();
    let huge = format!("f{}x\n", " ".repeat(1 << 20));
    let typed = [
        b"\xef\xbb\xbf?\n\n\xff\xfe\n\x1b[2J\ncheck\ncall 11\nr\nr 39\nr 1,001\nr 99999999999999999999999\n60\n",
        huge.as_bytes(),
        b"  Raise To 60 \r\nf\nCHECK\r\npot\nall-in",
    ];
    let shown = play(&sloppy, &["call", "--coach"], typed.concat()).succeeded().stdout;
    assert_eq!(own_actions(&sloppy)[0], "r60 x r120 r820");
    assert_eq!(clean.differences("run", sloppy.path("run").to_str().unwrap()), [""; 0]);
    assert_eq!(shown.matches("from 40 to 1,000").count(), 4, "{shown}");
    assert!(shown.contains("You cannot check. It is 10 to call") && shown.contains("Checking is free"));
    assert!(shown.chars().all(|letter| letter == '\n' || !letter.is_control()) && shown.len() < 10_000);
    assert!(shown.contains("against 1 random hand") && shown.contains("10 to win 30: a call needs 25%"));
}

#[test]
fn a_free_fold_is_played_when_it_is_typed_twice() {
    let scratch = Scratch::new();
    play(&scratch, &["call"], "c\nf\nf\nq\n").succeeded();
    assert_eq!(own_actions(&scratch)[0], "c f");
}

#[test]
fn only_the_cards_that_a_bot_would_see_are_shown() {
    let scratch = Scratch::new();
    let typed = "c\nc\nc\nf\nf\n".repeat(30);
    let shown = play(&scratch, &["textbook", "unruly", "call", "call", "--coach"], typed).succeeded().stdout;
    let (game, summary) = shown.split_once("\nPlace ").unwrap();
    let rows = scratch.rows("run/hands.csv");
    assert!(rows.len() > 5 && game.contains(" mucks") && game.matches("── Hand").count() == rows.len());
    let suits = [('♣', "c"), ('♦', "d"), ('♥', "h"), ('♠', "s")];
    for (told, row) in game.split("── Hand").skip(1).zip(&rows) {
        let told = suits
            .iter()
            .fold(told.replace("10", "T"), |text, (suit, letter)| text.replace(*suit, &format!("{letter}!")));
        let holes = items(row, "hole_cards").into_iter().zip(items(row, "players")).zip(1..);
        let known = holes.map(|((hole, name), number)| {
            (hole, name == "human" || items(row, "shown").contains(&&*number.to_string()))
        });
        for (cards, is_known) in known.chain([(&*row["board"], true)]) {
            for at in (0..cards.len()).step_by(2) {
                assert_eq!(told.contains(&format!("{}!", &cards[at..at + 2])), is_known, "{row:?}\n{told}");
            }
        }
    }
    // What the bot prints names its cards, and a fault's detail could.
    assert!(
        game.contains("in this hand: illegal") && !game.contains("thinking") && !game.contains("not legal")
    );
    assert!(summary.contains("listed in faults.csv"));
}

#[test]
fn a_drawn_seed_and_a_bots_words_wait_until_the_end() {
    let scratch = Scratch::new();
    let played = scratch.shell("echo c | $ARENA play panicker --out run 2>&1").succeeded().stdout;
    let (game, summary) = played.split_once("\nPlace ").unwrap();
    for secret in [scratch.json("run/run.json")["seed"].as_str().unwrap(), "no\\u{1b}[2J"] {
        assert!(!game.contains(secret) && summary.contains(secret), "{played}");
    }
}

#[test]
fn with_json_the_table_goes_to_stderr() {
    let scratch = Scratch::new();
    let played = play(&scratch, &["call", "--json", "--name", "Åse"], "q\n").succeeded();
    let report = played.json();
    assert!(played.stderr.contains("To call 10"));
    let expected = serde_json::json!(["Åse", 1, -10, 2, "run", "call"]);
    let found = ["/player", "/hands", "/net", "/place", "/folder", "/standings/0/player"];
    assert_eq!(serde_json::json!(found.map(|path| report.pointer(path))), expected);
}

#[test]
fn signals_and_a_closed_output_end_the_game() {
    for signal in ["TERM", "HUP"] {
        let scratch = Scratch::new();
        let mut sitting = Sitting::through_pipes(&scratch, &["call", "--seconds", "0"]);
        sitting.types("f\n").sees("Hand 2").sees("> ").signals(signal).exits(130);
        assert_sound(&scratch, 2);
    }
    let (scratch, (reader, writer)) = (Scratch::new(), std::io::pipe().unwrap());
    drop(reader);
    scratch.write("typed", "c\n".repeat(100));
    let typed = File::open(scratch.path("typed")).unwrap();
    finish(scratch.command(&arguments(&["call"])).stdin(typed).stdout(writer)).succeeded();
    assert_sound(&scratch, 1);
}

#[test]
fn an_event_gives_the_rules_and_the_opponents() {
    for (event, bots, players, first_action) in [
        ("betting = 'pot-limit'\nentrants = [{ bot = 'call' }]", &[][..], 2, "r60"),
        ("betting = 'fixed-limit'\nentrants = [{ bot = 'gone.wasm' }]", &["call"], 2, "r40"),
        ("seats = 2\nstack = 50\ngames = 9", &[], 2, "r50"),
    ] {
        let scratch = Scratch::new();
        scratch.write("event.toml", event);
        play(&scratch, &[&["--event", "event.toml"], bots].concat(), "pot\n").succeeded();
        assert_eq!(scratch.rows("run/games.csv").len(), players);
        assert!(own_actions(&scratch)[0].starts_with(first_action), "{event}");
    }
}

#[test]
fn what_cannot_be_played_is_refused_and_leaves_no_folder() {
    let scratch = Scratch::new();
    scratch.write("crowd.toml", "seats = 3\nentrants = [{ bot = 'call', copies = 3 }]");
    scratch.write("twin.toml", "entrants = [{ bot = 'call', name = 'human' }]");
    scratch.write("command.toml", "entrants = [{ command = ['python3', 'bot.py'] }]");
    for (more, cause) in [
        (&["call"; 9][..], "room for you and 8 bots"),
        (&["cal"], "did you mean `call`"),
        (&["stillborn"], "cannot start a game"),
        (&["call", "--seconds", "-1"], "0 for no time limit"),
        (&["call", "--name", "a\x1b[2J"], "only printable"),
        (&["--event", "crowd.toml"], "give at most 2"),
        (&["--event", "twin.toml"], "another --name"),
        (&["--event", "command.toml"], "--allow-commands"),
    ] {
        play(&scratch, more, "").refused(cause);
        assert!(!scratch.path("run").exists());
    }
}
