//! A league's report, and the same pages and figures served.

use std::fs::File;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use serde_json::json;

use super::{Running, wait_until};
use crate::league::{SHORT_NIGHTS, column};
use crate::support::{Scratch, items};

fn after_two_nights() -> Scratch {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["textbook", "call"]);
    scratch.league("night", &[]).succeeded();
    scratch.submit("anns-own-words", "ace", "Ann").succeeded();
    scratch.league("night", &[]).succeeded();
    scratch
}

#[test]
fn a_leagues_report_has_the_last_night_in_full_and_nothing_private() {
    let scratch = after_two_nights();
    let report = |flags: &[&str]| scratch.arena(&[&["report", "club", "--out", "site"], flags].concat());
    report(&[]).succeeded();
    scratch.assert_links_hold("site");
    assert!(scratch.read("site/index.html").contains("Rating over time"));
    assert!(
        scratch.read("site/nights/2/index.html").contains("Head to head")
            && !scratch.path("site/nights/1/hands").exists()
    );
    let secret = scratch.read("club/secrets/3.txt");
    let is_private = |text: &str| text.contains(&secret) || text.contains("anns-own-words");
    assert!(scratch.files("site").values().all(|file| !is_private(str::from_utf8(file).unwrap())));

    report(&["--hand", "1/g9t1h1,g8t1h1"]).succeeded();
    assert!(scratch.read("site/nights/1/hands/g9t1h1.html").contains("arena replay nights/1 g9t1h1"));
    assert!(scratch.path("site/nights/2/hands/g8t1h1.html").exists());
    report(&["--night", "3"]).refused("night 3 has not finished");

    std::fs::remove_dir_all(scratch.path("club/nights")).unwrap();
    assert!(report(&[]).succeeded().stderr.contains("the folder of night 2 is gone"));
    scratch.assert_links_hold("site");
    let site = scratch.serve(&[]);
    site.get("nights/2/").is(200, "no longer in the league");
    site.get("nights/2/hands/g1t1h1").is(404, "no longer in the league");
}

#[test]
fn the_site_gives_what_the_commands_and_the_log_give() {
    let scratch = after_two_nights();
    let site = scratch.serve(&["--requests-per-second", "10000"]);
    assert_eq!(site.get("api/v1/standings").json(), scratch.report("standings", &[]));
    assert_eq!(
        site.get("api/v1/nights/1").json()["standings"],
        scratch.report("standings", &["--night", "1"])["standings"]
    );
    assert_eq!(column(&site.get("api/v1/league").json()["bots"], "nights"), ["[1,2]", "[1,2]", "[2]"]);
    assert_eq!(site.get("event.toml").text, SHORT_NIGHTS);
    let rows = scratch.rows("club/nights/2/hands.csv");
    for row in &rows {
        let hand = site.get(&format!("api/v1/nights/2/hands/{}", row["hand_id"])).json();
        for (field, value) in hand.as_object().unwrap() {
            let listed = if value.is_array() { value.clone() } else { json!([value]) };
            let cells = listed.as_array().unwrap().iter().map(|item| item.to_string().replace('"', ""));
            assert_eq!(
                cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>(),
                items(row, field),
                "{field}"
            );
        }
    }
    for pair in rows.windows(2) {
        let page = site.get(&format!("nights/2/hands/{}.html", pair[0]["hand_id"])).is(200, "The whole game");
        assert_eq!(
            page.text.contains(&format!("{}.html\">Next hand", pair[1]["hand_id"])),
            pair[0]["game"] == pair[1]["game"]
        );
    }
    site.get("nights/2/hands/g21t1h1.html").is(404, "Night 2 has no hand g21t1h1");
    assert_eq!(site.get("nights/2").headers["location"], "../nights/2/index.html");
}

#[test]
fn the_site_follows_the_league_and_outlasts_a_broken_event_file() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    let site = scratch.serve(&[]);
    site.get("").is(200, "No night counts yet");
    // In one step, since the empty file of a write in progress is a sound event.
    scratch.shell("echo -n 'games = ' >broken && mv broken club/event.toml").succeeded();
    scratch.arena(&["serve", "club", "--port", "0"]).refused("event.toml, line 1");
    site.get("event.toml").is(200, SHORT_NIGHTS);
    site.ask("api/v1/me", Some(&scratch.invite("Ann")), None).is(200, "Ann");
    scratch.write("club/event.toml", format!("name = 'Mended'\n{SHORT_NIGHTS}"));
    wait_until(|| site.get("").text.contains("<h1><bdi>Mended</bdi></h1>"));
    scratch.league("submit", &["rock"]).succeeded();
    wait_until(|| site.get("").text.contains(">rock</a>"));
    scratch
        .arena(&["serve", "club", "--port", &site.port.to_string()])
        .refused("choose another --host or --port");
}

#[test]
fn a_night_that_has_stopped_says_so_until_it_is_resumed() {
    let endless = SHORT_NIGHTS.replace("games = 20", "games = 100000000");
    let scratch = Scratch::with_league(&endless, &["textbook", "call"]);
    let site = scratch.serve(&["--requests-per-second", "10000"]);
    let progress = || site.get("api/v1/nights/1").json()["progress"].clone();
    let play_some_games = || {
        let before = progress()["games_played"].as_u64().unwrap_or(0);
        let mut night = scratch.command(&["league", "night", "club", "--jobs", "1"]);
        let _night = Running(night.stderr(Stdio::null()).spawn().unwrap());
        wait_until(|| progress()["games_played"].as_u64() > Some(before));
    };
    let is_stalled = || {
        let has_notice = site.get("").text.contains("<p class=\"stalled\">");
        assert_eq!(progress()["is_stalled"], has_notice);
        has_notice
    };

    play_some_games();
    for (minutes, expected) in [(4, false), (6, true)] {
        let journal = File::options().append(true).open(scratch.path("club/nights/1/journal.bin")).unwrap();
        journal.set_modified(SystemTime::now() - Duration::from_secs(60 * minutes)).unwrap();
        assert_eq!(is_stalled(), expected);
    }
    play_some_games();
    assert!(!is_stalled());
}
