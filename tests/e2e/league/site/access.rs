//! Who may fetch what.

use std::collections::BTreeSet;
use std::process::Stdio;

use super::{Running, assert_answer, wait_until};
use crate::league::{SHORT_NIGHTS, caller};
use crate::support::{Scratch, repository};

/// Each route, a path for it, and its status with no token, another author's, a revoked one and the owner's.
/// Ann owns bot 2 and challenge 1. Night 1 has been played, and night 2 is in play.
const ROUTES: [(&str, &str, [u16; 4]); 47] = [
    ("/", "", [200; 4]),
    ("/{*path}", "index.html", [200; 4]),
    ("/{*path}", "enter.html", [200; 4]),
    ("/{*path}", "assets/site.css", [200; 4]),
    ("/{*path}", "bots/2.html", [200; 4]),
    ("/{*path}", "nights/1/index.html", [200; 4]),
    ("/{*path}", "nights/1/bots/2.html", [200; 4]),
    ("/{*path}", "nights/1/games/2.html", [200; 4]),
    ("/{*path}", "nights/1/hands/g1t1h1.html", [200; 4]),
    ("/{*path}", "nights/2/index.html", [200; 4]),
    ("/{*path}", "nights/2/bots/2.html", [403; 4]),
    ("/{*path}", "nights/2/games/1.html", [403; 4]),
    ("/{*path}", "nights/2/hands/g1t1h1.html", [403; 4]),
    ("/{*path}", "nights/9/index.html", [404; 4]),
    ("/event.toml", "event.toml", [200; 4]),
    ("/league.toml", "league.toml", [200; 4]),
    ("/session", "session", [401, 204, 401, 204]),
    ("/{*path}", "nights/1/hands/index.html?bot=2", [200; 4]),
    ("/{*path}", "nights/1/watch/1-1.js", [200; 4]),
    ("/{*path}", "nights/1/logs/2.html", [401, 404, 401, 200]),
    ("/{*path}", "nights/2/hands/index.html", [403; 4]),
    ("/{*path}", "nights/2/watch/1-1.js", [403; 4]),
    ("/{*path}", "nights/2/logs/2.html", [403; 4]),
    ("/{*path}", "challenges/1/index.html", [401, 404, 401, 200]),
    ("/{*path}", "nights/2/find?id=g1t1h1", [303; 4]),
    ("/api/v1/league", "api/v1/league", [200; 4]),
    ("/api/v1/standings", "api/v1/standings", [200; 4]),
    ("/api/v1/nights/{night}", "api/v1/nights/1", [200; 4]),
    ("/api/v1/nights/{night}", "api/v1/nights/2", [200; 4]),
    ("/api/v1/nights/{night}", "api/v1/nights/3", [200; 4]),
    ("/api/v1/nights/{night}/hands/{hand}", "api/v1/nights/1/hands/g1t1h1", [200; 4]),
    ("/api/v1/nights/{night}/hands/{hand}", "api/v1/nights/2/hands/g1t1h1", [403; 4]),
    ("/api/v1/me", "api/v1/me", [401, 200, 401, 200]),
    ("/api/v1/nights/{night}/bots/{bot}/log", "api/v1/nights/1/bots/2/log", [401, 403, 401, 200]),
    ("/api/v1/nights/{night}/bots/{bot}/log", "api/v1/nights/2/bots/2/log", [401, 403, 401, 403]),
    ("/api/v1/nights/{night}/bots/{bot}/log", "api/v1/nights/1/bots/1/log", [401, 403, 401, 403]),
    ("/api/v1/nights/{night}/bots/{bot}/faults", "api/v1/nights/1/bots/2/faults", [401, 403, 401, 200]),
    ("/api/v1/nights/{night}/bots/{bot}/faults", "api/v1/nights/2/bots/2/faults", [401, 403, 401, 403]),
    ("/api/v1/nights/{night}/bots/{bot}/hands", "api/v1/nights/1/bots/2/hands", [401, 403, 401, 200]),
    ("/api/v1/nights/{night}/bots/{bot}/hands", "api/v1/nights/2/bots/2/hands", [401, 403, 401, 403]),
    ("/api/v1/status", "api/v1/status", [200; 4]),
    ("/api/v1/challenges", "api/v1/challenges", [401, 200, 401, 200]),
    ("/api/v1/challenges/{challenge}", "api/v1/challenges/1", [401, 404, 401, 200]),
    ("/api/v1/challenges/{challenge}/log", "api/v1/challenges/1/log", [401, 404, 401, 200]),
    ("/api/v1/challenges/{challenge}/faults", "api/v1/challenges/1/faults", [401, 404, 401, 200]),
    ("/api/v1/challenges/{challenge}/hands", "api/v1/challenges/1/hands", [401, 404, 401, 200]),
    ("/api/v1/submissions", "api/v1/submissions?name=ace", [401, 422, 401, 200]),
];

#[test]
fn every_route_with_no_token_anothers_a_revoked_one_and_the_owners() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["textbook"]);
    scratch.submit("anns-own-words", "ace", "Ann").succeeded();
    scratch.submit("other", "bee", "Bo").succeeded();
    scratch.league("night", &[]).succeeded();
    let [revoked, bo] = ["Ann", "Bo"].map(|author| scratch.invite(author));
    let site = scratch.serve(&["--requests-per-second", "10000"]);
    site.ask("api/v1/me", Some(&revoked), None).is(200, "\"ace\"");
    scratch.league("revoke", &["--author", "ann"]).succeeded();
    site.ask("api/v1/me", Some(&revoked), None).is(401, "revoked");
    let ann = scratch.invite("ANN");
    site.ask("api/v1/challenges?opponent=fold", Some(&ann), Some(b"")).is(202, "queued");
    wait_until(|| site.ask("api/v1/challenges/1", Some(&ann), None).json()["state"] == "done");

    scratch.edit("club/event.toml", |event| event.replace("games = 20", "games = 100000000"));
    let night = Running(
        scratch.command(&["league", "night", "club", "--jobs", "1"]).stderr(Stdio::null()).spawn().unwrap(),
    );
    wait_until(|| site.get("api/v1/nights/2").json()["progress"]["games_played"].as_u64() > Some(1));
    drop(night);
    site.get("").is(200, "of 100,000,000 games");

    let seed = scratch.json("club/nights/2/run.json")["seed"].as_str().unwrap().to_owned();
    let deal_seed =
        scratch.read("club/nights/2/hands.csv").lines().nth(1).unwrap().split(',').nth(4).unwrap().to_owned();
    let hash = scratch.json("club/secrets/invites.json")["invites"][0]["sha256"].as_str().unwrap().to_owned();
    let folder = scratch.path("club").to_string_lossy().into_owned();
    let secrets = [
        scratch.read("club/secrets/2.txt"),
        scratch.read("club/secrets/3.txt"),
        seed,
        deal_seed,
        scratch.json("club/challenges/1/run.json")["seed"].as_str().unwrap().to_owned(),
        hash,
        folder,
    ];
    let (module, tokens) = (caller("anns-own-words"), [None, Some(&*bo), Some(&*revoked), Some(&*ann)]);
    for (route, path, statuses) in ROUTES {
        let is_post = route.ends_with("submissions") || route == "/session";
        // A hand's page has its log too, for the bot's author.
        let has_log = route.ends_with("log") || path.contains("/logs/") || path.ends_with("g1t1h1.html");
        for (token, status) in tokens.into_iter().zip(statuses) {
            let reply = site.ask(path, token, is_post.then_some(&module));
            assert_eq!(reply.status, status, "{path} with {token:?}: {}", reply.text);
            assert!(secrets.iter().all(|secret| !reply.text.contains(secret)), "{path}");
            assert_eq!(
                reply.text.contains("anns-own-words"),
                has_log && status == 200 && token == Some(&*ann),
                "{path}"
            );
            assert!(
                reply.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'none'"),
                "{path}"
            );
            assert!(
                status < 400 || !route.starts_with("/api") || reply.json()["error"].is_string(),
                "{path}"
            );
        }
    }

    // No file of the league is a route.
    for path in scratch.files("club").into_keys().filter(|path| path != "event.toml") {
        for token in tokens {
            site.ask(&path, token, None).is(404, "There is nothing at this address");
        }
    }
    // Giving a night up does not open its cards either.
    scratch.league("void", &["2", "--reason", "too long"]).succeeded();
    wait_until(|| site.get("nights/2/").text.contains("does not count: too long"));
    site.get("nights/2/hands/g1t1h1.html").is(403, "secret");
}

#[test]
fn the_routes_that_are_tested_are_those_that_are_served_and_documented() {
    let [source, manual] = ["arena/league/src/web/league_site.rs", "docs/reference/api.md"]
        .map(|path| std::fs::read_to_string(repository().join(path)).unwrap());
    let served: BTreeSet<&str> =
        source.split(".route(\"").skip(1).map(|rest| rest.split_once('"').unwrap().0).collect();
    assert_eq!(served, ROUTES.iter().map(|&(route, ..)| route).collect());
    for route in served.into_iter().filter(|route| route.starts_with("/api")) {
        assert!(manual.contains(&format!(" {route}`")), "{route}");
    }
}

#[test]
fn a_bad_path_or_too_many_requests_get_a_reason() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    let site = scratch.serve(&[]);
    for path in [
        "/../league.db",
        "/assets/%2e%2E/secrets/1.txt",
        "/nights/1/..%2f..%2fleague.db",
        "/api/v1/nights/../me",
    ] {
        assert_answer(site.begin(&format!("GET {path}"), "", b""), 400, "path may not contain");
    }
    assert_answer(site.begin("DELETE /api/v1/league", "", b""), 405, "does not accept DELETE");
    site.get("api/v1/nights/first").is(400, "{\"error\":");
    site.get("api/v2/league").is(404, "{\"error\":");
    site.get("nights/1/find?id=%3Cb%3E").is(400, "&#60;b&#62;");

    // What a visitor writes into the header counts for nothing. Only a proxy's own, last address does.
    for (flags, is_told_apart) in [(&[][..], false), (&["--behind-proxy"], true)] {
        let site = scratch.serve(&[&["--requests-per-second", "1"], flags].concat());
        let from = |chain: String| {
            let mut stream = site.begin("GET /api/v1/league", &format!("X-Forwarded-For: {chain}\r\n"), b"");
            std::io::read_to_string(&mut stream).unwrap()
        };
        let refusal = (0..200)
            .map(|index| from(format!("192.0.2.{index}, 198.51.100.1")))
            .find(|answer| answer.contains(" 429 "));
        assert!(
            refusal.is_some_and(
                |answer| answer.contains("retry-after: ") && answer.contains("too many requests")
            )
        );
        assert_eq!((2..9).all(|index| from(format!("198.51.100.{index}")).contains(" 200 ")), is_told_apart);
    }
}
