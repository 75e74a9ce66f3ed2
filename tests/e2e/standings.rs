//! What standings say besides scores: doubt about ranks, styles of play, and results without luck.

use serde_json::Value;

use crate::support::{LIVELY_CASH, LIVELY_TOURNAMENT, Scratch, figures, shared};

fn row<'a>(report: &'a Value, player: &str) -> &'a Value {
    report["standings"].as_array().unwrap().iter().find(|row| row["player"] == player).unwrap()
}

#[test]
fn copies_of_one_bot_cannot_be_told_apart_and_styles_are_plain_to_see() {
    let scratch = Scratch::new();
    let event =
        "format = 'cash'\nentrants = [{ bot = 'textbook' }, { bot = 'call', copies = 2 }, { bot = 'fold' }]";
    let report = scratch.run("run", event, &["--json", "--no-log"]).json();
    let ranks = ["textbook", "fold", "call-1", "call-2"]
        .map(|name| figures(row(&report, name), ["best_rank", "worst_rank"]));
    assert_eq!(ranks, [[1.0, 1.0], [2.0, 2.0], [3.0, 4.0], [3.0, 4.0]]);
    assert_eq!(figures(row(&report, "call-1"), ["pfr", "aggression", "showdown"]), [0.0, 0.0, 1.0]);
    assert_eq!(figures(row(&report, "fold"), ["vpip", "pfr"]), [0.0; 2]);
    let text = scratch.arena(&["standings", "run"]).succeeded().stdout;
    assert!(text.contains("Could be") && text.contains(" 3-4 ") && text.contains("VPIP"), "{text}");
}

#[test]
fn a_run_and_its_export_have_the_same_styles_and_luck_narrows_both() {
    let scratch = Scratch::new();
    scratch.run("run", LIVELY_CASH, &["--games", "100"]);
    scratch.arena(&["export", "run", "--format", "phh", "--out", "hands.phhs"]).succeeded();
    let [run, phh, plain] = [&["run", "--luck"][..], &["hands.phhs", "--luck"], &["run"]]
        .map(|words| scratch.arena(&[&["standings", "--json"], words].concat()).succeeded().json());
    for player in ["textbook", "random", "unruly-1"] {
        let style = ["vpip", "pfr", "aggression", "showdown", "raw_score"];
        assert_eq!(figures(row(&run, player), style), figures(row(&phh, player), style));
        assert_eq!(
            figures(row(&run, player), ["raw_score", "raw_low", "raw_high"]),
            figures(row(&plain, player), ["score", "low", "high"])
        );
        for report in [&run, &phh] {
            let [score, raw, stderr, raw_stderr] =
                figures(row(report, player), ["score", "raw_score", "stderr", "raw_stderr"]);
            assert!(stderr < raw_stderr && (score - raw).abs() < 3.0 * raw_stderr, "{report}");
        }
    }
    assert!(row(&plain, "random").get("raw_score").is_none() && phh["unadjusted_hands"] == 0);
}

#[test]
fn hands_with_hidden_cards_are_counted_and_left_as_they_are() {
    let scratch = Scratch::new();
    scratch.run("run", "format = 'cash'\ngames = 3\nentrants = [{ bot = 'all-in' }, { bot = 'call' }]", &[]);
    scratch.arena(&["export", "run", "--format", "phh", "--as", "call", "--out", "seen.phhs"]).succeeded();
    let ranked = scratch.arena(&["standings", "seen.phhs", "--luck", "--json"]).succeeded();
    assert!(ranked.stderr.contains("300 hands left unadjusted") && ranked.json()["unadjusted_hands"] == 300);
    assert_eq!(row(&ranked.json(), "call")["score"], row(&ranked.json(), "call")["raw_score"]);
}

#[test]
fn luck_needs_cash_and_a_log() {
    let scratch = Scratch::new();
    scratch.run("tournament", LIVELY_TOURNAMENT, &["--games", "1"]);
    scratch.run("unlogged", LIVELY_CASH, &["--no-log"]);
    scratch.arena(&["standings", "tournament", "--luck"]).refused("--luck is for cash");
    scratch.arena(&["standings", "unlogged", "--luck"]).refused("--no-log");
}

#[test]
#[ignore = "needs shared"]
fn pluribus_is_measured_more_closely_without_its_luck() {
    let hands = shared("hands/pluribus.phhs");
    let report =
        Scratch::new().arena(&["standings", hands.to_str().unwrap(), "--luck", "--json"]).succeeded().json();
    let [stderr, raw_stderr] = figures(row(&report, "Pluribus"), ["stderr", "raw_stderr"]);
    assert!((raw_stderr - 8.81).abs() < 0.01 && stderr <= 6.45, "{stderr} {raw_stderr}");
}
