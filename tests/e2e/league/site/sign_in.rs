//! The cookie of a signed-in author, a private league, and the organiser's own text.

use super::wait_until;
use crate::league::{SHORT_NIGHTS, caller};
use crate::support::Scratch;

#[test]
fn a_cookie_reads_an_authors_pages_and_changes_nothing_for_another_site() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["call"]);
    scratch.submit("anns-own-words", "ace", "Ann").succeeded();
    scratch.league("night", &[]).succeeded();
    let [ann, bo] = ["Ann", "Bo"].map(|author| scratch.invite(author));
    let site = scratch.serve(&[]);
    site.ask("session", Some("arena_wrong"), Some(b"")).is(401, "not known");
    let reply = site.ask_with(
        "session",
        &[("Authorization", &format!("Bearer {ann}")), ("Origin", "https://poker.example.org")],
        Some(b""),
    );
    let (cookie, attributes) = reply.headers["set-cookie"].to_str().unwrap().split_once(';').unwrap();
    assert!(attributes.ends_with("HttpOnly; SameSite=Lax; Secure"), "{attributes}");
    let signed_in = |path: &str| site.ask_with(path, &[("Cookie", &format!("other=1; {cookie}"))], None);

    signed_in("enter.html").is(200, "Nights of ace");
    for page in ["nights/1/logs/2.html", "nights/1/hands/g1t1h1.html"] {
        signed_in(page).is(200, "build anns-own-words");
        assert!(
            [None, Some(&*bo)]
                .iter()
                .all(|&token| !site.ask(page, token, None).text.contains("anns-own-words"))
        );
    }
    assert_eq!(signed_in("api/v1/nights/1/bots/2/hands").text, scratch.read("club/nights/1/hands.csv"));
    site.ask_with("api/v1/submissions", &[("Cookie", cookie)], Some(&caller("2")))
        .is(401, "needs your token");
    site.ask_with(
        "api/v1/submissions",
        &[("Cookie", cookie), ("X-Requested-With", "arena")],
        Some(&caller("2")),
    )
    .is(200, "version 2");
    wait_until(|| signed_in("").text.contains("version 1; version 2 is not rated yet"));
    scratch.league("revoke", &["--author", "Ann"]).succeeded();
    signed_in("nights/1/logs/2.html").is(401, "Sign in");
}

#[test]
fn a_private_league_shows_nothing_without_a_token_that_works() {
    let scratch = Scratch::with_league(&format!("name = 'Hidden'\n{SHORT_NIGHTS}"), &["textbook", "call"]);
    scratch.league("night", &[]).succeeded();
    let token = scratch.invite("Ann");
    let site = scratch.serve(&["--private"]);
    let pages = [
        "",
        "enter.html",
        "event.toml",
        "league.toml",
        "bots/1.html",
        "nights/1/",
        "nights/1/watch/1-1.js",
        "nights/1/hands/g1t1h1.html",
    ];
    let routes = ["league", "status", "standings", "nights/1", "nights/1/hands/g1t1h1"]
        .map(|route| format!("api/v1/{route}"));
    for path in pages.into_iter().chain(routes.iter().map(String::as_str)) {
        assert_eq!(site.ask(path, Some(&token), None).status, 200, "{path}");
        for wrong in [None, Some("arena_wrong")] {
            let text = site.ask(path, wrong, None).is(401, "token").text;
            assert!(!text.contains("Hidden") && !text.contains("textbook"), "{text}");
        }
    }
    site.get("nights/9/").is(401, "Sign in");
    assert!(!site.get("%2e%2e/x").is(400, "may not contain").text.contains("Hidden"));
    site.get("assets/site.css").is(200, "--accent");
    scratch.arena(&["serve", "club/nights/1", "--private"]).refused("has no tokens");
}

#[test]
fn the_home_page_has_the_organisers_text_and_no_script_of_theirs() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    let site = scratch.serve(&[]);
    scratch.write("club/about.md", "# Prizes\n\n<script>alert(1)</script>\n\n[Rules](javascript:alert(1))");
    wait_until(|| site.get("").text.contains("<h2>Prizes</h2>"));
    let page = site.get("").text;
    assert!(page.contains("&lt;script&gt;alert") && !page.contains("javascript:"));
    scratch.league("publish", &["--out", "public"]).succeeded();
    assert_eq!(scratch.read("public/about.md"), scratch.read("club/about.md"));
    scratch.write("club/about.md", "x".repeat(300_000));
    scratch.arena(&["report", "club", "--out", "site"]).refused("about.md: is too large");
}

#[test]
fn the_rules_that_authors_download_can_be_run() {
    let with_entrants = format!("entrants = [{{ bot = 'gone.wasm' }}]\n{SHORT_NIGHTS}");
    for rules in [&format!("{SHORT_NIGHTS}[limits]\nfuel = 50_000_000"), &with_entrants] {
        let scratch = Scratch::with_league(rules, &[]);
        let download = scratch.serve(&[]).get("league.toml");
        assert_eq!(download.headers["content-disposition"], "attachment; filename=\"league.toml\"");
        scratch.write("league.toml", download.text);
        scratch.arena(&["run", "league.toml", "--games", "1"]).succeeded();
    }
}
