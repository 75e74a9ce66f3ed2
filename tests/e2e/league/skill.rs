//! Ratings, on default nights. `tests/bench/run nights` has the long version.

use super::{SHORT_NIGHTS, column, row_of};
use crate::support::Scratch;

/// A default league, whose nights come out the same each time. Each is a bot and a name.
fn seeded_league(games: u32, bots: impl Iterator<Item = (String, String)>) -> Scratch {
    let scratch = Scratch::new();
    scratch.league("init", &["--rank-baselines"]).succeeded();
    scratch.edit("club/event.toml", |text| text.replace("games = 1000", &format!("games = {games}")));
    bots.for_each(|(bot, name)| drop(scratch.league("submit", &[&bot, "--name", &name]).succeeded()));
    // The SHA-256 of `abc`.
    let sql =
        "UPDATE nights SET commitment = 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad'";
    scratch.database("club").execute_batch(sql).unwrap();
    scratch.write("club/secrets/1.txt", "abc");
    scratch.league("night", &[]).succeeded();
    scratch
}

fn named(bots: &[&str]) -> impl Iterator<Item = (String, String)> {
    bots.iter().map(|&bot| (bot.to_owned(), bot.to_owned()))
}

fn textbooks(copies: usize) -> impl Iterator<Item = (String, String)> {
    (0..copies).map(|copy| ("textbook".to_owned(), format!("textbook {copy}")))
}

#[test]
fn ratings_follow_skill_and_say_which_bots_cannot_be_told_apart() {
    let bots = named(&["sloppy-28", "sloppy-14", "fold"]).chain(textbooks(6));
    let table = seeded_league(500, bots).report("standings", &[]);
    assert_eq!(column(&table["standings"], "player")[6..], ["sloppy-14", "sloppy-28", "fold"]);
    let close_to = row_of(&table, "textbook 0")["close_to"].to_string();
    assert!(
        close_to.contains("textbook") && !close_to.contains("sloppy-28") && !close_to.contains("fold"),
        "{table}"
    );
    assert!(row_of(&table, "fold")["high"].as_f64() < row_of(&table, "textbook 0")["low"].as_f64());
}

#[test]
fn standings_need_no_run_folder() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["call", "textbook"]);
    scratch.league("night", &[]).succeeded();
    let (table, file) = (scratch.report("standings", &[]), scratch.read("club/standings.csv"));
    std::fs::remove_dir_all(scratch.path("club/nights")).unwrap();
    std::fs::remove_file(scratch.path("club/standings.csv")).unwrap();
    assert_eq!((scratch.report("standings", &[]), scratch.read("club/standings.csv")), (table, file));
}
