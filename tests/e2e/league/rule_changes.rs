//! Entries are checked again when the rules change.

use super::SHORT_NIGHTS;
use crate::guests::{CALLER, Script, burn};
use crate::support::Scratch;

/// Ann needs little. Bo needs 50,000 fuel, and Cy 3 MB of memory in a file of 2 MB.
fn league() -> Scratch {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["call"]);
    scratch.write("class/Ann.wasm", CALLER.module());
    scratch.write("class/Bo.wasm", Script { on_end: &burn(50_000), ..CALLER }.module());
    scratch.write("class/Cy.wasm", CALLER.carrying(2));
    scratch.league("submit", &["class"]).succeeded();
    scratch
}

#[test]
fn a_bot_that_no_longer_fits_is_named_before_entries_close() {
    let scratch = league();
    for (limit, named) in [
        ("fuel = 20_000", "rules: Bo (a fuel fault)."),
        ("fuel_per_hand = 5_000", "rules: Bo (a fuel fault)."),
        ("memory_mb = 1", "rules: Cy (a memory fault)."),
        ("module_mb = 1", "rules: Cy (has 2,097"),
    ] {
        scratch.write("club/event.toml", format!("{SHORT_NIGHTS}[limits]\n{limit}"));
        scratch.league("night", &[]).refused(named);
        scratch.league("close", &[]).refused("`arena league withdraw`");
        assert_eq!(scratch.states(), ["open"]);
    }
    scratch.league("withdraw", &["Cy"]).succeeded();
    scratch.league("night", &[]).succeeded();
    assert_eq!(scratch.rows("club/nights/1/faults.csv"), []);
}

#[test]
fn a_check_is_repeated_once_and_only_for_a_change_in_play() {
    let scratch = league();
    let checks_again = || scratch.league("night", &[]).succeeded().stderr.contains("Checking 3 bots again");
    scratch.edit("club/event.toml", |event| {
        format!("# New\nname = 'Final'\nmax_minutes = 60\n{}", event.replace("games = 20", "games = 4"))
    });
    assert!(!checks_again());
    scratch.edit("club/event.toml", |event| event.replace("stack = 200", "stack = 300"));
    assert!(checks_again());
    assert!(!checks_again());
}
