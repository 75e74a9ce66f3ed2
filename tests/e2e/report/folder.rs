//! Which runs a report takes, and what it does to the folder that it is given.

use crate::support::{LIVELY_CASH, Scratch};

#[test]
fn a_report_replaces_only_an_earlier_reports_pages() {
    let scratch = Scratch::new();
    scratch.run("run", LIVELY_CASH, &[]);
    scratch.write("site/index.html", "mine");
    scratch.site(&[]).refused("site: contains something other than a report");
    scratch.arena(&["report", "run", "--out", "run"]).refused("contains something other than a report");
    assert_eq!(scratch.files("site").into_values().collect::<Vec<_>>(), [b"mine"]);

    std::fs::rename(scratch.path("site/index.html"), scratch.path("site/.nojekyll")).unwrap();
    scratch.site(&["--hand", "g24t1h20"]).succeeded();
    assert!(scratch.path("site/hands/g24t1h20.html").exists());
    scratch.write("site/hands/notes.html", "mine");
    scratch.site(&[]).succeeded();
    scratch.arena(&["report", "run", "--out", "fresh"]).succeeded();
    assert_eq!(scratch.differences("site", "fresh"), [".nojekyll", "hands/notes.html"]);
}

#[test]
fn a_full_disk_leaves_an_earlier_report_whole() {
    let scratch = Scratch::new();
    scratch.run("run", LIVELY_CASH, &[]);
    scratch.site(&[]).succeeded();
    scratch.edit("site/index.html", |page| page + "<!-- from an older arena -->");
    let before = scratch.files("site");
    scratch.shell("ulimit -f 1; $ARENA report run --out site").exited(3);
    assert!(scratch.files("site") == before);
}

#[test]
fn what_is_not_there_is_refused_before_anything_is_written() {
    let scratch = Scratch::new();
    scratch.site(&[]).refused("run");
    scratch.run("run", LIVELY_CASH, &[]);
    scratch.arena(&["report", ".", "--out", "site"]).refused("name one of those in it, such as ./run");
    for (flags, cause) in [
        (["--hand", "g25t1h1"], "has no hand g25t1h1: it holds 24 games"),
        (["--hand", "g1t9h1"], "has no hand g1t9h1"),
        (["--hand", "41"], "a hand id such as g3t2h41"),
        (["--hand", "2/g1t1h1"], "has no nights"),
        (["--player", "textbok"], "did you mean `textbook`?"),
    ] {
        scratch.site(&flags).refused(cause);
    }
    scratch.edit_rows("run/hands.csv", |rows| rows[1][19] = "1|1|5000".to_owned());
    scratch.site(&[]).refused("hands.csv, line 2: g1t1h1: its cards or its result do not follow");
    assert!(!scratch.path("site").exists());
}

#[test]
fn a_log_that_a_spreadsheet_saved_gives_the_same_pages() {
    let scratch = Scratch::new();
    scratch.run("run", LIVELY_CASH, &[]);
    scratch.arena(&["report", "run", "--out", "clean"]).succeeded();
    scratch.edit("run/hands.csv", |text| {
        format!("\u{feff}{}", text.replace(',', ";").replace("false", "FALSE").replace('\n', "\r\n"))
    });
    scratch.site(&[]).succeeded();
    assert_eq!(scratch.differences("site", "clean"), [""; 0]);
}

#[test]
fn a_run_without_a_log_or_without_an_end_gets_what_it_has() {
    let scratch = Scratch::new();
    scratch.run("bare", LIVELY_CASH, &["--no-log"]);
    assert_eq!(scratch.arena(&["report", "bare", "--out", "site", "--json"]).succeeded().json()["hands"], 0);
    assert!(scratch.read("site/index.html").contains("Winnings over time"));

    scratch.run("run", LIVELY_CASH, &["--seed", "not-yet-public"]);
    scratch.edit("run/run.json", |text| text.replace("\"complete\": true", "\"complete\": false"));
    let log = scratch.read("run/hands.csv");
    for (kept, games) in [
        (log.find("g4t1h3,").unwrap() + 50, "3 games"),
        (log.find("g4t1h1,").unwrap() + 2, "3 games"),
        (400, "0 games"),
    ] {
        scratch.write("run/hands.csv", &log[..kept]);
        scratch.site(&[]).succeeded();
        let index = scratch.read("site/index.html");
        assert!(
            index.contains(games) && index.contains("It is unfinished") && !index.contains("not-yet-public"),
            "{index}"
        );
        scratch.assert_links_hold("site");
    }
}

#[test]
fn a_bot_beyond_the_best_gets_a_page_when_asked_for() {
    let scratch = Scratch::new();
    scratch.run(
        "run",
        "format = 'cash'\ngames = 40\nhands_per_game = 3\nentrants = [{ bot = 'call', copies = 260 }]",
        &[],
    );
    let last = scratch.rows("run/standings.csv").pop().unwrap()["player"].clone();
    let page = format!("site/bots/{}.html", last.strip_prefix("call-").unwrap());
    scratch.site(&[]).succeeded();
    assert!(!scratch.path(&page).exists());
    scratch.site(&["--player", &last]).succeeded();
    assert!(scratch.read(&page).contains(&format!("<h1><bdi>{last}</bdi></h1>")));
}
