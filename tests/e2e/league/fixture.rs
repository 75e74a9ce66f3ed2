//! Leagues that earlier arenas wrote.

use super::column;
use crate::support::{Scratch, repository};
use crate::upgrades::{assert_all_rerun, released};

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

#[test]
fn a_released_league_with_faults_reruns_and_plays_on_under_its_own_rules() {
    let scratch = released("league", "club");
    let schema =
        || scratch.database("club").query_row("PRAGMA user_version", [], |row| row.get::<_, u32>(0)).unwrap();
    assert_all_rerun(&scratch, &["league", "verify", "club"]);
    let before = scratch.report("standings", &["--night", "2"]);
    assert_eq!(schema(), 1);

    let night = scratch.league("night", &[]).succeeded();
    assert!(!night.stderr.contains("Checking"), "its bots have played by these rules: {}", night.stderr);
    assert_eq!(schema(), 3);
    assert_eq!(scratch.report("standings", &["--night", "2"])["standings"], before["standings"]);
    let run = scratch.json("club/nights/3/run.json");
    assert!(run["wasi_argv0"] == true && run["event"]["limits"].get("fuel_per_hand").is_none());
    assert_all_rerun(&scratch, &["league", "verify", "club"]);
    scratch.submit("1", "Cy again", "cy").refused("Cy is disqualified");
}

#[test]
fn a_released_published_copy_reruns_unchanged_and_can_be_published_over() {
    let scratch = released("published", "public");
    let before = scratch.files("public");
    assert_all_rerun(&scratch, &["league", "verify", "public"]);
    for command in [
        &["league", "standings", "public"][..],
        &["league", "standings", "public", "--night", "1"],
        &["report", "public", "--out", "site"],
    ] {
        scratch.arena(command).succeeded();
    }
    assert!(scratch.files("public") == before);

    scratch.copy(released("league", "club").path("club").to_str().unwrap(), "club");
    scratch.league("night", &[]).succeeded();
    scratch.league("publish", &["--out", "public", "--with-bots"]).succeeded();
    assert_all_rerun(&scratch, &["league", "verify", "public"]);
}
