//! `arena serve` on a run or a comparison.

use std::collections::HashSet;

use serde_json::Value;

use super::Served;
use crate::report::between;
use crate::support::{LIVELY_CASH, LIVELY_TOURNAMENT, Row, Scratch, items};

impl Served {
    /// The ids on every page of a filtered list.
    fn listed(&self, query: &str) -> Vec<String> {
        let (mut ids, mut next) = (Vec::new(), Some(format!("?{query}")));
        while let Some(query) = next {
            let page = self.get(&format!("hands/index.html{query}")).is(200, "Find a hand").text;
            ids.extend(between(&page, "../hands/g", ".html").into_iter().map(|id| format!("g{id}")));
            next = between(&page, "../hands/index.html", "\"").pop().map(|query| query.replace("&#38;", "&"));
        }
        ids
    }
}

#[test]
fn the_lists_of_a_served_run_have_exactly_the_hands_that_match() {
    let scratch = Scratch::new();
    scratch.run("run", LIVELY_CASH, &["--games", "6"]);
    let site = scratch.serve_folder("run", &["--requests-per-second", "10000"]);
    let (rows, faults) = (scratch.rows("run/hands.csv"), scratch.rows("run/faults.csv"));
    let faulty = HashSet::<&str>::from_iter(
        faults.iter().filter(|row| row["player"] == "unruly-1").map(|row| &*row["hand_id"]),
    );
    let number = |row: &Row, column: &str| row[column].parse::<f64>().unwrap();
    let is_big = |row: &Row| number(row, "pot") >= 7.5 * number(row, "big_blind");
    type Filter<'a> = &'a dyn Fn(&Row) -> bool;
    let cases: [(&str, Filter<'_>); 4] = [
        ("bot=&pot=", &|_| true),
        ("bot=1", &|row| items(row, "players").contains(&"textbook")),
        ("pot=7.5", &is_big),
        ("bot=2&fault=on&pot=7.5", &|row| is_big(row) && faulty.contains(&*row["hand_id"])),
    ];
    for (query, matches) in cases {
        let expected = Vec::from_iter(rows.iter().filter(|row| matches(row)).map(|row| &*row["hand_id"]));
        assert!(!expected.is_empty() && site.listed(query) == expected, "{query}");
    }
    site.get("hands/index.html?pot=big").is(400, "`pot` cannot be");
    site.get("hands/index.html?bot=99").is(404, "nothing at this address");
    assert_eq!(site.get("find?id=g6t2h20").headers["location"], "hands/g6t2h20.html");
    site.get("hands/g6t2h20.html").is(200, "arena replay run g6t2h20");
    let batch = site.get("watch/1-1.js").text;
    let tables = HashSet::<&str>::from_iter(between(&batch, "\"id\":\"g1t", "h"));
    assert_eq!(tables, ["1"].into(), "the other tables have the same cards");
    site.get("games/7.html").is(404, "The run has no game 7");
    site.get("logs/1.html").is(404, "no such log");
    scratch.arena(&["serve", "."]).refused("is not a league, a run or a comparison");
}

#[test]
fn a_game_for_an_audience_has_every_knock_out_and_its_ending_only_at_the_end() {
    let scratch = Scratch::new();
    scratch.run(
        "run",
        &LIVELY_TOURNAMENT.replace("hands_per_level = 5", "hands_per_level = 60"),
        &["--games", "2"],
    );
    let site = scratch.serve_folder("run", &[]);
    scratch.arena(&["report", "run", "--out", "site", "--game", "2"]).succeeded();
    let mut batches: Vec<Value> = Vec::new();
    while batches.last().is_none_or(|batch| batch["ending"].is_null()) {
        let path = format!("watch/2-{}.js", batches.len() + 1);
        let script = site.get(&path).is(200, "addBatch(").text;
        assert_eq!(script, scratch.read(&format!("site/{path}")));
        batches.push(serde_json::from_str(&script["addBatch(".len()..script.len() - ");\n".len()]).unwrap());
    }
    assert!(batches.len() > 1 && site.get(&format!("watch/2-{}.js", batches.len() + 1)).status == 404);

    let finishes = Vec::from_iter(scratch.rows("run/games.csv").into_iter().filter(|row| row["game"] == "2"));
    let (winner, others): (Vec<_>, Vec<_>) = finishes.iter().partition(|row| row["place"] == "1");
    assert_eq!(
        batches.last().unwrap()["ending"]["headline"],
        format!("{} comes first in this game", winner[0]["player"])
    );
    let hands = Vec::from_iter(batches.iter().flat_map(|batch| batch["hands"].as_array().unwrap()));
    let knock_outs = hands
        .iter()
        .flat_map(|hand| hand["knock_outs"].as_array().unwrap())
        .map(|words| words.as_str().unwrap().to_owned());
    let knock_outs = Vec::from_iter(knock_outs);
    assert_eq!(knock_outs.len(), others.len());
    for row in others {
        let [bare, placed] = [String::new(), format!(" in place {}", row["place"])]
            .map(|place| format!("{} is out{place}", row["player"]));
        assert!(
            knock_outs.contains(&placed) || row["place"] != "2" && knock_outs.contains(&bare),
            "{placed}"
        );
    }
    for hand in hands {
        let mut frame = serde_json::Map::new();
        for change in hand["frames"].as_array().unwrap() {
            frame.extend(change.as_object().unwrap().clone());
            let has_equities = frame["equities"].to_string().contains('%');
            assert!(!has_equities || frame["stacks"].as_array().unwrap().contains(&0.into()), "{frame:?}");
            assert!(
                has_equities || !frame["words"].as_str().unwrap().starts_with("No more betting"),
                "{frame:?}"
            );
        }
    }
    assert!(!site.get("watch/2.html").is(200, "Game 2").text.contains(&winner[0]["player"]));
}

#[test]
fn a_comparison_of_several_bots_is_one_site_with_a_cross_table() {
    let scratch = Scratch::new();
    let compared = scratch.arena(&[
        "compare", "all-in", "fold", "unruly", "--hands", "1000", "--deals", "20", "--seed", "1", "--out",
        "run",
    ]);
    assert!(compared.succeeded().stdout.contains(" serve run\n"));
    let report = |flags: &[&str]| scratch.arena(&[&["report", "run", "--out", "site"], flags].concat());
    report(&["--game", "2"]).refused("write the pair's number");
    assert!(report(&["--game", "3/2", "--hand", "3/g1t1h1"]).succeeded().stdout.contains("It leaves out"));
    scratch.assert_links_hold("site");
    let site = scratch.serve_folder("run", &[]);
    for home in [scratch.read("site/index.html"), site.get("").text] {
        assert!(
            home.contains("all-in against fold: 75.0 bb/100")
                && home.contains("fold against all-in: −75.0 bb/100"),
            "{home}"
        );
        assert!(home.contains("Warning: unruly had"));
    }
    let pair = scratch.read("site/pairs/3/index.html");
    for words in
        ["Game 2 on the big screen</a>", "Hand g1t1h1</a>", "Warning: unruly had", "a verdict takes 30 games"]
    {
        assert!(pair.contains(words), "{words}");
    }
    assert!(!pair.contains("fair to stop"));
    site.get("pairs/2/hands/g25t2h20.html").is(200, "Hand g25t2h20");
    site.get("pairs/4/").is(404, "There is no pair 4");
}
