//! A whole season, with a night killed at each of its stages.

use std::collections::BTreeMap;
use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use super::{SHORT_NIGHTS, column, row_of};
use crate::support::{Finished, Scratch, finish};

fn start_night(scratch: &Scratch) -> Child {
    let mut night = scratch.command(&["league", "night", "club", "--no-beacon", "--jobs", "1"]);
    night.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn wait_until(night: &mut Child, condition: impl Fn() -> bool) {
    while !condition() {
        assert!(night.try_wait().unwrap().is_none(), "the night ended by itself");
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn kill(mut night: Child) {
    night.kill().unwrap();
    assert_eq!(night.wait().unwrap().code(), None, "the night had ended");
}

/// Returns once `dawdler` is holding the night up, with some games played.
fn start_held_night(scratch: &Scratch, number: u32) -> Child {
    scratch.write("hold", "");
    let (mut night, journal) =
        (start_night(scratch), scratch.path(&format!("club/nights/{number}/journal.bin")));
    wait_until(&mut night, || journal.metadata().is_ok_and(|file| file.len() > 0));
    night
}

fn release(scratch: &Scratch) {
    fs::remove_file(scratch.path("hold")).unwrap();
}

/// Plays night `number` to its end, and returns who played, as `name/version`.
fn finish_night(scratch: &Scratch, number: u32) -> Vec<String> {
    let night = scratch.report("night", &["--no-beacon"]);
    assert_eq!(night["night"], number);
    let rows = column(&night["standings"], "player").into_iter().zip(column(&night["standings"], "version"));
    let mut field: Vec<_> = rows.map(|(player, version)| format!("{player}/{version}")).collect();
    field.sort();
    field
}

#[test]
fn a_season_loses_nothing_and_counts_nothing_twice() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["dawdler"]);
    scratch.submit("ann 1", "Ann", "ann").succeeded();

    // Before entries close, held up by another writer.
    let database = scratch.database("club");
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut night = start_night(&scratch);
    wait_until(&mut night, || scratch.path("club/night.lock").exists());
    kill(night);
    database.execute_batch("ROLLBACK").unwrap();
    assert_eq!(scratch.states(), ["open"]);
    scratch.submit("bob 1", "Bob", "bob").succeeded();

    // While they close: a reader keeps the transaction from committing.
    database.execute_batch("BEGIN; SELECT * FROM nights").unwrap();
    let mut night = start_night(&scratch);
    wait_until(&mut night, || {
        scratch.path("club/league.db-journal").exists() && scratch.path("club/secrets/2.txt").exists()
    });
    kill(night);
    database.execute_batch("ROLLBACK").unwrap();
    assert_eq!(scratch.states(), ["open"]);

    // Once they have closed, and before the first game.
    scratch.league("close", &[]).succeeded();
    scratch.submit("ann 2", "Ann", "ann").succeeded();
    database.execute_batch("BEGIN; SELECT * FROM nights").unwrap();
    let mut night = start_night(&scratch);
    wait_until(&mut night, || scratch.path("club/league.db-journal").exists());
    kill(night);
    database.execute_batch("ROLLBACK").unwrap();
    assert_eq!(scratch.states(), ["closed", "open"]);
    assert_eq!(finish_night(&scratch, 1), ["Ann/1", "Bob/1", "dawdler/1"]);

    // In play, while others join and leave.
    let night = start_held_night(&scratch, 2);
    scratch.league("night", &[]).refused("being played by another process");
    assert!(scratch.submit("cy 1", "Cy", "cy").succeeded().stdout.contains("entered for night 3"));
    assert!(scratch.league("withdraw", &["bob"]).succeeded().stdout.contains("still plays night 2"));
    kill(night);
    release(&scratch);
    assert_eq!(scratch.report("standings", &[])["nights"], 1);
    scratch.copy("club", "unbroken");
    fs::remove_dir_all(scratch.path("unbroken/nights/2")).unwrap();
    scratch.arena(&["league", "night", "unbroken"]).succeeded();
    assert_eq!(finish_night(&scratch, 2), ["Ann/2", "Bob/1", "dawdler/1"]);
    assert_eq!(scratch.differences("club/nights/2", "unbroken/nights/2"), [""; 0]);

    // After the last game, and then with the record written but not committed.
    let mut night = start_held_night(&scratch, 3);
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    release(&scratch);
    wait_until(&mut night, || scratch.json("club/nights/3/run.json")["complete"] == true);
    kill(night);
    database.execute_batch("ROLLBACK; BEGIN; SELECT * FROM nights").unwrap();
    let mut night = start_night(&scratch);
    wait_until(&mut night, || scratch.read("club/standings.csv").contains("Cy"));
    kill(night);
    database.execute_batch("ROLLBACK").unwrap();
    assert_eq!(scratch.states(), ["played", "played", "playing", "open"]);
    assert_eq!(finish_night(&scratch, 3), ["Ann/2", "Cy/1", "dawdler/1"]);

    // The points, worked out again from the run folders.
    let mut points = BTreeMap::<String, (usize, usize)>::new();
    for rows in [1, 2, 3].map(|night| scratch.rows(&format!("club/nights/{night}/standings.csv"))) {
        for row in &rows {
            let total = points.entry(row["player"].clone()).or_default();
            *total = (total.0 + rows.iter().filter(|other| other["rank"] > row["rank"]).count(), total.1 + 1);
        }
    }
    let table = scratch.report("standings", &[]);
    for (player, (points, nights)) in points {
        assert!(
            row_of(&table, &player)["points"] == points && row_of(&table, &player)["nights"] == nights,
            "{table}"
        );
    }
    assert_eq!(scratch.files("club/bots").len(), 4);
    scratch.league("verify", &["--rerun"]).succeeded();
}

#[test]
fn a_night_stopped_by_ctrl_c_keeps_its_beacon_and_its_secret() {
    let scratch =
        Scratch::with_league(&SHORT_NIGHTS.replace("20\nstack", "10000000\nstack"), &["dawdler", "call"]);
    let night = start_held_night(&scratch, 1);
    finish(std::process::Command::new("bash").args(["-c", &format!("kill -INT {}", night.id())])).succeeded();
    release(&scratch);
    let stopped = Finished::from(night.wait_with_output().unwrap()).exited(130);
    let seed = scratch.json("club/nights/1/run.json")["seed"].as_str().unwrap().to_owned();
    assert!(
        stopped.stderr.contains("does not count yet") && !(stopped.stdout + &stopped.stderr).contains(&seed)
    );
    scratch.league("night", &["--beacon", "7"]).refused("began with no beacon");

    scratch.league("publish", &["--out", "public"]).succeeded();
    assert_eq!(
        scratch.files("public").into_keys().collect::<Vec<_>>(),
        ["event.toml", "league.db", "standings.csv"]
    );
    assert_eq!(scratch.report("void", &["1", "--reason", "too long"])["seed"], seed);
    scratch.write("club/event.toml", SHORT_NIGHTS);
    assert_eq!(scratch.report("night", &[])["night"], 2);
    assert!(
        scratch.league("verify", &[]).succeeded().stdout.contains("night 1 is void and was never finished")
    );
}

#[test]
fn the_table_shows_movement_and_a_void_night_leaves_no_trace_in_it() {
    let scratch = Scratch::with_league("format = 'cash'\nduplicate = true\ngames = 20", &["call", "fold"]);
    // `fold` never bets and `call` never folds, so on the same cards only the small blinds decide.
    scratch.league("night", &[]).succeeded();
    let (first, file) = (scratch.report("standings", &[]), scratch.read("club/standings.csv"));
    assert_eq!(column(&first["standings"], "player"), ["call", "fold"]);

    scratch.league("withdraw", &["call"]).succeeded();
    scratch.league("submit", &["textbook"]).succeeded();
    scratch.league("night", &[]).succeeded();
    let second = scratch.report("standings", &[]);
    let line = |player| ["rank", "points", "moved"].map(|field| row_of(&second, player)[field].as_i64());
    assert_eq!(
        ["call", "textbook", "fold"].map(line),
        [[Some(1), Some(1), Some(0)], [Some(1), Some(1), None], [Some(3), Some(0), Some(-1)]]
    );

    scratch.league("void", &["2", "--reason", "wrong blinds"]).succeeded();
    assert_eq!(scratch.read("club/standings.csv"), file);
    assert_eq!(scratch.report("standings", &["--night", "2"])["void_reason"], "wrong blinds");
    scratch.league("void", &["2", "--reason", "again"]).refused("void already");
    scratch.league("void", &["3", "--reason", "its secret got out"]).succeeded();
    assert_eq!(scratch.read("club/standings.csv"), file);

    scratch.league("disqualify", &["CALL", "--reason", "too good"]).succeeded();
    assert_eq!(column(&scratch.report("standings", &[])["standings"], "rank"), ["1", "null"]);
    scratch.league("submit", &["call"]).refused("call is disqualified: too good");
    scratch.league("verify", &[]).succeeded();
}

#[test]
fn a_repeated_command_plays_no_extra_night_and_a_closed_night_waits_for_its_beacon() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["call", "random"]);
    scratch.league("close", &[]).succeeded();
    scratch.league("night", &[]).refused("closed to wait for a beacon");
    scratch.league("night", &["--night", "2"]).refused("the next night is 1,");
    let night = scratch.report("night", &["--night", "1", "--beacon", "7, 9"]);
    assert_eq!(night["beacon"], "7 9");

    assert_eq!(scratch.report("night", &["--night", "1"]), night);
    scratch.league("night", &["--beacon", "7 9"]).refused("night 1 was played with this beacon");
    assert_eq!(scratch.states(), ["played", "open"]);
}
