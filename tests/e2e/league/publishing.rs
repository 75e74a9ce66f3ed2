//! What `league publish` withholds, and how it copes with lost files and with being killed.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use super::{SHORT_NIGHTS, caller};
use crate::guests::{CALLER, Script};
use crate::support::Scratch;

/// Ann's bot passes its check, and then makes faults that quote it.
fn after_nights_with_faults(nights: usize) -> Scratch {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["call", "fold"]);
    scratch.submit("1", "ace", "Ann").succeeded();
    let faulty =
        Script { text: b"{\"action\": \"anns-secret\"}\n", on_act: "(call $say)", ..CALLER }.module();
    let sha256 = crate::golden::sha256(&faulty);
    scratch.write(&format!("club/bots/{sha256}.wasm"), faulty);
    scratch
        .database("club")
        .execute("UPDATE versions SET sha256 = ? WHERE sha256 NOT NULL", [sha256])
        .unwrap();
    for _ in 0..nights {
        scratch.league("night", &[]).succeeded();
    }
    assert!(scratch.read("club/nights/1/faults.csv").contains("anns-secret"));
    scratch
}

#[track_caller]
fn assert_nothing_quotes_the_bot(scratch: &Scratch) {
    for (name, bytes) in scratch.files("public") {
        assert!(!String::from_utf8_lossy(&bytes).contains("anns-secret"), "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn fault_details_are_withheld_and_the_copy_still_passes_a_rerun() {
    let scratch = after_nights_with_faults(1);
    scratch.league("publish", &["--out", "public"]).succeeded();
    assert_nothing_quotes_the_bot(&scratch);
    let mut expected = scratch.rows("club/nights/1/faults.csv");
    expected.iter_mut().for_each(|row| drop(row.insert("detail".to_owned(), "(withheld)".to_owned())));
    assert_eq!(scratch.rows("public/nights/1/faults.csv"), expected);

    // Each game's entry in the journal gives where that game's rows end, and their checksum.
    let faults = scratch.read("public/nights/1/faults.csv");
    let journal = fs::read(scratch.path("public/nights/1/journal.bin")).unwrap();
    assert_eq!(journal.len(), 20 * 96);
    for entry in journal.chunks(96) {
        let words: Vec<u64> = entry.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
        let game_of = |line: &str| line[1..].split_once('t').and_then(|(game, _)| game.parse::<u64>().ok());
        let rows: String =
            faults.split_inclusive('\n').take_while(|line| game_of(line) <= Some(words[0])).collect();
        assert_eq!([words[5], words[10]], [rows.len() as u64, crc32fast::hash(rows.as_bytes()).into()]);
    }
    let last = &expected.last().unwrap()["hand_id"];
    let replayed = scratch.arena(&["replay", "public/nights/1", last, "--json"]).succeeded();
    assert!(replayed.stdout.contains("(withheld)"), "{}", replayed.stdout);
    scratch.arena(&["report", "public", "--out", "site"]).succeeded();

    let published = scratch.league("publish", &["--out", "public", "--with-bots"]).succeeded();
    assert!(published.stderr.contains("Python bot's source in its module, with its comments"));
    let checked = scratch.arena(&["league", "verify", "public", "--rerun", "--json"]).succeeded().json();
    assert!(checked["not_rerun"] == 0 && checked["notes"].to_string().contains("withholds the details"));
}

#[test]
#[ignore = "slow"]
fn the_mark_of_a_withheld_detail_hides_no_forgery() {
    let scratch = after_nights_with_faults(1);
    scratch.league("publish", &["--out", "public", "--with-bots"]).succeeded();
    for (source, row, column, text) in [
        ("public", 2, 1, "call"),
        ("public", 2, 2, "crash"),
        ("public", 2, 3, "an invented detail"),
        ("club", 1, 3, "(withheld)"),
        ("club", 2, 3, "(withheld)"),
    ] {
        scratch.copy(&format!("{source}/nights/1"), "forged");
        scratch.edit_rows("forged/faults.csv", |rows| rows[row][column] = text.to_owned());
        let failed = scratch.arena(&["verify", "forged", "--rerun"]).exited(1);
        assert!(failed.stdout.contains("faults.csv"), "{}", failed.stdout);
    }
}

#[test]
fn details_in_an_earlier_copy_are_withheld_even_if_the_league_has_lost_the_night() {
    let scratch = after_nights_with_faults(2);
    scratch.league("publish", &["--out", "public"]).succeeded();
    scratch.copy("public", "right");
    // Earlier arenas copied these files as they were.
    for name in ["1/faults.csv", "1/journal.bin", "2/faults.csv", "2/journal.bin"] {
        fs::copy(scratch.path("club/nights").join(name), scratch.path("public/nights").join(name)).unwrap();
    }
    scratch.write("public/nights/2/faults.csv.new", "anns-secret");
    fs::remove_dir_all(scratch.path("club/nights/1")).unwrap();
    assert_eq!(scratch.report("publish", &["--out", "public"])["missing"], json!([]));
    assert_eq!(scratch.differences("public", "right"), [""; 0]);
}

#[test]
fn deleted_files_of_old_nights_do_not_stop_publishing() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["call"]);
    scratch.submit("1", "ace", "Ann").succeeded();
    for _ in 0..2 {
        scratch.league("night", &[]).succeeded();
    }
    scratch.league("publish", &["--out", "public"]).succeeded();
    fs::remove_file(scratch.path("club/nights/1/hands.csv")).unwrap();
    fs::remove_dir_all(scratch.path("club/nights/2")).unwrap();
    scratch.league("night", &[]).succeeded();
    assert_eq!(scratch.report("publish", &["--out", "public"])["missing"], json!([]));
    scratch.arena(&["league", "verify", "public"]).succeeded();

    scratch.copy("club", "damaged");
    scratch.write("damaged/nights/1/faults.csv", "");
    scratch.edit("damaged/nights/3/hands.csv", |text| text[..text.len() / 2].to_owned());
    scratch.arena(&["league", "publish", "damaged", "--out", "public"]).succeeded();
    scratch.arena(&["league", "verify", "public"]).succeeded();

    let fresh = scratch.league("publish", &["--out", "fresh", "--with-bots", "--json"]).succeeded();
    assert_eq!(fresh.json()["missing"], json!(["club/nights/1/hands.csv", "club/nights/2"]));
    assert!(fresh.stderr.contains("club/nights/1/hands.csv is missing"), "{}", fresh.stderr);
    assert_eq!(scratch.read("fresh/standings.csv"), scratch.read("club/standings.csv"));
    scratch.arena(&["verify", "fresh/nights/3", "--rerun"]).succeeded();
}

#[test]
fn whatever_a_killed_publish_leaves_is_finished_by_the_next_and_anyone_may_read_it() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["call"]);
    scratch.submit("1", "ace", "Ann").succeeded();
    scratch.league("night", &[]).succeeded();
    scratch.shell("umask 022; $ARENA league publish club --out with-bots --with-bots").succeeded();
    for name in scratch.files("with-bots").keys() {
        let path = scratch.path("with-bots").join(name);
        for path in path.ancestors().take_while(|path| *path != scratch.path("")) {
            let needed = if path.is_dir() { 0o055 } else { 0o044 };
            assert_eq!(path.metadata().unwrap().permissions().mode() & needed, needed, "{}", path.display());
        }
    }

    scratch.league("publish", &["--out", "right"]).succeeded();
    let module_draft = format!("bots/.{}.wasm.new", crate::golden::sha256(caller("1")));
    for (out, leftovers) in [
        ("old", &["league.db.new", "league.db.new-journal"][..]),
        ("early", &[".league.db.new", ".league.db.new-journal"]),
        ("late", &["nights/1/.hands.csv.new", &module_draft]),
    ] {
        leftovers.iter().for_each(|name| scratch.write(&format!("{out}/{name}"), "half of a file"));
        if out == "late" {
            fs::copy(scratch.path("right/league.db"), scratch.path("late/league.db")).unwrap();
        }
        scratch.league("publish", &["--out", out]).succeeded();
        assert_eq!(scratch.differences(out, "right"), [""; 0]);
    }
}
