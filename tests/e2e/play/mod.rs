//! `arena play`, as a person and as a script would use it.

mod folder;
mod piped;
mod sitting;
mod terminal;

use std::fs::File;

use crate::support::{Finished, Scratch, finish, items};

/// Heads-up, it gives the human the button in the first hand, and so the first word.
const SEED: &str = "friday";

/// Calls, but only once the file `go` is there.
const WAITER: &str = r#"
import os, sys, time
for line in sys.stdin:
    if '"type":"act"' in line:
        open("waiting", "w").close()
        while not os.path.exists("go"):
            time.sleep(0.01)
        print('{"action":"call"}')
"#;

/// The arguments that play into the folder `run`. `more` has the bots.
fn arguments<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["play", "--out", "run", "--seed", SEED], more].concat()
}

fn play(scratch: &Scratch, more: &[&str], typed: impl AsRef<[u8]>) -> Finished {
    scratch.write("typed", typed);
    finish(scratch.command(&arguments(more)).stdin(File::open(scratch.path("typed")).unwrap()))
}

/// The human's actions in each hand, as in `r60 x`.
fn own_actions(scratch: &Scratch) -> Vec<String> {
    let own = |row| {
        let number =
            (1 + items(&row, "players").iter().position(|&name| name == "human").unwrap()).to_string();
        row["actions"]
            .split([' ', '/'])
            .filter_map(|token| token.strip_prefix(&number))
            .collect::<Vec<_>>()
            .join(" ")
    };
    scratch.rows("run/hands.csv").into_iter().map(own).collect()
}

/// The folder holds so many hands, and every command that reads one accepts it.
#[track_caller]
fn assert_sound(scratch: &Scratch, hands: usize) {
    let verified = scratch.arena(&["verify", "run", "--rerun", "--json"]).succeeded().json();
    assert_eq!((&verified["hands"], &verified["incomplete_runs"]), (&hands.into(), &0.into()));
    let replayed = scratch.arena(&["replay", "run", &format!("g1t1h{hands}"), "--json"]).succeeded().json();
    assert_eq!(replayed["matches_log"], true);
    let exported = scratch.arena(&["export", "run", "--format", "phh", "--out", "run.phhs", "--json"]);
    assert_eq!(exported.succeeded().json()["hands"], hands);
    assert_eq!(scratch.arena(&["standings", "run", "--json"]).succeeded().json()["complete"], true);
}
