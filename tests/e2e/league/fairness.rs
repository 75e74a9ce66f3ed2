//! Commitments, the published copy, and what `verify` catches.

use std::fs;

use super::{SHORT_NIGHTS, caller};
use crate::golden::sha256;
use crate::support::Scratch;

fn after_one_night() -> Scratch {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["textbook", "rock"]);
    scratch.submit("ann 1", "Ann", "ann").succeeded();
    scratch.league("close", &[]).succeeded();
    scratch.league("night", &["--beacon", "4 8 15"]).succeeded();
    scratch
}

#[test]
fn the_seed_is_made_as_the_manual_says() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["call"]);
    let commitment = scratch.report("list", &[])["nights"][0]["commitment"].as_str().unwrap().to_owned();
    scratch.submit("1", "Ann", "ann").succeeded();
    let closed = scratch.report("close", &[]);
    scratch.write("club/event.toml", "this is for later nights");
    let night = scratch.report("night", &["--beacon", "42"]);

    let (event, module) = (sha256(SHORT_NIGHTS), sha256(caller("1")));
    let entries = sha256(format!("1\n{commitment}\n{event}\ncall||call@1\nAnn|ann|{module}\n"));
    let secret = night["secret"].as_str().unwrap();
    assert!(closed["entries_hash"] == entries && closed["secret"].is_null() && sha256(secret) == commitment);
    assert_eq!(scratch.json("club/nights/1/run.json")["seed"], sha256(format!("{secret}\n{entries}\n42\n")));
}

#[test]
fn the_published_copy_holds_nothing_private_and_can_be_checked_and_replayed() {
    let scratch = after_one_night();
    scratch.submit("ann 2", "Ann", "ann").succeeded();
    scratch.league("publish", &["--out", "public", "--with-bots"]).succeeded();
    let modules = scratch.files("public/bots");
    assert!(modules.values().any(|module| *module == caller("ann 1")) && modules.len() == 2);
    assert_eq!(
        scratch.arena(&["league", "verify", "public", "--rerun", "--json"]).succeeded().json()["not_rerun"],
        0
    );

    scratch.league("publish", &["--out", "public"]).succeeded();
    assert!(scratch.read("club/nights/1/logs/3-ann.log").contains("build ann 1"));
    for (name, bytes) in scratch.files("public") {
        let text = String::from_utf8_lossy(&bytes);
        assert!(
            !name.contains("bots/")
                && !text.contains("build ann")
                && !text.contains(&scratch.read("club/secrets/2.txt")),
            "{name}"
        );
    }
    let checked = scratch.arena(&["league", "verify", "public"]).succeeded().stdout;
    assert!(
        checked.contains("leaves out 3 modules") && checked.contains("night 2 is not revealed yet"),
        "{checked}"
    );
    assert_eq!(
        scratch.arena(&["league", "standings", "public", "--json"]).json(),
        scratch.report("standings", &[])
    );

    scratch.write("mine.wasm", caller("ann 1"));
    let replayed =
        scratch.arena(&["replay", "public/nights/1", "g2t1h1", "--swap", "Ann=mine.wasm", "--json"]);
    assert_eq!(replayed.succeeded().json()["matches_log"], true);

    scratch.arena(&["league", "night", "public"]).refused("is a published copy");
    scratch.league("publish", &["--out", "club"]).refused("something other than a published copy");
    scratch.league("night", &[]).succeeded();
    assert_eq!(scratch.report("publish", &["--out", "public"])["nights"], 2);
    scratch.arena(&["league", "verify", "public"]).succeeded();
}

#[test]
fn publishing_repairs_its_own_files_and_harms_no_others() {
    let scratch = after_one_night();
    scratch.write("public/.git/HEAD", "ours");
    scratch.league("publish", &["--out", "public", "--with-bots"]).succeeded();
    scratch.write("public/bots/starter.wasm", "ours");
    scratch.write("public/nights/.ipynb_checkpoints/notes", "ours");
    scratch.edit("public/nights/1/hands.csv", |text| text.replacen("200|200|200", "200|200|201", 1));
    scratch.league("publish", &["--out", "public"]).succeeded();
    assert!(scratch.files("public/bots").keys().eq(["starter.wasm"]));
    scratch.arena(&["league", "verify", "public"]).succeeded();
    scratch.league("publish", &["--out", "club/nights/2"]).refused("among the league's own files");

    scratch.copy("club", "backup");
    scratch.league("night", &[]).succeeded();
    scratch.league("publish", &["--out", "public"]).succeeded();
    scratch.arena(&["league", "publish", "backup", "--out", "public"]).refused("shows a night 2");
}

#[test]
fn any_edit_exits_1() {
    let scratch = after_one_night();
    scratch.league("publish", &["--out", "public"]).succeeded();
    let caught = |source: &str, finding: &str, edit: &dyn Fn()| {
        scratch.copy(source, "forged");
        edit();
        let failures =
            scratch.arena(&["league", "verify", "forged", "--json"]).exited(1).json()["failures"].to_string();
        assert!(failures.contains(finding), "{source}: expected {finding} in {failures}");
    };
    let change = |name: &str, from: &str, to: &str| {
        scratch.edit(&format!("forged/{name}"), |text| text.replacen(from, to, 1))
    };
    for source in ["club", "public"] {
        for (sql, finding) in [
            ("UPDATE nights SET secret = 'other' WHERE number = 1", "commitment"),
            ("UPDATE nights SET beacon = '16 23 42' WHERE number = 1", "seed"),
            ("UPDATE nights SET event = event || '#' WHERE number = 1", "entries_hash"),
            ("UPDATE nights SET void_reason = 'quietly' WHERE number = 1", "standings.csv"),
            ("UPDATE bots SET author = 'bob' WHERE name = 'Ann'", "entries_hash"),
            ("UPDATE versions SET house_version = '0' WHERE id = 0", "entrants"),
            ("UPDATE entries SET rank = rank + 1", "\"entries\""),
            ("UPDATE scores SET version = (version + 1) % 3 WHERE game = 7", "in game 7"),
            ("DELETE FROM scores WHERE game = 20", "in game 20"),
            ("UPDATE nights SET beacon = '4  8 15' WHERE number = 1", "are inconsistent"),
            ("UPDATE nights SET beacon = '1' WHERE number = 2", "are inconsistent"),
            ("UPDATE bots SET status = 'disqualified' WHERE name = 'Ann'", "are inconsistent"),
            ("DELETE FROM nights WHERE number = 2", "are inconsistent"),
        ] {
            caught(source, finding, &|| scratch.database("forged").execute_batch(sql).unwrap());
        }
        caught(source, "hands.csv", &|| change("nights/1/hands.csv", "200|200|200", "200|200|201"));
        caught(source, "\"event\"", &|| change("nights/1/run.json", "\"fuel\": 2", "\"fuel\": 1"));
        caught(source, "night 1", &|| change("nights/1/run.json", "\"compiled\"", "\"human\""));
        caught(source, "standings.csv", &|| change("standings.csv", "\n1,", "\n2,"));
        caught(source, "no such folder", &|| fs::remove_dir_all(scratch.path("forged/nights/1")).unwrap());
        caught(source, "nights/2", &|| scratch.copy("club/nights/1", "forged/nights/2"));
    }
    let module = format!("bots/{}.wasm", sha256(caller("ann 1")));
    caught("club", "committed to", &|| scratch.write("forged/secrets/2.txt", "other"));
    caught("club", "that was submitted", &|| scratch.write(&format!("forged/{module}"), caller("other")));
    caught("club", "\"bots\"", &|| {
        fs::remove_file(scratch.path(&format!("forged/nights/1/{module}"))).unwrap()
    });
}
