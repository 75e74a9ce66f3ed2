//! Who may enter what: hand-ins that are out of date, disqualified authors, and names and modules that are not their own.

use serde_json::json;

use super::{SHORT_NIGHTS, caller, column};
use crate::support::Scratch;

#[test]
fn a_folder_submitted_again_brings_no_old_module_back() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    for author in ["ann", "bo", "cy", "dee", "eve"] {
        scratch.write(&format!("class/{author}.wasm"), caller(author));
    }
    scratch.league("submit", &["class"]).succeeded();
    scratch.submit("newer", "ann", "ann").succeeded();
    for author in ["bo", "cy", "eve"] {
        scratch.league("withdraw", &[author]).succeeded();
    }
    scratch.submit("renamed", "Ace", "cy").succeeded();
    scratch.write("class/eve.wasm", caller("eve's second"));

    let again = scratch.league("submit", &["class"]).succeeded().stdout;
    for line in [
        "ann is skipped: it is version 1 of ann, and version 2 has replaced it.",
        "bo is skipped: it is version 1 of bo, which is withdrawn.",
        "Ace is skipped: it is version 1 of cy, which is withdrawn.",
        "dee is entered for night 1, still as version 1.",
        "eve is entered for night 1, as version 2.",
        "Entered 2 of 5 bots. Skipped 3",
    ] {
        assert!(again.contains(line), "{again}");
    }
    let bots = &scratch.report("list", &[])["bots"];
    assert_eq!(
        column(bots, "status"),
        ["entered", "withdrawn", "withdrawn", "entered", "entered", "entered"]
    );
    assert_eq!(column(&bots[0]["versions"], "version"), ["1", "2"]);
    assert_eq!(scratch.report("submit", &["class/ann.wasm", "--author", "ann"])["version"], 3);
}

#[test]
fn a_disqualified_author_is_kept_out_until_invited_by_name() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    scratch.submit("1", "Ace", "Ann").succeeded();
    scratch.league("invite", &["--author", "Ann"]).succeeded();
    scratch.league("disqualify", &["Ace", "--reason", "it cheats"]).succeeded();
    scratch.write("class.txt", "Ann\n");
    assert_eq!(scratch.report("invite", &["--roster", "class.txt"])["left_out"], json!(["Ann"]));
    assert_eq!(scratch.report("invite", &["--list"])["invites"], json!([]));
    scratch.submit("1", "King", "ANN").refused("until the organiser invites them by name");

    scratch.league("invite", &["--author", "ann"]).succeeded();
    scratch.submit("2", "Ace", "Ann").refused("Ace is disqualified");
    scratch.submit("2", "King", "Ann").succeeded();
    scratch.league("disqualify", &["King", "--reason", "again"]).succeeded();
    scratch.submit("3", "Queen", "Ann").refused("King is disqualified");
}

#[test]
fn a_folder_follows_what_has_become_of_each_author() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    scratch.submit("1", "Orca", "ann").succeeded();
    scratch.league("withdraw", &["Orca"]).succeeded();
    for author in ["bo", "cy", "dee"] {
        scratch.submit(author, author, author).succeeded();
    }
    scratch.league("revoke", &["--author", "bo"]).succeeded();
    for author in ["cy", "dee"] {
        scratch.league("disqualify", &[author, "--reason", "it cheats"]).succeeded();
        scratch.league("invite", &["--author", author]).succeeded();
    }
    for (author, build) in [("ann", "2"), ("bo", "3"), ("cy", "cy"), ("dee", "4")] {
        scratch.write(&format!("class/{author}.wasm"), caller(build));
    }
    let said = scratch.league("submit", &["class"]).succeeded().stdout;
    for line in [
        "Orca is entered for night 1, as version 2.",
        "bo is skipped: its author is revoked",
        "skipped: it is version 1 of cy, which is disqualified.",
        "dee-2 is entered for night 1, as version 1.",
    ] {
        assert!(said.contains(line), "{said}");
    }
}

#[test]
fn an_author_cannot_take_a_house_bots_name() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    for name in ["shark", "SHARK", "Ｓhark", "push fold"] {
        scratch.submit("1", name, "ann").refused("belongs to the house bot");
    }
    scratch.submit("1", "Ann's shark", "ann").succeeded();
    scratch
        .league("submit", &["call", "--name", "fold", "--author", "bo"])
        .refused("belongs to the house bot `fold`");
}

#[test]
fn the_organiser_is_warned_of_one_module_from_two_authors() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    let warning = "identical: Ace (by ann), King (by bo)";
    assert!(!scratch.submit("1", "Ace", "ann").succeeded().stderr.contains("identical"));
    assert!(scratch.submit("1", "King", "bo").succeeded().stderr.contains(warning));
    assert!(!scratch.submit("2", "Queen", "cy").succeeded().stderr.contains("identical"));
    scratch.submit("3", "Ace", "ann").succeeded();
    assert!(scratch.league("close", &[]).succeeded().stderr.contains(warning));
}

#[test]
fn an_open_night_can_be_voided_however_few_are_entered() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    for (night, bot) in [("1", "call"), ("2", "fold")] {
        assert!(scratch.report("void", &[night, "--reason", "its secret got out"])["secret"].is_string());
        scratch.league("submit", &[bot]).succeeded();
    }
    assert_eq!(scratch.report("night", &[])["night"], 3);
    scratch.league("publish", &["--out", "public"]).succeeded();
    scratch.arena(&["league", "verify", "public"]).succeeded();
    scratch.arena(&["report", "public", "--out", "site"]).succeeded();
}
