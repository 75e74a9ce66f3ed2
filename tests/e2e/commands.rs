//! Each command, as a newcomer would use it.

use std::collections::BTreeMap;

use serde_json::json;

use crate::support::{LIVELY_CASH, LIVELY_TOURNAMENT, Scratch, items, repository};

#[test]
#[ignore = "slow"]
fn a_bare_run_plays_the_built_in_event_and_its_advice_works() {
    let scratch = Scratch::new();
    let output = scratch.arena(&["run", "--games", "200", "--seed", "it's a $eed"]).succeeded().stdout;
    assert!(
        output.contains("95% interval") && output.contains("Seed    it's a $eed\nFolder  results/run-1\n"),
        "{output}"
    );
    let manifest = scratch.json("results/run-1/run.json");
    assert!(manifest["complete"] == true && manifest["games_played"] == 200);
    assert!(manifest["entrants"].as_array().unwrap().iter().any(|entrant| entrant["kind"] == "wasm"));
    assert_eq!(scratch.rows("results/run-1/hands.csv")[2]["hand_id"], "g1t3h1");

    let standings = scratch.rows("results/run-1/standings.csv");
    assert!(standings.len() >= 27 && standings[0]["player"] == "shark");
    assert!(standings[..15].iter().all(|row| !row["player"].starts_with("fold")));

    for advice in output.rsplit("\n\n").next().unwrap().lines() {
        let command = advice.split_once(':').unwrap().1;
        if command.contains(" serve ") {
            // It would serve for ever, so it is stopped once it has said where.
            let script = format!(
                "coproc {{ exec {command} --port 0; }}; head -n 1 <&${{COPROC[0]}}; kill $COPROC_PID"
            );
            assert!(scratch.shell(&script).succeeded().stdout.starts_with("Serving the results at"));
        } else {
            scratch.shell(command).succeeded();
        }
    }
    assert_eq!(scratch.differences("results/run-1", "results/run-2"), [""; 0]);
}

#[test]
fn every_example_event_plays_without_a_warning_or_a_fault() {
    for file in std::fs::read_dir(repository().join("tournaments")).unwrap() {
        let (scratch, path) = (Scratch::new(), file.unwrap().path());
        let finished =
            scratch.arena(&["run", path.to_str().unwrap(), "--games", "10", "--out", "run"]).succeeded();
        assert!(
            !finished.stderr.contains("warning") && scratch.rows("run/faults.csv").is_empty(),
            "{path:?}"
        );
    }
}

#[test]
fn cash_standings_follow_from_the_hands() {
    let scratch = Scratch::new();
    let report = scratch.run("run", LIVELY_CASH, &["--json"]).json();
    let mut games: BTreeMap<String, BTreeMap<String, (f64, f64)>> = BTreeMap::new();
    for hand in scratch.rows("run/hands.csv") {
        for (index, player) in items(&hand, "players").into_iter().enumerate() {
            let [before, after] = ["stacks_before", "stacks_after"]
                .map(|column| items(&hand, column)[index].parse::<f64>().unwrap());
            let (net, hands) =
                games.entry(player.to_owned()).or_default().entry(hand["game"].clone()).or_default();
            (*net, *hands) = (*net + after - before, *hands + 1.0);
        }
    }
    for row in report["standings"].as_array().unwrap() {
        let rates: Vec<f64> = games[row["player"].as_str().unwrap()]
            .values()
            .map(|(net, hands)| 100.0 * net / 20.0 / hands)
            .collect();
        let (count, mean) = (rates.len() as f64, rates.iter().sum::<f64>() / rates.len() as f64);
        let error =
            (rates.iter().map(|rate| (rate - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt();
        let t = BTreeMap::from([(14, 2.160369), (15, 2.144787)])[&rates.len()];
        for (key, expected) in
            [("score", mean), ("low", mean - t * error), ("high", mean + t * error), ("hands", 60.0 * count)]
        {
            assert!(
                (row[key].as_f64().unwrap() - expected).abs() < 0.01,
                "{key} of {row} should be {expected}"
            );
        }
    }
    assert_eq!(scratch.arena(&["standings", "run", "--json"]).json()["standings"], report["standings"]);
}

#[test]
fn tournament_standings_follow_from_the_finishes() {
    let scratch = Scratch::new();
    scratch.run("run", LIVELY_TOURNAMENT, &[]);
    let finishes = scratch.rows("run/finishes.csv");
    let order = |row: &crate::support::Row| {
        (row["game"].parse::<u32>().unwrap(), row["place"].parse::<u32>().unwrap(), row["player"].clone())
    };
    assert!(finishes.is_sorted_by_key(order));
    for row in scratch.rows("run/standings.csv") {
        let total = |column: &str| {
            finishes
                .iter()
                .filter(|finish| finish["player"] == row["player"])
                .map(|finish| finish[column].parse::<f64>().unwrap())
                .sum::<f64>()
        };
        let [hands, score, low, high] =
            ["hands", "score", "low", "high"].map(|column| row[column].parse::<f64>().unwrap());
        assert!(hands == total("hands") && (score - total("prize") / 24.0).abs() < 1e-6);
        assert!(0.0 <= low && low <= score && score < high && high <= 50.0, "{row:?}");
    }
}

#[test]
fn always_folding_to_all_in_loses_exactly_75_and_nine_games_give_no_interval() {
    let scratch = Scratch::new();
    let event = "format = 'cash'\nduplicate = true\nentrants = [{ bot = 'fold' }, { bot = 'all-in' }]";
    scratch.run("ten", event, &["--games", "10"]);
    assert_eq!(
        scratch.read("ten/standings.csv"),
        "rank,player,hands,score,low,high,games,faults,best_rank,worst_rank,vpip,pfr,aggression,showdown\n\
         1,all-in,2000,75,75,75,10,0,1,1,0.5,0.5,,0\n2,fold,2000,-75,-75,-75,10,0,2,2,0,0,,0\n"
    );
    assert!(
        scratch.run("nine", event, &["--games", "9"]).stdout.contains("An interval needs at least 10 games")
    );
    assert!(scratch.read("nine/standings.csv").ends_with("2,fold,1800,-75,,,9,0,1,2,0,0,,0\n"));
}

#[test]
fn standings_pool_runs_unless_that_would_mislead() {
    let scratch = Scratch::new();
    let event = |blinds: &str| {
        format!(
            "format = 'cash'\ngames = 6\nlevels = [{{ {blinds} }}]\nentrants = [{{ bot = 'fold' }}, {{ bot = 'all-in' }}]"
        )
    };
    scratch.run("a", &event("small_blind = 10, big_blind = 20"), &["--seed", "a"]);
    scratch.run("b", &event("small_blind = 3, big_blind = 3"), &["--seed", "b"]);
    let pooled = scratch.arena(&["standings", "a", "b", "--json"]).succeeded().json();
    assert_eq!((&pooled["games"], &pooled["standings"][0]["score"]), (&json!(12), &json!(87.5)));

    scratch.run("more", &event("small_blind = 10, big_blind = 20"), &["--seed", "a", "--games", "7"]);
    scratch.arena(&["standings", "a", "more"]).refused("hold the same games");
    scratch.run("tournament", "entrants = [{ bot = 'call', copies = 2 }]", &[]);
    scratch.arena(&["standings", "a", "tournament"]).refused("cannot be pooled");
    scratch.run("rich", "payouts = [1000]\nentrants = [{ bot = 'call', copies = 2 }]", &["--seed", "rich"]);
    scratch.arena(&["standings", "tournament", "rich"]).refused("pay different prizes");
    scratch.run("rebuilt", "entrants = [{ bot = 'all-in', name = 'call', copies = 2 }]", &[]);
    let warnings = scratch.arena(&["standings", "tournament", "rebuilt"]).succeeded().stderr;
    assert!(
        warnings.contains("share a seed") && warnings.contains("different bots under the name call-2"),
        "{warnings}"
    );
}

#[test]
fn a_house_bot_keeps_its_own_spelling_and_a_stalled_game_is_reported() {
    let scratch = Scratch::new();
    let finished = scratch.run(
        "run",
        "max_rounds = 3\ngames = 2\nentrants = [{ bot = 'All In' }, { bot = 'FOLD', copies = 2 }]",
        &[],
    );
    assert!(finished.stdout.contains(" all-in ") && finished.stdout.contains(" fold-2 "));
    assert!(finished.stderr.contains("2 games reached max_rounds"));
    scratch.write("event.toml", "entrants = [{ bot = 'Call' }, { bot = 'call' }]");
    scratch.arena(&["run", "event.toml"]).refused("event.toml, line 1: the name \"call\" is used twice");
}

#[test]
fn the_table_is_aligned_whatever_the_names() {
    let scratch = Scratch::new();
    let event = "format = 'cash'\nentrants = [{ bot = 'fold', name = '名人' }, { bot = 'all-in', name = 'Åse the bold' }]";
    let expected = "
Rank  Player        bb/100      95% interval  Could be  Games   Hands  VPIP  PFR  Aggr  Showdown
   1  Åse the bold   75.00   75.00 to  75.00         1    100  10,000   50%  50%              0%
   2  名人          -75.00  -75.00 to -75.00         2    100  10,000    0%   0%              0%
";
    let output = scratch.run("run", event, &[]).stdout;
    assert!(output.starts_with(expected), "{output}");
}

#[test]
fn equity_takes_cards_as_people_type_them() {
    let scratch = Scratch::new();
    let ask = |words: &[&str]| scratch.arena(&[&["equity", "--json"], words].concat()).succeeded().json();
    let plain = ask(&["AhTh", "7c7d", "--board", "7h2h9sJc"]);
    assert_eq!((&plain["exact"], &plain["deals"]), (&json!(true), &json!(44)));
    assert!((plain["hands"][0]["equity"].as_f64().unwrap() - 10.0 / 44.0).abs() < 1e-12);
    assert_eq!(ask(&["A♥ 10♥", "vs", "7C,7D", "--board", "7h 2h 9s jc"]), plain);
    assert_eq!(ask(&["--board", "7h,2h,9s,jc", "ah", "10h", "7c", "7d"]), plain);

    let sampled = scratch.arena(&["equity", "AsAh"]).succeeded().stdout;
    assert!(sampled.contains("1 random hand") && sampled.contains("margin of error is 0.07%"), "{sampled}");
    let aces = ask(&["AsAh"])["hands"][0].clone();
    assert!((aces["equity"].as_f64().unwrap() - 0.8520).abs() < 3.0 * aces["stderr"].as_f64().unwrap());
}

#[test]
fn equity_of_ranges_is_exact_where_that_is_quick() {
    let scratch = Scratch::new();
    let ask = |words: &[&str]| scratch.arena(&[&["equity", "--json"], words].concat()).succeeded().json();
    // Against each of the three sets, nine hearts win, but for the two that pair the board.
    let report = ask(&["AhKh", "77,Js9c:0", "--board", "7h2h9sJc"]);
    assert_eq!((&report["exact"], &report["deals"]), (&json!(true), &json!(3 * 44)));
    assert_eq!(report["hands"][1]["hand"], "77,Js9c:0");
    assert!((report["hands"][0]["equity"].as_f64().unwrap() - 7.0 / 44.0).abs() < 1e-12);
    assert_eq!(ask(&["AhKh", "7c7d,7c7s,7d7s", "--board", "7h2h9sJc"])["hands"][0], report["hands"][0]);

    let sampled = scratch.arena(&["equity", "22+", "Ax", "--samples", "10000"]).succeeded().stdout;
    assert!(sampled.contains("from 10,000 sampled deals. The margin of error is 0.9"), "{sampled}");
}

#[test]
fn the_bot_list_has_the_house_and_a_users_own() {
    let list = Scratch::new().arena(&["bot", "list", "--json"]).succeeded().json();
    let kinds: BTreeMap<_, _> = list["bots"]
        .as_array()
        .unwrap()
        .iter()
        .map(|bot| (bot["name"].as_str().unwrap(), bot["kind"].as_str().unwrap()))
        .collect();
    assert!(
        ["call", "fold", "all-in", "random", "textbook", "spy"].iter().all(|name| kinds[name] == "compiled")
    );
    assert_eq!(kinds["rock"], "wasm");
}
