//! Leagues that earlier arenas wrote.

use super::column;
use crate::support::{Scratch, repository};

#[test]
fn a_league_of_schema_version_1_opens_verifies_and_goes_on() {
    let scratch = Scratch::new();
    scratch.copy(repository().join("tests/fixtures/league-1").to_str().unwrap(), "club");
    scratch.league("verify", &[]).succeeded();
    assert_eq!(scratch.states(), ["played", "played", "played", "open"]);
    let statuses = column(&scratch.report("list", &[])["bots"], "status");
    assert_eq!(statuses, ["entered", "withdrawn", "entered", "disqualified"]);
    let table = scratch.report("standings", &[]);
    assert!(table["nights"] == 2 && table["void_nights"] == serde_json::json!([2]));

    assert_eq!(scratch.report("night", &[])["night"], 4);
    assert_eq!(scratch.report("standings", &[])["nights"], 3);
    scratch.league("verify", &[]).succeeded();
}
