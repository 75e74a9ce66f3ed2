//! Folders of bots as Moodle and Canvas name them.

use super::{SHORT_NIGHTS, caller, column};
use crate::support::Scratch;

const CANVAS_ROSTER: &str = "Student,ID,SIS Login ID,Section\n    Points Possible,,,\n\
    \"Berg, Ann\",31,ab,A\n\"Li, Bo\",32,bl,A\n\"Li, Bo 2\",33,bl2,A\n";

/// Each `.wasm` file gets a module of its own.
fn write_files(scratch: &Scratch, folder: &str, files: &[&str]) {
    for file in files {
        let path = format!("{folder}/{file}");
        scratch.write(&path, if file.ends_with(".wasm") { caller(&path) } else { b"text".to_vec() });
    }
}

fn write_downloads(scratch: &Scratch, folder: &str, files: &[&str]) {
    write_files(scratch, folder, files);
    scratch.league("submit", &[folder]).succeeded();
}

/// Each bot as `name/author/number of versions`, sorted.
fn bots(scratch: &Scratch) -> Vec<String> {
    let list = scratch.report("list", &[]);
    let line = |bot: &serde_json::Value| {
        let versions = bot["versions"].as_array().unwrap().len();
        format!("{}/{}/{versions}", bot["name"].as_str().unwrap(), bot["author"].as_str().unwrap())
    };
    let mut lines: Vec<String> = list["bots"].as_array().unwrap().iter().map(line).collect();
    lines.sort();
    lines
}

#[test]
fn moodle_gives_one_author_for_each_student_week_after_week() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    scratch.submit("1", "piranha", "O'Neil, Ann").succeeded();
    let first = [
        "Ann ONeil_501_assignsubmission_file_/bot.wasm",
        "Ann ONeil_501_assignsubmission_onlinetext_/onlinetext.html",
        "Bo Li_502_assignsubmission_file/mine.wasm",
    ];
    write_downloads(&scratch, "week1", &first);
    let second = ["Bo Li_611_assignsubmission_file_a.txt", "Bo Li_611_assignsubmission_file_bot.wasm"];
    write_downloads(&scratch, "week2", &second);
    assert_eq!(bots(&scratch), ["Bo Li/Bo Li/2", "piranha/O'Neil, Ann/2"]);

    let namesakes =
        ["Bo Li_701_assignsubmission_file_/bot.wasm", "Bo Li_702_assignsubmission_file_/bot.wasm"];
    write_files(&scratch, "week3", &namesakes);
    scratch.league("submit", &["week3"]).refused("could both be the author \"Bo Li\"");
    write_files(&scratch, "blind", &["Participant_801_assignsubmission_file_/bot.wasm"]);
    scratch.league("submit", &["blind"]).refused("anonymous assignment");
}

#[test]
fn canvas_submissions_go_to_the_authors_of_its_roster() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    scratch.write("class.csv", CANVAS_ROSTER);
    scratch.league("invite", &["--roster", "class.csv"]).succeeded();
    write_downloads(
        &scratch,
        "week1",
        &["bergann_31_900_bot.wasm", "bergann_31_899_bot.py", "libo_33_901_bot.wasm"],
    );
    write_downloads(&scratch, "week2", &["bergann_LATE_31_950_my_bot-1.wasm", "libo_32_951_bot.wasm"]);
    assert_eq!(bots(&scratch), ["Berg, Ann/Berg, Ann/2", "Li, Bo 2/Li, Bo 2/1", "Li, Bo/Li, Bo/1"]);

    write_files(&scratch, "week3", &["bergann_31_970_bot.js", "libo_32_971_bot.wasm"]);
    let report = &scratch.league("submit", &["week3", "--json"]).exited(1).json()["submissions"];
    assert_eq!(
        [column(report, "name"), column(report, "entered")],
        [["Berg, Ann", "Li, Bo"], ["false", "true"]]
    );
    write_files(&scratch, "week3", &["libo_32_972_old.wasm"]);
    scratch.league("submit", &["week3"]).refused("two submissions by one author");
}

#[test]
fn a_roster_that_comes_after_the_submissions_opens_the_same_bots() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    write_downloads(&scratch, "week1", &["bergann_31_900_bot.wasm", "libo_32_901_bot.wasm"]);
    write_downloads(&scratch, "week2", &["libo_33_951_bot.wasm"]);
    assert_eq!(bots(&scratch), ["bergann/bergann/1", "libo 33/libo 33/1", "libo/libo/1"]);
    scratch.write("class.csv", CANVAS_ROSTER);
    let invited = scratch.league("invite", &["--roster", "class.csv", "--json"]).succeeded();
    assert_eq!(column(&invited.json()["invites"], "author"), ["bergann", "libo", "libo 33"]);
    assert!(invited.stderr.contains("\"Berg, Ann\" is the author \"bergann\""), "{}", invited.stderr);
    assert_eq!(scratch.report("revoke", &["--author", "Ann Berg"])["author"], "bergann");
}

#[test]
fn names_that_only_look_like_downloads_and_those_of_older_leagues_are_kept() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    write_downloads(&scratch, "dated", &["ann_2026_10_a.wasm", "bo_2026_10_a.wasm"]);
    scratch.submit("1", "libo_32_901_bot", "libo_32_901_bot").succeeded();
    write_downloads(&scratch, "week2", &["libo_32_951_bot.wasm"]);
    let expected =
        ["ann_2026_10_a/ann_2026_10_a/1", "bo_2026_10_a/bo_2026_10_a/1", "libo_32_901_bot/libo_32_901_bot/2"];
    assert_eq!(bots(&scratch), expected);
}
