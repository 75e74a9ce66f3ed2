//! Each refusal names its cause, and leaves the league as it was.

use super::SHORT_NIGHTS;
use crate::support::Scratch;

#[track_caller]
fn assert_no_night(scratch: &Scratch, cause: &str) {
    scratch.write("club/night.lock", "");
    let before = scratch.files("club");
    scratch.league("night", &[]).refused(cause);
    assert!(scratch.files("club") == before);
}

#[test]
fn a_night_that_could_not_be_played_does_not_close_the_entries() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["call"]);
    assert_no_night(&scratch, "has 1 bot entered, and a night needs at least 2");
    scratch.submit("1", "Ann", "ann").succeeded();
    scratch.write("club/event.toml", "games = 5\nstakc = 7");
    assert_no_night(&scratch, "event.toml, line 2: an event has no key `stakc`");
    scratch.write("club/event.toml", SHORT_NIGHTS);
    scratch.league("night", &[]).succeeded();

    scratch.write("club/event.toml", "format = 'cash'");
    assert_no_night(&scratch, "a season cannot mix formats");
    scratch.write("club/event.toml", SHORT_NIGHTS);
    let module = scratch.files("club/bots").into_keys().next().unwrap();
    std::fs::remove_file(scratch.path(&format!("club/bots/{module}"))).unwrap();
    assert_no_night(&scratch, "submit it again");
    scratch.submit("1", "Ann", "ann").succeeded();

    scratch.write("club/secrets/2.txt", "");
    assert_no_night(&scratch, "is not the secret that night 2 committed to");
    scratch.league("void", &["2", "--reason", "its secret was lost"]).succeeded();
    assert_eq!(scratch.report("night", &[])["night"], 3);
    scratch.league("verify", &[]).succeeded();
}

#[test]
fn an_events_own_seed_and_entrants_have_no_part_in_a_night() {
    let event = format!("{SHORT_NIGHTS}seed = 'known'\nentrants = [{{ command = ['touch', 'ran'] }}]");
    let scratch = Scratch::with_league(&event, &["call", "fold"]);
    let warnings = scratch.league("night", &[]).succeeded().stderr;
    assert!(warnings.contains("`seed` has no effect") && warnings.contains("`entrants` has no effect"));
    let run = scratch.json("club/nights/1/run.json");
    assert!(run["seed"] != "known" && run["entrants"].as_array().unwrap().len() == 2);
}

#[test]
fn a_database_that_is_damaged_or_too_new_is_refused() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["call", "fold"]);
    let sound = std::fs::read(scratch.path("club/league.db")).unwrap();
    scratch.database("club").execute_batch("PRAGMA user_version = 4").unwrap();
    assert_no_night(&scratch, "has schema version 4, and this arena reads up to version 3");
    let scribbled = [&sound[..8_192], &[7; 4_096], &sound[12_288..]].concat();
    for bytes in [&b""[..], b"not a database at all", &sound[..sound.len() / 2], &scribbled] {
        scratch.write("club/league.db", bytes);
        assert_no_night(&scratch, "league.db: is damaged");
    }
    scratch.league("init", &[]).refused("never overwrites");
    scratch.arena(&["league", "standings", "."]).refused("is not a league");
}

#[test]
fn a_full_disk_exits_3_and_the_same_command_goes_on() {
    let scratch =
        Scratch::with_league(&SHORT_NIGHTS.replace("20\nstack", "400\nstack"), &["call", "textbook"]);
    // A limit on the size of files fails a write just as a full disk does.
    let with_room = |kib: u32, command: &str| {
        scratch.shell(&format!("ulimit -f {kib}; $ARENA league {command}")).exited(3).stderr
    };
    let before = scratch.report("list", &[]);
    assert!(with_room(2, "submit club fold").contains("the disk may be full"));
    assert!(with_room(2, "night club").contains("the disk may be full"));
    assert_eq!(scratch.report("list", &[]), before);
    with_room(2, "init other");
    scratch.arena(&["league", "init", "other"]).succeeded();

    assert!(with_room(100, "night club").contains("hands.csv: cannot be written"));
    assert_eq!(scratch.report("standings", &[])["nights"], 0);
    assert_eq!(scratch.report("night", &[])["night"], 1);
    scratch.league("verify", &[]).succeeded();
}

#[test]
fn an_estimate_records_nothing_and_is_near_the_night() {
    let scratch =
        Scratch::with_league(&SHORT_NIGHTS.replace("20\nstack", "400\nstack"), &["call", "textbook"]);
    let before = scratch.files("club");
    let estimate = scratch.report("night", &["--estimate"])["bytes"].as_f64().unwrap();
    assert!(scratch.files("club") == before);
    scratch.league("night", &[]).succeeded();
    let bytes = scratch.files("club/nights/1").values().map(Vec::len).sum::<usize>() as f64;
    assert!((0.7..1.4).contains(&(estimate / bytes)), "{estimate} for {bytes}");
}
