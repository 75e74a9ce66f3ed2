//! How the cost of a league's table grows with its season.

use std::fs;
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use crate::judge;
use crate::measure::{Arena, measure, medians};

const BOTS: usize = 200;
/// Versions that come and go are what makes a season hard to fit.
const NEW_VERSIONS_A_NIGHT: usize = 10;
/// As many games as a default night. Only their results matter here, so each is cut to one round.
const EVENT: &str = "games = 1000\nmax_rounds = 1\nstack = 100";

pub fn standings(arena: &Arena) -> Result<()> {
    let scratch = TempDir::new()?;
    let league = |arguments: &[&str]| {
        measure(Command::new(&arena.0).current_dir(scratch.path()).arg("league").args(arguments), |_| Ok(0))
    };
    let submit =
        |bot, number: usize| league(&["submit", "long", bot, "--name", &(number % BOTS).to_string()]);
    fs::write(scratch.path().join("event.toml"), EVENT)?;
    league(&["init", "long", "--event", "event.toml"])?;
    (0..BOTS).try_for_each(|number| submit("all-in", number).map(drop))?;
    for night in 1..=100 {
        league(&["night", "long"])?;
        // So `standings` cannot be reading hands.csv, or any other file of a run.
        fs::remove_dir_all(scratch.path().join("long/nights"))?;
        if night == 10 {
            fs::create_dir(scratch.path().join("short"))?;
            for name in ["league.db", "standings.csv"] {
                fs::copy(scratch.path().join("long").join(name), scratch.path().join("short").join(name))?;
            }
        }
        for number in (night - 1) * NEW_VERSIONS_A_NIGHT..night * NEW_VERSIONS_A_NIGHT {
            submit(["random", "all-in"][number / BOTS % 2], number)?;
        }
    }
    let [short, long] = medians([&|| league(&["standings", "short"]), &|| league(&["standings", "long"])])?;
    println!(
        "  standings of {BOTS} bots: {:.2} s after 10 nights, {:.2} s after 100",
        short.cpu_seconds, long.cpu_seconds
    );
    let ratio = long.cpu_seconds / short.cpu_seconds / 10.0;
    judge("time for each night, 100 nights against 10", ratio, "at most 2", ratio <= 2.0);
    Ok(())
}
