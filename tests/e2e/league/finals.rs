//! The final, and the end of a season.

use serde_json::json;

use super::{EXACT_NIGHTS, column};
use crate::support::Scratch;

/// `jam` leads the table, and then swaps its play with `nit`, which will win a final.
fn before_the_final() -> Scratch {
    let entrants = [["all-in", "jam", "Ann"], ["fold", "nit", "Bo"]];
    let scratch = Scratch::with_contest(EXACT_NIGHTS, &["fold"], &entrants);
    scratch.league("night", &[]).succeeded();
    for [bot, name, author] in [["fold", "jam", "Ann"], ["all-in", "nit", "Bo"], ["all-in", "late", "Cy"]] {
        scratch.league("submit", &[bot, "--name", name, "--author", author]).succeeded();
    }
    scratch
}

#[test]
fn a_held_final_shows_nothing_anywhere_until_it_is_revealed() {
    let scratch = before_the_final();
    let (season, grades) = (scratch.report("standings", &[]), scratch.report("grades", &[]));
    let token = scratch.invite("Bo");
    scratch.league("reveal", &[]).refused("no final is held");
    // The second time is a command that was repeated, and must not reveal it.
    for flags in [&["--top", "8", "--hold"][..], &[]] {
        let night = scratch.report("night", flags);
        assert!(
            night["night"] == 2 && night["is_waiting_for_reveal"] == true && night.get("standings").is_none(),
            "{night}"
        );
    }
    assert_eq!(scratch.report("standings", &[]), season);
    for command in ["standings", "collusion"] {
        scratch.league(command, &["--night", "2"]).refused("night 2 is a final that has not been revealed");
    }
    scratch.league("finish", &[]).refused("arena league reveal");
    scratch.league("verify", &[]).succeeded();
    scratch.arena(&["report", "club", "--out", "site", "--game", "2/1"]).refused("not been revealed");
    scratch.arena(&["report", "club", "--out", "site"]).succeeded();
    scratch.arena(&["report", "club/nights/2", "--out", "final"]).refused("has not been revealed");
    let screen = scratch.serve_folder("club/nights/2", &[]);
    screen.get("").is(403, "has not been revealed");
    screen.get("watch/1-1.js").is(200, "addBatch");
    scratch.league("publish", &["--out", "public", "--with-bots"]).succeeded();
    assert!(!scratch.path("public/nights/2").exists() && scratch.files("site/nights/2").len() == 1);
    let sql = "SELECT (SELECT count(rank) FROM entries WHERE night = 2) + (SELECT count(*) FROM scores WHERE night = 2) \
        + (SELECT count(*) FROM costs WHERE night = 2) + (SELECT count(secret) FROM nights WHERE number = 2)";
    assert_eq!(scratch.database("public").query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap(), 0);

    let site = scratch.serve(&[]);
    let night = site.get("api/v1/nights/2").json();
    assert!(night["standings"] == json!([]) && night["progress"].is_null() && night["seed"].is_null());
    let pages = [
        "hands/g1t1h1.html",
        "hands/index.html",
        "games/1.html",
        "bots/1.html",
        "watch/1.html",
        "watch/1-1.js",
        "logs/2.html",
    ];
    let routes = ["hands/g1t1h1", "bots/3/log", "bots/3/faults", "bots/3/hands"];
    for path in pages
        .map(|page| format!("nights/2/{page}"))
        .into_iter()
        .chain(routes.map(|route| format!("api/v1/nights/2/{route}")))
    {
        site.ask(&path, Some(&token), None).is(403, "not been revealed");
    }
    for page in ["", "enter.html", "nights/2/"] {
        let page = site.ask(page, Some(&token), None).is(200, "its result is still secret");
        assert!(!page.text.contains("Champion"));
    }

    assert_eq!(column(&scratch.report("reveal", &[])["standings"], "player"), ["nit", "jam"]);
    screen.get("").is(200, "nit is clearly ahead");
    scratch.league("night", &["--top", "8", "--hold"]).refused("night 2 was the final");
    let after = scratch.report("standings", &[]);
    assert!(after["champions"] == json!(["nit"]) && after["standings"] == season["standings"], "{after}");
    assert_eq!(scratch.report("grades", &[]), grades);
    scratch.league("verify", &[]).succeeded();
    scratch.league("disqualify", &["nit", "--reason", "copied"]).succeeded();
    assert_eq!(scratch.report("standings", &[])["champions"], json!(["jam"]));
}

#[test]
fn a_final_can_wait_for_a_beacon_and_takes_only_the_best() {
    let scratch = before_the_final();
    scratch.league("night", &[]).succeeded();
    let table = column(&scratch.report("standings", &[])["standings"], "player");
    scratch.league("close", &["--top", "2"]).succeeded();
    scratch.league("night", &["--top", "3", "--beacon", "4"]).refused("has closed as a final of the top 2");
    let mut field = column(&scratch.report("night", &["--beacon", "4"])["standings"], "player");
    field.sort_by_key(|name| table.iter().position(|ranked| ranked == name));
    assert_eq!(field, table[..2]);
    Scratch::with_contest(EXACT_NIGHTS, &["fold", "call"], &[])
        .league("night", &["--top", "2"])
        .refused("a final needs at least 2");
}

#[test]
fn a_finished_season_takes_nothing_more_until_that_is_undone() {
    let scratch = before_the_final();
    assert_eq!(scratch.report("finish", &[])["champions"], json!(["jam"]));
    scratch.submit("1", "new", "Di").refused("the season is over");
    scratch.league("night", &[]).refused("the season is over");
    scratch.league("schedule", &["--zone", "UTC", "2999-01-01 20:00"]).refused("the season is over");
    scratch.league("verify", &[]).succeeded();
    assert_eq!(scratch.report("finish", &["--undo"])["champions"], json!([]));
    scratch.league("night", &[]).succeeded();
}
