//! Challenges: their verdicts, their limits, and who sees what.

use serde_json::{Value, json};

use super::{Reply, Served, wait_until};
use crate::league::{SHORT_NIGHTS, column};
use crate::support::{Scratch, items};

impl Served {
    fn challenge(&self, token: &str, query: &str) -> Reply {
        self.ask(&format!("api/v1/challenges?{query}"), Some(token), Some(b""))
    }

    fn result(&self, token: &str, id: u32) -> Value {
        let challenge = || self.ask(&format!("api/v1/challenges/{id}"), Some(token), None).json();
        wait_until(|| challenge()["state"] == "done");
        challenge()
    }
}

#[test]
fn both_authors_get_the_verdict_their_own_log_and_only_the_cards_that_they_saw() {
    let scratch = Scratch::with_contest(SHORT_NIGHTS, &[], &[["textbook", "book", "Bo"]]);
    scratch.submit("anns-own-words", "ace", "Ann").succeeded();
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|author| scratch.invite(author));
    let site = scratch.serve(&["--requests-per-second", "10000"]);
    site.challenge(&ann, "opponent=BOOK").is(202, "queued");
    let [hers, his] = [&ann, &bo].map(|token| site.result(token, 1));
    assert!(hers["result"] == his["result"] && hers["you"] == 0 && his["you"] == 1);
    assert!(hers["result"]["verdict"] == "b_better" && hers["result"]["hands"] == 10_000, "{hers}");
    let run = scratch.json("club/challenges/1/run.json");
    assert_eq!(run["schedule"], "plain");

    let logged = scratch.rows("club/challenges/1/hands.csv");
    let unshown = logged.iter().find(|row| row["shown"].is_empty()).unwrap();
    let hand_page = format!("challenges/1/hands/{}.html", unshown["hand_id"]);
    let routes = ["", "/log", "/faults", "/hands"].map(|route| format!("api/v1/challenges/1{route}"));
    let pages = [
        "index.html",
        "hands/index.html",
        "logs/1.html",
        "logs/2.html",
        "watch/1-1.js",
        "games/1.html",
        "bots/1.html",
    ];
    let paths =
        routes.into_iter().chain(pages.map(|page| format!("challenges/1/{page}"))).chain([hand_page.clone()]);
    for path in paths {
        site.get(&path).is(401, "token");
        site.ask(&path, Some(&cy), None).is(404, "ou have no challenge 1");
        let text = site.ask(&path, Some(&bo), None).text;
        let secrets = [
            "anns-own-words",
            run["seed"].as_str().unwrap(),
            &unshown["deal_seed"],
            run["entrants"][0]["sha256"].as_str().unwrap(),
        ];
        assert!(secrets.iter().all(|secret| !text.contains(secret)), "{path}");
    }
    site.ask("api/v1/challenges/1/log", Some(&ann), None).is(200, "g1t1h1 build anns-own-words");
    site.ask("challenges/1/hands/g1t1h1.html", Some(&ann), None).is(200, "build anns-own-words");
    let page = site.ask(&hand_page, Some(&bo), None).is(200, "Log of book").text;
    assert!(page.matches("card down").count() == 2 && !page.contains('%'), "{page}");

    scratch.write("seen.csv", site.ask("api/v1/challenges/1/hands", Some(&bo), None).text);
    let seen = scratch.rows("seen.csv");
    assert_eq!(seen.len(), logged.len());
    for (seen, mut logged) in seen.into_iter().zip(logged) {
        let is_seen = |player: usize| {
            items(&logged, "players")[player] == "book" || logged["shown"].contains(&(player + 1).to_string())
        };
        let holes = items(&logged, "hole_cards").into_iter().enumerate();
        let holes =
            Vec::from_iter(holes.map(|(player, hole)| if is_seen(player) { hole } else { "????" })).join("|");
        logged.insert("hole_cards".to_owned(), holes);
        logged.remove("deal_seed");
        assert_eq!(seen, logged);
    }
    assert_eq!(site.ask("api/v1/challenges", Some(&cy), None).json()["challenges"], json!([]));
    assert_eq!(scratch.report("standings", &[])["nights"], 0);
    scratch.league("publish", &["--out", "public"]).succeeded();
    assert!(!scratch.path("public/challenges").exists());
}

#[test]
fn the_queue_has_a_quota_survives_a_restart_and_keeps_only_the_newest_hands() {
    let scratch = Scratch::with_contest(SHORT_NIGHTS, &[], &[["all-in", "jam", "Ann"]]);
    let [ann, bo] = ["Ann", "Bo"].map(|author| scratch.invite(author));
    let flags = ["--challenges-per-day", "3", "--challenges-mb", "2", "--requests-per-second", "10000"];
    // As another server would, so that nothing is played yet.
    scratch.write("club/challenges/playing.lock", "");
    let lock = std::fs::File::open(scratch.path("club/challenges/playing.lock")).unwrap();
    lock.lock().unwrap();
    let site = scratch.serve(&flags);
    site.challenge(&bo, "opponent=jam").is(422, "you have no bot entered");
    site.challenge(&bo, "opponent=fold&bot=jam").is(422, "you have no bot");
    site.challenge(&ann, "opponent=jam").is(422, "cannot challenge itself");
    site.challenge(&ann, "opponent=../fodl.wasm").is(422, "is entered");
    site.challenge(&ann, "").is(400, "opponent");
    for _ in 0..2 {
        site.challenge(&ann, "opponent=fold").is(202, "queued");
    }
    site.challenge(&ann, "opponent=fold").is(429, "still waiting");
    site.ask("api/v1/challenges/1/hands", Some(&ann), None).is(403, "has not finished");
    drop((site, lock));

    let site = scratch.serve(&flags);
    let result = &site.result(&ann, 2)["result"];
    assert!(result["verdict"] == "a_better" && result["raw_estimate"] == 75.0, "{result}");
    let seed = scratch.json("club/challenges/2/run.json")["seed"].clone();
    site.challenge(&ann, "opponent=fold").is(202, "queued");
    assert!(
        site.challenge(&ann, "opponent=fold")
            .is(429, "the limit is 3 challenges")
            .headers
            .contains_key("retry-after")
    );
    let kept = || column(&site.ask("api/v1/challenges", Some(&ann), None).json()["challenges"], "has_hands");
    wait_until(|| kept() == ["true", "false", "false"]);
    assert!(
        scratch.json("club/challenges/3/run.json")["seed"] != seed
            && !scratch.path("club/challenges/2").exists()
    );
    site.ask("challenges/1/", Some(&ann), None).is(200, "Your bot is better").is(200, "were removed");
}
