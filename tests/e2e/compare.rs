//! `arena compare`.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::guests::CALLER;
use crate::support::{ARENA, Finished, Scratch, finish, items, python, repository, shared};

const TOURNAMENT: &str = "seats = 3\npayouts = [60, 40]\nhands_per_level = 3
    levels = [{ small_blind = 25, big_blind = 50 }, { small_blind = 150, big_blind = 300 }]
    entrants = [{ bot = 'textbook' }, { bot = 'random', copies = 3 }]";

/// Into the folder `out`, from a fixed seed.
fn attempt(scratch: &Scratch, out: &str, words: &str) -> Finished {
    let words: Vec<&str> = words.split(' ').collect();
    scratch.arena(&[&["compare", "--out", out, "--seed", "test"], &words[..]].concat())
}

fn compare(scratch: &Scratch, out: &str, words: &str) -> Value {
    attempt(scratch, out, &format!("{words} --json")).succeeded().json()
}

fn number(report: &Value, field: &str) -> f64 {
    report[field].as_f64().unwrap_or_else(|| panic!("no {field} in {report}"))
}

fn score_of(standings: &Value, player: &str, field: &str) -> f64 {
    number(
        standings["standings"].as_array().unwrap().iter().find(|row| row["player"] == player).unwrap(),
        field,
    )
}

#[test]
fn fold_loses_exactly_the_blinds_to_all_in() {
    let report = compare(&Scratch::new(), "run", "fold all-in");
    let figures = ["verdict", "raw_estimate", "estimate", "raw_stderr", "games", "hands"]
        .map(|field| report[field].clone());
    assert_eq!(figures, [json!("b_better"), json!(-75.0), json!(-75.0), json!(0.0), json!(30), json!(6_000)]);
    // The unseen all-ins and folded games give a variance of 3 * (50^2 + 0.7 * 75^2) / 30, and the t
    // interval with a risk of 0.0025 reaches 0.8402 standard deviations.
    assert!((number(&report, "high") - -53.681).abs() < 1e-3, "{report}");
}

#[test]
fn long_games_give_a_verdict_as_early_and_allow_for_a_folded_game() {
    let report = compare(&Scratch::new(), "run", "all-in fold --deals 1000 --no-log");
    assert!(report["verdict"] == "a_better" && report["games"] == 30, "{report}");
    // An all-in moves a game by only 5 bb/100, so the variance is 3 * (5^2 + 0.7 * 75^2) / 30.
    assert!((number(&report, "low") - 58.274).abs() < 1e-3, "{report}");
}

#[test]
fn a_game_that_went_badly_wrong_is_allowed_for_again() {
    let scratch = Scratch::new();
    let report = compare(&scratch, "run", "stealer?tilts=0.05 taker --hands 6000 --no-stop");
    // These bots never see a flop, so there is no luck to take out.
    let games = scratch.rows("run/games.csv").into_iter().filter(|row| row["player"] != "taker");
    let deviations: Vec<f64> = games
        .map(|row| row["net"].parse::<f64>().unwrap() / 20.0 / 2.0 - number(&report, "raw_estimate"))
        .collect();
    let largest = deviations.iter().fold(0.0, |largest, deviation| deviation.abs().max(largest));
    let squares: f64 = deviations.iter().map(|deviation| deviation * deviation).sum();
    let half_width = 0.840_241 * ((squares + 3.0 * (50.0 * 50.0 + 0.7 * largest * largest)) / 30.0).sqrt();
    let found = (number(&report, "high") - number(&report, "low")) / 2.0;
    assert!(largest > 1_000.0 && (found / half_width - 1.0).abs() < 0.01, "{half_width} {report}");
}

#[test]
fn one_game_too_few_gives_no_verdict_however_clear_the_lead() {
    let scratch = Scratch::new();
    let report = compare(&scratch, "run", "all-in fold --hands 5800");
    assert!(number(&report, "low") > 0.0 && report["verdict"] == "undecided", "{report}");
    assert_eq!(report["more_hands"], 200);
    let refused = attempt(&scratch, "text", "all-in fold --hands 5800 --require not-worse").exited(1);
    assert!(refused.stdout.contains("A verdict takes 30 games"));
    attempt(&scratch, "enough", "all-in fold --hands 6000 --require not-worse").succeeded();
}

#[test]
fn a_bot_against_itself_gives_exactly_zero() {
    let scratch = Scratch::new();
    scratch.write("event.toml", TOURNAMENT);
    for (out, words) in [
        ("heads-up", "nibbler nibbler"),
        ("field", "textbook textbook --field random,nibbler,call --betting pot-limit --stack 30"),
        ("tournament", "nibbler nibbler --event event.toml --margin 5"),
    ] {
        let report = compare(&scratch, out, words);
        assert_eq!(
            ["estimate", "raw_estimate", "stderr", "raw_stderr"].map(|field| number(&report, field)),
            [0.0; 4]
        );
        assert!(report["verdict"] == "equivalent" && number(&report, "plain_stderr") > 1.0, "{report}");
    }
}

#[test]
fn the_stopping_point_and_every_byte_are_the_same_on_any_number_of_threads() {
    let scratch = Scratch::new();
    let report = compare(&scratch, "one", "nibbler unruly --deals 10 --jobs 1");
    compare(&scratch, "seven", "nibbler unruly --deals 10 --jobs 7");
    assert_eq!(scratch.differences("one", "seven"), [""; 0]);

    let path = scratch.rows("one/comparison.csv");
    let decides = |row: &crate::support::Row| {
        row["low"].parse::<f64>().unwrap() * row["high"].parse::<f64>().unwrap() > 0.0
    };
    assert!(path.len() > 30 && path[29..].iter().position(decides) == Some(path.len() - 30), "{report}");
    assert_eq!(report["hands"], scratch.rows("one/hands.csv").len());
    assert_eq!(report["faults"]["b"], scratch.rows("one/faults.csv").len());
    assert_eq!(
        scratch.arena(&["verify", "one", "--rerun", "--json"]).succeeded().json()["incomplete_runs"],
        0
    );
    assert!(attempt(&scratch, "text", "nibbler unruly --deals 10").stdout.contains("Warning: unruly had "));
}

#[test]
fn swapping_the_bots_only_changes_the_sign_and_standings_agree() {
    let scratch = Scratch::new();
    let (ab, ba) = (compare(&scratch, "ab", "textbook call"), compare(&scratch, "ba", "call textbook"));
    assert_eq!((&ab["verdict"], &ba["verdict"]), (&json!("a_better"), &json!("b_better")));
    assert!((number(&ab, "estimate") + number(&ba, "estimate")).abs() < 1.0, "{ab} {ba}");
    assert!(
        number(&ab, "stderr") < 0.6 * number(&ab, "raw_stderr")
            && number(&ab, "raw_stderr") < number(&ab, "plain_stderr")
    );

    let standings = scratch.arena(&["standings", "ab", "--luck", "--json"]).succeeded().json();
    assert_eq!(score_of(&standings, "textbook", "score"), number(&ab, "estimate"));
    assert_eq!(score_of(&standings, "textbook", "raw_score"), number(&ab, "raw_estimate"));
}

#[test]
#[ignore = "slow"]
fn in_a_field_both_have_the_same_seat_cards_and_opponents() {
    let scratch = Scratch::new();
    let report = compare(&scratch, "run", "textbook call --field rock,random,random --deals 20");
    for pair in scratch.rows("run/hands.csv").chunks(2) {
        assert_eq!(pair[0]["players"].replace("textbook", "call"), pair[1]["players"]);
        assert_eq!((&pair[0]["hole_cards"], items(&pair[0], "players").len()), (&pair[1]["hole_cards"], 4));
    }
    let standings = scratch.arena(&["standings", "run", "--json"]).succeeded().json();
    let lead = score_of(&standings, "textbook", "score") - score_of(&standings, "call", "score");
    assert!(
        (lead - number(&report, "raw_estimate")).abs() < 1e-5
            && number(&report, "stderr") < number(&report, "raw_stderr")
    );
    scratch.arena(&["verify", "run", "--rerun"]).succeeded();

    scratch.write("club.toml", "format = 'cash'\nseats = 2\nentrants = [{ bot = 'random', copies = 4 }]");
    compare(&scratch, "drawn", "textbook call --event club.toml --hands 800");
    assert_eq!(scratch.rows("drawn/standings.csv").iter().filter(|row| row["hands"] == "200").count(), 4);
}

#[test]
#[ignore = "needs python"]
fn tournaments_come_in_pairs_and_are_ordinary_tournaments() {
    let scratch = Scratch::new();
    scratch.write("event.toml", TOURNAMENT);
    let report = compare(&scratch, "run", "textbook all-in --event event.toml --hands 6000 --no-stop");
    let hands = scratch.rows("run/hands.csv");
    let first = |id: &str| hands.iter().find(|hand| hand["hand_id"] == id).unwrap();
    assert!(
        first("g3t1h1")["deal_seed"] == first("g4t1h1")["deal_seed"]
            && first("g2t1h1")["deal_seed"] != first("g3t1h1")["deal_seed"]
    );

    let standings = scratch.arena(&["standings", "run", "--json"]).succeeded().json();
    let lead = score_of(&standings, "textbook-2", "score") - score_of(&standings, "all-in", "score");
    assert!(
        (lead - number(&report, "estimate")).abs() < 1e-5 && (6_000..6_100).contains(&hands.len()),
        "{report}"
    );
    assert_eq!(
        (number(&report, "margin"), 2.0 * number(&report, "games")),
        (2.0, number(&standings, "games"))
    );
    scratch.arena(&["verify", "run", "--rerun"]).succeeded();
    scratch.arena(&["replay", "run", "g4t1h1"]).succeeded();
}

#[test]
#[ignore = "needs python, shared"]
fn the_referee_accepts_paired_tournaments() {
    let scratch = Scratch::new();
    scratch.write("event.toml", TOURNAMENT);
    compare(&scratch, "run", "textbook all-in --event event.toml --hands 6000 --no-stop");
    let flags = ["--seats", "3", "--payouts", "60,40"];
    finish(python().arg(shared("referee.py")).arg(scratch.path("run")).args(flags)).succeeded();
}

#[test]
fn the_breakdown_adds_up_and_the_costliest_hands_are_the_logs() {
    let scratch = Scratch::new();
    for (out, words) in [("heads-up", "textbook nibbler"), ("field", "textbook nibbler --field call,random")]
    {
        let report = compare(&scratch, out, &format!("{words} --hands 4000"));
        for parts in
            ["position", "street", "showdown"].map(|way| report["breakdown"][way].as_array().unwrap())
        {
            let [adds, hands] =
                ["adds", "hands"].map(|field| parts.iter().map(|part| number(part, field)).sum::<f64>());
            assert!((adds - number(&report, "raw_estimate")).abs() < 1e-4 && hands == 4_000.0, "{report}");
        }
        let hands = scratch.rows(&format!("{out}/hands.csv"));
        let won = |id: &Value, bot: &str| {
            let hand = hands.iter().find(|hand| hand["hand_id"] == id.as_str().unwrap()).unwrap();
            let seat = items(hand, "players").iter().position(|&name| name == bot).unwrap();
            (seat, items(hand, "stacks_after")[seat].parse::<f64>().unwrap() / 20.0 - 100.0)
        };
        let mut gaps = Vec::new();
        for cost in report["breakdown"]["costliest"].as_array().unwrap() {
            let (own, other) = (won(&cost["a_hand"], "textbook"), won(&cost["b_hand"], "nibbler"));
            assert!(
                own.0 == other.0
                    && (own.1 - number(cost, "a_won")).abs() + (other.1 - number(cost, "b_won")).abs() < 1e-5
            );
            gaps.push(own.1 - other.1);
        }
        assert!(gaps.len() == 5 && gaps.is_sorted_by(|a, b| *a <= b + 1e-9) && gaps[4] < -50.0, "{gaps:?}");
    }
    let text = attempt(&scratch, "text", "textbook nibbler --hands 4000").succeeded().stdout;
    let command = text.lines().find_map(|line| line.split_once(" replay ")).unwrap().1;
    assert!(text.contains("descriptive"));
    let worst = &scratch.json("text/comparison.json")["breakdown"]["costliest"][0];
    let table: Vec<&str> = text.lines().skip_while(|line| !line.starts_with("textbook's hand")).collect();
    for (title, field) in [("textbook's hand", "a_hand"), ("nibbler's hand", "b_hand")] {
        assert_eq!(table[0].find(title).unwrap(), table[1].find(worst[field].as_str().unwrap()).unwrap());
    }
    scratch.shell(&format!("$ARENA replay {command}")).succeeded();
}

#[test]
fn a_hand_ends_for_a_bot_where_it_folds() {
    let report = compare(&Scratch::new(), "run", "fold fold --field call,call --hands 200 --deals 99");
    let streets: Vec<_> =
        report["breakdown"]["street"].as_array().unwrap().iter().map(|part| number(part, "hands")).collect();
    // It checks down its big blinds.
    assert_eq!(streets, [132.0, 0.0, 0.0, 66.0]);
}

#[test]
fn two_builds_are_named_after_their_folders_and_too_few_games_are_warned_of() {
    let scratch = Scratch::new();
    ["new/bot.wasm", "old/bot.wasm"].into_iter().for_each(|path| scratch.write(path, CALLER.module()));
    let compared = attempt(&scratch, "run", "new/bot.wasm old/bot.wasm --hands 400").succeeded();
    assert!(compared.stdout.contains("between new and old") && compared.stderr.contains("allows 2 games"));
}

#[test]
fn an_undecided_comparison_says_about_how_long_it_would_take() {
    let scratch = Scratch::new();
    let early = compare(&scratch, "early", "taker donor-10000 --margin 0 --hands 60000");
    assert!(early["verdict"] == "undecided" && early["hands"] == 60_000, "{early}");
    let (forecast, whole) =
        (60_000.0 + number(&early, "more_hands"), compare(&scratch, "whole", "taker donor-10000 --margin 0"));
    assert!(
        whole["more_hands"].is_null() && (0.2..5.0).contains(&(forecast / number(&whole, "hands"))),
        "{early} {whole}"
    );
}

#[test]
fn a_requirement_sets_the_exit_status() {
    for (words, not_worse, better) in [
        ("all-in fold", 0, 0),
        ("fold all-in", 1, 1),
        ("fold fold", 0, 1),
        ("quitter call --margin 20", 0, 1),
        ("quitter call --margin 6.5 --deals 50", 0, 1),
        ("all-in fold --hands 2000", 1, 1),
        ("call fold textbook --deals 20", 1, 1),
        ("textbook fold call --deals 20", 0, 0),
    ] {
        attempt(&Scratch::new(), "run", &format!("{words} --require not-worse")).exited(not_worse);
        attempt(&Scratch::new(), "run", &format!("{words} --require better")).exited(better);
    }
}

#[test]
fn several_bots_play_all_pairs_with_wider_intervals() {
    let scratch = Scratch::new();
    let (table, alone) =
        (compare(&scratch, "all", "fold all-in call"), compare(&scratch, "one", "fold all-in"));
    let pairs = table["pairs"].as_array().unwrap();
    let verdicts: Vec<_> =
        pairs.iter().map(|pair| ["a", "b", "verdict"].map(|field| pair[field].as_str().unwrap())).collect();
    assert_eq!(
        verdicts,
        [["fold", "all-in", "b_better"], ["fold", "call", "b_better"], ["all-in", "call", "equivalent"]]
    );
    assert!(
        number(&pairs[0], "confidence") == 0.983333
            && number(&pairs[0], "high") > number(&alone, "high") + 0.3
    );
    scratch.arena(&["verify", pairs[2]["folder"].as_str().unwrap()]).succeeded();
    let text = attempt(&scratch, "text", "fold all-in call").succeeded().stdout;
    assert!(text.contains("-75.0 ±23.3 <") && text.contains("+75.0 ±23.3 >"), "{text}");
}

#[test]
fn bad_input_is_refused_before_anything_is_written() {
    let scratch = Scratch::new();
    scratch.write("empty.toml", "games = 5");
    scratch.write("six.toml", "format = 'cash'\nseats = 2\nentrants = [{ command = ['true'] }]");
    for (words, cause) in [
        ("call absent.wasm", "absent.wasm: cannot be read"),
        ("call fold txtbook", "did you mean `textbook`?"),
        ("call fold --hands 199", "too few for one game, which is 100 deals at two tables, or 200 hands"),
        ("call fold --field call,call,call,call,call,call,call,call,call", "a field of 9 does not fit"),
        ("call fold --field call,call --event six.toml", "the table has 2 seats"),
        ("call fold --event six.toml", "--allow-commands"),
        ("call fold --event empty.toml", "a tournament needs opponents"),
        ("call fold --event empty.toml --field call --deals 5", "only for cash"),
        ("call fold --event empty.toml --stack 20", "cannot be used with"),
        ("call fold --margin -1", "a margin is a number, 0 or more"),
        ("call fold --stack 0", "big blinds"),
        ("call stillborn", "stillborn cannot start a game: panicked: no bot today"),
        ("call fold cmd:false", "false cannot start a game: exited with status 1"),
        ("call", "2 values required"),
    ] {
        attempt(&scratch, "run", words).refused(cause);
        assert!(!scratch.path("run").exists(), "{words}");
    }
}

#[test]
fn ctrl_c_gives_the_interval_so_far() {
    let scratch = Scratch::new();
    let mut command = scratch.command(&[
        "compare",
        "call",
        "fold",
        "--out",
        "run",
        "--no-stop",
        "--hands",
        "1e11",
        "--json",
    ]);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while scratch.path("run/journal.bin").metadata().map_or(0, |file| file.len()) < 2_000 {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    scratch.shell(&format!("kill -INT {}", child.id())).succeeded();
    let report = Finished::from(child.wait_with_output().unwrap()).exited(130).json();
    assert!(report["complete"] == false && number(&report, "low") < number(&report, "high"));
    assert_eq!(scratch.arena(&["verify", "run", "--json"]).succeeded().json()["hands"], report["hands"]);
    scratch.arena(&["run", "--resume", "--out", "run"]).refused("is a comparison");
}

#[test]
#[ignore = "needs python"]
fn the_interval_keeps_its_promise_on_known_edges() {
    let script = repository().join("tests/bench/calibration.py");
    let lines =
        finish(python().arg(script).args([ARENA, "--seeds", "32", "--hands", "24000"])).succeeded().stdout;
    assert_eq!(lines.lines().count(), 16);
}
