//! Deadlines, and the server that keeps them.

use serde_json::json;

use super::wait_until;
use crate::guests::CALLER;
use crate::league::{SHORT_NIGHTS, caller, column};
use crate::support::Scratch;

impl Scratch {
    /// Two weekly deadlines, far in the future.
    fn with_schedule(baselines: &[&str], flags: &[&str]) -> Self {
        let scratch = Self::with_league(SHORT_NIGHTS, baselines);
        scratch
            .league(
                "schedule",
                &[&["--zone", "Europe/Oslo", "2999-01-04 20:00", "--weeks", "2"], flags].concat(),
            )
            .succeeded();
        scratch
    }

    /// As if the first `count` deadlines had passed since everything that is entered now.
    fn pass_deadlines(&self, count: u32) {
        let sql = format!(
            "UPDATE versions SET submitted_at = '2000-01-01T00:00:00Z'; \
             UPDATE deadlines SET closes_at = '2001' || substr(closes_at, 5) \
             WHERE closes_at IN (SELECT closes_at FROM deadlines WHERE night IS NULL ORDER BY 1 LIMIT {count})"
        );
        self.database("club").execute_batch(&format!("BEGIN IMMEDIATE; {sql}; COMMIT")).unwrap();
    }
}

#[test]
fn a_schedule_is_shown_in_its_zone_and_a_bad_one_changes_nothing() {
    let scratch = Scratch::with_schedule(&[], &[]);
    let schedule = scratch.report("schedule", &[]);
    assert_eq!(
        schedule["deadlines"][1],
        json!({ "night": 2, "closes_at": "2999-01-11T19:00:00Z", "local_time": "Fri 11 Jan 2999, 20:00 CET", "top": null })
    );
    scratch
        .league("schedule", &["--zone", "Oslo", "2999-02-01 20:00"])
        .refused("\"Oslo\" is not a time zone");
    scratch
        .league("schedule", &["--zone", "UTC", "--beacon", "2999-02-01 20:00", "Friday"])
        .refused("\"Friday\" is not a date");
    assert_eq!(scratch.report("schedule", &[]), schedule);
    scratch.serve(&[]).get("").is(200, "Fri 4 Jan 2999, 20:00 CET</time>");
    assert_eq!(scratch.report("schedule", &["--clear"])["deadlines"], json!([]));
}

#[test]
fn after_downtime_each_missed_night_is_played_with_what_had_arrived_by_its_deadline() {
    let scratch = Scratch::with_schedule(&["textbook", "call"], &[]);
    scratch.submit("1", "ace", "Ann").succeeded();
    scratch.submit("1", "back", "Cy").succeeded();
    scratch.league("withdraw", &["back"]).succeeded();
    scratch.pass_deadlines(2);
    for (name, author) in [("ace", "Ann"), ("late", "Bo"), ("back", "Cy")] {
        assert!(scratch.submit("2", name, author).succeeded().stdout.contains("is entered for night 3"));
    }
    scratch.league("finish", &[]).refused("its night has not been played");
    scratch.league("schedule", &["2999-06-01 20:00"]).succeeded();
    let _site = scratch.serve(&[]);
    wait_until(|| scratch.states() == ["played", "played", "open"]);
    for night in ["1", "2"] {
        assert_eq!(
            column(&scratch.report("standings", &["--night", night])["standings"], "version"),
            ["1"; 3]
        );
    }
    assert_eq!(column(&scratch.report("schedule", &[])["deadlines"], "night"), ["3"]);
    scratch.league("verify", &[]).succeeded();
}

#[test]
fn with_beacons_a_night_closes_on_time_and_waits() {
    let scratch = Scratch::with_schedule(&["textbook", "call"], &["--beacon"]);
    scratch.league("night", &[]).refused("the schedule uses beacons");
    let site = scratch.serve(&[]);
    scratch.pass_deadlines(1);
    wait_until(|| site.get("").text.contains("waiting for its beacon"));
    drop(site);
    assert_eq!(scratch.states(), ["closed", "open"]);
    let _site = scratch.serve(&[]);
    assert_eq!(scratch.report("night", &["--beacon", "4 8"])["beacon"], "4 8");
    assert_eq!(column(&scratch.report("schedule", &[])["deadlines"], "night"), ["2"]);
}

#[test]
fn a_deadline_with_too_few_bots_has_no_night() {
    let scratch = Scratch::with_schedule(&["call"], &[]);
    scratch.pass_deadlines(1);
    scratch.league("submit", &["textbook"]).succeeded();
    let _site = scratch.serve(&[]);
    wait_until(|| {
        column(&scratch.report("schedule", &[])["deadlines"], "closes_at") == ["2999-01-11T19:00:00Z"]
    });
    assert!(scratch.read("serve.log").contains("fewer than 2 bots"));
    assert_eq!(scratch.states(), ["open"]);
}

#[test]
fn a_scheduled_night_outlasts_a_killed_server_and_challenges_wait_for_it() {
    let scratch = Scratch::with_schedule(&["textbook"], &[]);
    scratch.league("submit", &["call", "--name", "ace", "--author", "Ann"]).succeeded();
    scratch.edit("club/event.toml", |text| text.replace("games = 20", "games = 100000000"));
    let token = scratch.invite("Ann");
    scratch.pass_deadlines(1);
    let mut played = 0;
    for restarts in 0..2 {
        let site = scratch.serve(&["--requests-per-second", "10000"]);
        let games = || site.get("api/v1/status").json()["progress"]["games_played"].as_u64().unwrap_or(0);
        wait_until(|| games() > played);
        if restarts == 0 {
            site.ask("api/v1/challenges?opponent=fold", Some(&token), Some(b"")).is(202, "queued");
        }
        // Several times as long as the challenge would take.
        played = games();
        wait_until(|| games() > played + 5_000);
        played = games();
        site.ask("api/v1/challenges/1", Some(&token), None).is(200, "queued");
    }
    scratch.league("void", &["1", "--reason", "endless"]).succeeded();
    let site = scratch.serve(&[]);
    wait_until(|| site.ask("api/v1/challenges/1", Some(&token), None).json()["state"] == "done");
}

#[test]
fn a_scheduled_final_takes_the_versions_of_its_deadline_and_is_held() {
    let scratch = Scratch::with_schedule(&["textbook"], &["--top", "2"]);
    for (name, author) in [("ace", "Ann"), ("bee", "Bo")] {
        scratch.submit(name, name, author).succeeded();
    }
    scratch.pass_deadlines(2);
    scratch.submit("late", "ace", "Ann").succeeded();
    let site = scratch.serve(&[]);
    wait_until(|| site.get("").text.contains("its result is still secret"));
    wait_until(|| scratch.league("reveal", &[]).status == Some(0));
    let night = scratch.report("standings", &["--night", "2"]);
    assert!(night["top"] == 2 && column(&night["standings"], "version") == ["1", "1"], "{night}");
}

#[test]
fn an_upload_that_arrived_in_time_outlasts_its_connection_and_a_killed_server() {
    let scratch = Scratch::with_schedule(&["call"], &[]);
    let [ann, bo] = ["Ann", "Bo"].map(|author| scratch.invite(author));
    let site = scratch.serve(&[]);
    let is_kept = || {
        scratch
            .path("club/secrets")
            .read_dir()
            .unwrap()
            .any(|entry| entry.unwrap().path().join("upload.json").exists())
    };
    let begin = |token: &str, module: &[u8]| {
        let headers = format!("Authorization: Bearer {token}\r\nContent-Length: {}\r\n", module.len());
        site.begin("POST /api/v1/submissions", &headers, module)
    };
    // While this is open, an upload can arrive but cannot be entered.
    let database = scratch.database("club");
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    let connection = begin(&ann, &caller("1"));
    wait_until(is_kept);
    drop(connection);
    database.execute_batch("COMMIT").unwrap();
    wait_until(|| column(&scratch.report("list", &[])["bots"], "name") == ["call", "Ann"] && !is_kept());

    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    let _connection = begin(&bo, &CALLER.module());
    wait_until(is_kept);
    drop(site);
    // The deadline is the second after the upload, and it passes while the server is down.
    let sql = "UPDATE deadlines SET closes_at = strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '+1 second') \
        WHERE closes_at < '2999-01-05'; COMMIT";
    database.execute_batch(sql).unwrap();
    let has_passed = "SELECT min(closes_at) < strftime('%Y-%m-%dT%H:%M:%SZ', 'now') FROM deadlines";
    wait_until(|| database.query_row(has_passed, [], |row| row.get(0)).unwrap());
    let _site = scratch.serve(&[]);
    wait_until(|| scratch.states() == ["played", "open"]);
    assert!(
        column(&scratch.report("standings", &["--night", "1"])["standings"], "player")
            .contains(&"Bo".to_owned())
    );
    assert!(!is_kept());
}
