//! What each kit shows a bot, against the messages that were sent and the Rust SDK's answers.

use std::collections::BTreeSet;
use std::fs;

use holdem_sdk::{Card, equity, strength};
use serde_json::{Value, json};

use super::{assert_has, build, mischief, starter, starter_in};
use crate::guest_game::{assert_plays_as_a_caller, seat};
use crate::support::{Scratch, repository};

const EVENT: &str = r#"
games = 6
max_rounds = 15
betting = "pot-limit"
payouts = [70, 29.5]
limits = { seconds = 10 }
levels = [{ small_blind = 10, big_blind = 25, ante = 2, big_blind_ante = 7 }]
entrants = [
  { name = "probe", ENTRY, stack = 3000, params = { bluff = 0.25, loud = false, players = [1], say = 'é"}' } },
  { bot = "random", copies = 3 },
  { bot = "textbook" },
]
"#;

/// Puts the probe's files in a starter, saved as Windows editors save them.
fn probe(language: &str, files: &[&str]) -> Scratch {
    let scratch = starter_in(Scratch::with_tools(), language);
    for name in files {
        let text = fs::read_to_string(repository().join("tests/bots/probes").join(language).join(name));
        let is_data = name.ends_with(".json") || *name == "greeting.txt";
        let mark = if is_data { "" } else { "\u{feff}" };
        scratch.write(&format!("my bot/{name}"), format!("{mark}{}", text.unwrap().replace('\n', "\r\n")));
    }
    scratch
}

fn log_of(scratch: &Scratch, run: &str) -> String {
    String::from_utf8(scratch.files(&format!("{run}/logs")).into_values().next().unwrap()).unwrap()
}

/// The probe's notes that have `key`, with every number as a float.
fn notes(log: &str, key: &str) -> Vec<Value> {
    let all = log.lines().filter_map(|line| line.split_once("note ")).map(|(_, note)| parsed(note));
    all.filter(|note| note.get(key).is_some()).collect()
}

fn parsed(text: &str) -> Value {
    fn in_floats(value: Value) -> Value {
        match value {
            Value::Number(number) => number.as_f64().into(),
            Value::Array(items) => items.into_iter().map(in_floats).collect(),
            Value::Object(fields) => {
                fields.into_iter().map(|(name, field)| (name, in_floats(field))).collect()
            }
            other => other,
        }
    }
    in_floats(serde_json::from_str(text).unwrap_or_else(|error| panic!("{error}: {text}")))
}

fn check_views(log: &str, sent: &str) {
    let mut messages: Vec<Value> = sent.lines().map(parsed).filter(|line| line["type"] != "answer").collect();
    messages.iter_mut().for_each(|message| drop(message.as_object_mut().unwrap().remove("protocol")));
    let seen = notes(log, "saw");
    assert!(
        messages.len() > 100
            && messages.iter().any(|message| message.get("max_raise_to") == Some(&Value::Null))
    );
    assert_eq!(seen.len(), messages.len());
    seen.iter().zip(&messages).for_each(|(note, message)| assert_eq!(&note["saw"], message));
}

fn check_answers(log: &str) {
    let (answers, refusals) = (notes(log, "equity"), notes(log, "refused"));
    assert!(answers.len() > 100 && !refusals.is_empty());
    refusals.iter().for_each(|note| assert_has(note["refused"].as_str().unwrap(), "As is given twice"));
    for note in answers {
        let cards = |key: &str| -> Vec<Card> {
            note[key].as_array().unwrap().iter().map(|card| card.as_str().unwrap().parse().unwrap()).collect()
        };
        let (hole, board) = (cards("hole"), cards("board"));
        let best = strength(&[&hole[..], &board].concat());
        assert_eq!(note["strength"], json!([f64::from(best.value()), best.category().to_string()]));
        let ranks = hole.iter().map(|card| format!("{}{}", card.rank().value(), &card.as_str()[1..]));
        assert_eq!(note["ranks"], ranks.collect::<Value>());
        let odds = equity::fast_sampled([hole[0], hole[1]], &board, 2, 20, 7).unwrap();
        for (index, figure) in [odds.share(), odds.win(), odds.tie()].into_iter().enumerate() {
            assert!((note["equity"][index].as_f64().unwrap() - figure).abs() < 1e-12, "{note}");
        }
    }
}

/// The probe has spent a little of a bank of 2,000,000,000 by each of its notes.
fn check_fuel_bank(scratch: &Scratch, entry: &str) {
    let event = EVENT.replace("ENTRY", entry).replace("seconds = 10", "fuel_per_hand = 100_000_000");
    scratch.run("bank", &event, &["--games", "1"]);
    assert_eq!(scratch.rows("bank/faults.csv"), []);
    let balances: Vec<f64> = notes(&log_of(scratch, "bank"), "fuel_left")
        .iter()
        .map(|note| note["fuel_left"].as_f64().unwrap())
        .collect();
    assert!(balances.iter().all(|fuel| (1.5e9..=2e9).contains(fuel)), "{balances:?}");
    assert!(balances.iter().any(|&fuel| fuel < 2e9), "{balances:?}");
}

/// Builds the probe, and plays it in the sandbox and as `command`. Returns the logs of play and of a crash.
fn examine(scratch: &Scratch, command: &str, last_line: &str) -> [(String, String); 2] {
    let before = scratch.files("my bot");
    let report = build(scratch, &["--out", "built/probe.wasm", "--json"]).succeeded().json();
    assert_eq!(report["bytes"], fs::metadata(scratch.path(report["file"].as_str().unwrap())).unwrap().len());
    assert!(scratch.files("my bot") == before, "the build changed the author's folder");

    let teed = format!("command = ['sh', '-c', '''tee -a sent | {command}'''], reuse = true");
    let direct = format!("command = ['sh', '-c', '''exec {command}''']");
    let in_sandbox = "bot = 'built/probe.wasm'";
    let flags = ["--allow-commands", "--jobs", "1"];
    scratch.run("teed", &EVENT.replace("ENTRY", &teed), &flags);
    let sent = scratch.read("sent");
    let draws = notes(&log_of(scratch, "teed"), "random");
    assert_eq!(draws.iter().map(Value::to_string).collect::<BTreeSet<_>>().len(), 6);

    check_fuel_bank(scratch, in_sandbox);

    [("sandbox", in_sandbox), ("command", &direct)].map(|(out, entry)| {
        let event = EVENT.replace("ENTRY", entry);
        scratch.run(out, &event, &flags);
        assert_eq!(scratch.rows(&format!("{out}/faults.csv")), []);
        assert!(scratch.read(&format!("{out}/hands.csv")) == scratch.read("teed/hands.csv"));
        let log = log_of(scratch, out);
        assert_has(&log, r#"{"action":"fold"}"#);
        assert_eq!(notes(&log, "random"), draws);
        check_views(&log, &sent);
        check_answers(&log);
        assert!(notes(&log, "fuel_left").iter().all(|note| note["fuel_left"].is_null()));

        let crashed = format!("{out}-crash");
        let event = event.replace("pot-limit", "fixed-limit").replace("games = 6", "games = 1");
        scratch.run(&crashed, &event, &flags);
        let fault = &scratch.rows(&format!("{crashed}/faults.csv"))[0];
        assert_eq!(fault["kind"], "crash");
        assert_has(&fault["detail"].to_lowercase(), last_line);
        (log, log_of(scratch, &crashed))
    })
}

fn check_extras(log: &str) {
    assert_eq!(notes(log, "extras")[0]["extras"], json!(["grüß", "dåta", "adieu"]));
}

#[test]
#[ignore = "needs treys"]
fn python() {
    let files = [
        "bot.py",
        "notes/farewell.py",
        "notes/mischief.py",
        "notes/trouble.py",
        "greeting.txt",
        "data/table.json",
        "requirements.txt",
    ];
    let scratch = probe("python", &files);
    let python = crate::support::python().get_program().to_str().unwrap().to_owned();
    let logs = examine(&scratch, &format!("\"{python}\" -B \"my bot/bot.py\""), "zerodivisionerror: ");
    for (log, crash) in &logs {
        check_extras(log);
        assert_has(crash, "notes/trouble.py\", line 2, in divide");
        assert_has(crash, "return chips // 0");
    }
    assert_has(&logs[0].1, "File \"bot.py\", line 70, in act");
    mischief::check(&scratch, mischief::PYTHON);
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    let scratch = probe("js", &["bot.js", "notes/mischief.js", "notes/trouble.js", "notes/table.json"]);
    scratch.write("my bot/node_modules/farewell/package.json", "{}");
    scratch.write("my bot/node_modules/farewell/index.js", "exports.farewell = 'adieu';");
    for (log, crash) in examine(&scratch, "node \"my bot/bot.js\"", "rangeerror: ") {
        check_extras(&log);
        assert_has(&crash, "notes/trouble.js:4");
        assert_has(&crash, "bot.js:52");
    }
    mischief::check(&scratch, mischief::JS);
}

#[test]
#[ignore = "needs node"]
fn a_javascript_command_waits_for_its_messages_without_polling() {
    let scratch = starter("js");
    let source = r#"import { readFileSync } from "node:fs";
        import { CALL, run } from "./holdem/index.js";
        const flags = () => parseInt(readFileSync("/proc/self/fdinfo/0", "utf8").match(/flags:\s(\d+)/)[1], 8);
        const O_NONBLOCK = 0o4000;
        run(class { act() { return flags() & O_NONBLOCK ? undefined : CALL; } }, import.meta);"#;
    scratch.write("my bot/bot.js", source);
    seat(&scratch, "name = 'guest', command = ['node', 'my bot/bot.js']", "");
    assert_plays_as_a_caller(&scratch);
}

#[test]
#[ignore = "needs python"]
fn c() {
    let scratch = probe("c", &["bot.c"]);
    let checks = "-Wall -Wextra -Werror -fsanitize=undefined -fno-sanitize-recover";
    scratch.shell(&format!("cc {checks} -o native 'my bot'/bot.c 'my bot'/holdem/*.c")).succeeded();
    examine(&scratch, "./native", "division by zero");
}
