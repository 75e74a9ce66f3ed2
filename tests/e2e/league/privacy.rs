//! What other users of the machine can read.

use std::os::unix::fs::PermissionsExt;

use super::SHORT_NIGHTS;
use crate::support::Scratch;
use crate::upgrades::released;

fn modes(scratch: &Scratch, league: &str, folders: &[&str]) -> Vec<u32> {
    let mode = |folder| scratch.path(league).join(folder).metadata().unwrap().permissions().mode() & 0o777;
    folders.iter().map(mode).collect()
}

#[test]
fn nights_and_modules_are_private_from_the_moment_that_they_are_written() {
    let scratch = Scratch::with_league(
        &format!("{SHORT_NIGHTS}max_minutes = 0.001").replace("20\nstack", "10000000\nstack"),
        &["call"],
    );
    scratch.submit("1", "Ann", "ann").succeeded();
    assert_eq!(modes(&scratch, "club", &["bots", "secrets"]), [0o700; 2]);
    scratch.league("night", &[]).exited(1);
    assert_eq!(modes(&scratch, "club", &["nights"]), [0o700]);
}

#[test]
fn any_command_makes_an_existing_league_private_but_not_a_published_copy() {
    for (fixture, mode) in [("league", 0o700), ("published", 0o755)] {
        let scratch = released(fixture, "club");
        scratch.shell("chmod 755 club/*/").succeeded();
        scratch.league("list", &[]).succeeded();
        assert_eq!(modes(&scratch, "club", &["nights", "bots"]), [mode; 2]);
    }
}
