//! `league invite` and `revoke`.

use std::process::Stdio;

use super::{SHORT_NIGHTS, column};
use crate::support::{Scratch, finish};

#[test]
fn a_roster_invites_each_author_once_and_no_file_holds_a_token() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["call", "fold"]);
    let first = scratch.league("invite", &["--author", "Åse Berg"]).succeeded().stdout;
    scratch.write("class.csv", "\u{feff}Name;Email\r\nåse  berg;a@example.org\r\nLi, Bo;b@example.org\r\n");
    let class = scratch.league("invite", &["--roster", "class.csv"]).succeeded().stdout;
    let second = class
        .strip_prefix("author,token,email\n\"Li, Bo\",")
        .unwrap()
        .strip_suffix(",b@example.org\n")
        .unwrap();
    assert_eq!(column(&scratch.report("invite", &["--list"])["invites"], "author"), ["Åse Berg", "Li, Bo"]);

    scratch.league("night", &[]).succeeded();
    scratch.league("publish", &["--out", "copy"]).succeeded();
    scratch.league("verify", &[]).succeeded();
    for token in [first.trim(), second.trim()] {
        assert_eq!(token.len(), "arena_".len() + 32);
        assert!(
            scratch.files("club").values().all(|file| !String::from_utf8_lossy(file).contains(&token[6..]))
        );
    }
    assert!(!scratch.path("copy/secrets").exists());
    scratch.arena(&["league", "invite", "copy", "--author", "Cy"]).refused("is a published copy");
}

#[test]
fn a_refused_roster_or_name_changes_nothing() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    scratch.league("invite", &["--author", "Annika"]).succeeded();
    scratch.write("class.txt", "Bo\nCy\nbo\n");
    scratch.copy("club", "before");
    scratch
        .league("invite", &["--roster", "class.txt"])
        .refused("class.txt, line 3: \"bo\" is also on line 1");
    scratch.league("invite", &["--author", "=cmd()"]).refused("the author \"=cmd()\"");
    scratch.league("invite", &[]).refused("--author");
    scratch.league("revoke", &["--author", "Anika"]).refused("did you mean `Annika`?");
    assert_eq!(scratch.differences("club", "before"), [""; 0]);

    scratch.write("class.txt", "Bo\nCy\n");
    scratch.shell("$ARENA league invite club --roster class.txt >/dev/full").exited(3);
    assert_eq!(column(&scratch.report("invite", &["--list"])["invites"], "author"), ["Annika"]);
    scratch.submit("1", "ace", "Annika").succeeded();
    let barred = scratch.league("disqualify", &["ace", "--reason", "collusion"]).succeeded();
    assert!(barred.stderr.contains("league invite club --author Annika"), "{}", barred.stderr);
}

#[test]
fn a_revoked_author_gets_no_token_from_a_roster_until_invited_by_name() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    // The file as it was before it held revocations.
    let old = r#"{"version": 1, "invites": [{"author": "Ann", "sha256": "00", "invited_at": "2026-01-01T00:00:00Z"}]}"#;
    scratch.write("club/secrets/invites.json", old);
    scratch.league("revoke", &["--author", "ANN"]).succeeded();
    scratch.write("class.txt", "ann\nBo\n");
    let finished = scratch.league("invite", &["--roster", "class.txt", "--json"]).succeeded();
    assert_eq!(column(&finished.json()["invites"], "author"), ["Bo"]);
    assert_eq!(finished.json()["left_out"], serde_json::json!(["Ann"]));
    assert!(finished.stderr.contains("league invite club --author Ann"), "{}", finished.stderr);
    assert_eq!(column(&scratch.report("invite", &["--list"])["barred"], "author"), ["Ann"]);

    scratch.league("invite", &["--author", "Ann"]).succeeded();
    let again = scratch.report("invite", &["--roster", "class.txt"]);
    assert!(again["already_invited"] == 2 && again["left_out"] == serde_json::json!([]), "{again}");
}

#[test]
fn tokens_that_could_not_be_handed_over_change_nothing() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    for author in ["Ann", "Bo"] {
        scratch.league("invite", &["--author", author]).succeeded();
    }
    scratch.league("revoke", &["--author", "Bo"]).succeeded();
    scratch.write("class.txt", "Cy\nDee\n");
    scratch.copy("club", "before");
    for whom in [["--author", "Ann"], ["--author", "Bo"], ["--roster", "class.txt"]] {
        let (reader, closed_pipe) = std::io::pipe().unwrap();
        drop(reader);
        let full_disk = std::fs::File::create("/dev/full").unwrap();
        for stdout in [Stdio::from(closed_pipe), Stdio::from(full_disk)] {
            let mut command = scratch.command(&["league", "invite", "club"]);
            let failed = finish(command.args(whom).stdout(stdout)).exited(3);
            assert!(failed.stderr.contains("no token was added or replaced"), "{}", failed.stderr);
            assert_eq!(scratch.differences("club", "before"), [""; 0]);
        }
    }
}

#[test]
fn a_roster_says_how_it_was_read_and_takes_a_column() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    scratch.write("canvas.csv", "Student,ID,SIS Login ID\n    Points Possible,,\n\"Li, Bo\",32,bl\n");
    let notes = scratch.league("invite", &["--roster", "canvas.csv"]).succeeded().stderr;
    assert!(notes.contains("Read 1 name from the column \"Student\" of a Canvas export."), "{notes}");
    assert!(notes.contains("Skipped line 2, \"Points Possible\""), "{notes}");

    scratch.write("class.csv", "Naam;Voornaam\nBerg;Ann\n");
    scratch.league("invite", &["--roster", "class.csv"]).refused("The columns are \"Naam\", \"Voornaam\"");
    let report =
        scratch.report("invite", &["--roster", "class.csv", "--column", "voornaam", "--column", "naam"]);
    assert_eq!(column(&report["invites"], "author"), ["Ann Berg"]);
    assert_eq!(report["columns"], serde_json::json!(["Voornaam", "Naam"]));
    scratch.league("invite", &["--author", "Cy", "--column", "Naam"]).refused("--column");
}
