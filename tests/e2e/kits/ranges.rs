//! Each kit's ranges against the Rust SDK's, both from the arena and worked out in the bot.

use holdem_sdk::equity::Matchup;
use holdem_sdk::{Card, Range, Rng, Strength, parse_cards, strengths};
use serde_json::{Value, json};

use super::starter;
use crate::guest_game::{assert_plays_as_a_caller, log, seat};
use crate::support::Scratch;

/// Ranges and a board. They are sampled 300 times with seed 7, or counted, or refused.
const QUESTIONS: [(&[&str], &str); 11] = [
    (&["AhKh", "QQ+,AKs"], ""),
    (&["AhKh", "QQ+:0.3,AKs,A5s-A2s:0.7"], "Qh7h2c3d"),
    (&["JJ+,AQ+:0.1", "TT,KQs:0.9", "Ad5d"], "Qh7h2c3dTs"),
    (&["AA,33", "any", "AA,44:0.2", "KsQs", "AA,AK:0.1"], "Kd8h2c"),
    (&["any", "any,22:0.5"], "Kd8h2c"),
    (&["QQ+,AK", "QQ+,AK", "QQ+,AK", "QQ+,AK", "JJ+,AK"], ""),
    (&["AA", "AA", "AA"], "Qh7h2c3dTs"),
    (&["AA", "AhKh"], "AsAd2c"),
    (&["AhKh", "AhQh"], ""),
    (&["AA", "KK:0"], ""),
    (&["AA", "K\"K"], ""),
];

/// Each bot answers once before the first hand, where it has no arena to ask, and once in a decision.
const PYTHON: &str = r#"
import json
from holdem import *

def attempt(work):
    try: return work()
    except ValueError: return None

def answers():
    for ranges, board in json.load(open("questions.json")):
        for form in (lambda text: text, range_weights):
            ask = lambda: range_equity(form(ranges[0]), board, map(form, ranges[1:]), 300, seed=7)
            log(json.dumps(attempt(ask)))
    log(json.dumps(range_equity(("Ah", "Kh"), [], "QQ+,AKs", 300, seed=7)))
    log(strengths(HANDS, ["Qh", "7h", "2h"]))
    log(strengths(HANDS[:9], ["Qh", "7h", "2h"]))

class Mine(Bot):
    has_asked = False
    def game_start(self, game): answers()
    def act(self, view):
        if not self.has_asked: answers()
        self.has_asked = True
        return CALL
run(Mine)"#;

const JAVASCRIPT: &str = r#"
import { readFileSync } from "node:fs";
import { CALL, HANDS, log, rangeEquity, rangeWeights, run, strengths } from "./holdem/index.js";

function attempt(work) {
  try { log(JSON.stringify(Object.values(work()))); }
  catch (error) { log(error instanceof RangeError ? "null" : error); }
}
function answers() {
  for (const [[own, ...others], board] of JSON.parse(readFileSync("questions.json"))) {
    for (const form of [String, (text) => Float64Array.from(rangeWeights(text))]) {
      attempt(() => rangeEquity(form(own), board, others.map(form), 300, 7));
    }
  }
  attempt(() => rangeEquity(["Ah", "Kh"], [], "QQ+,AKs", 300, 7));
  attempt(() => strengths(HANDS, ["Qh", "7h", "2h"]));
  attempt(() => strengths(HANDS.slice(0, 9), ["Qh", "7h", "2h"]));
}
run(class {
  gameStart() { answers(); }
  act() { if (!this.hasAsked) answers(); this.hasAsked = true; return CALL; }
}, import.meta);"#;

const C: &str = r#"
#include <stdio.h>
#include "holdem/holdem.h"

static const struct { const char *ranges[6]; holdem_card board[5]; } questions[] = {QUESTIONS};

static void show(holdem_range_equity_answer odds) {
    if (odds.error) puts("null");
    else printf("[%.17g,%.17g,%.17g,%.17g,%s]\n", odds.share, odds.win, odds.tie, odds.standard_error,
                odds.exact ? "true" : "false");
}

static void show_strengths(const holdem_hand *hands, int count) {
    uint32_t values[HOLDEM_HANDS];
    holdem_strengths(hands, count, (holdem_card[]){{"Qh"}, {"7h"}, {"2h"}}, 3, values);
    for (int n = 0; n < count; n++) printf("%c%u", n ? ',' : '[', values[n]);
    puts("]");
}

static holdem_action act(const holdem_view *view) {
    (void)view;
    static int decisions;
    static double weights[6][HOLDEM_HANDS];
    if (decisions++ > 0) return (holdem_action){.kind = HOLDEM_CALL};
    for (size_t turn = 0; turn < 2 * sizeof questions / sizeof *questions; turn++) {
        holdem_range ranges[6];
        int count = 0, cards = 0;
        for (const char *text; (text = questions[turn / 2].ranges[count]); count++) {
            bool as_text = turn % 2 == 0 || holdem_range_weights(text, weights[count]);
            ranges[count] = as_text ? (holdem_range){.text = text} : (holdem_range){.weights = weights[count]};
        }
        while (cards < 5 && questions[turn / 2].board[cards].text[0]) cards++;
        show(holdem_range_equity_seeded(ranges[0], questions[turn / 2].board, cards, ranges + 1, count - 1, 300, 7));
    }
    holdem_range own = {.hole = (holdem_card[]){{"Ah"}, {"Kh"}}}, other = {.text = "QQ+,\nAKs"};
    show(holdem_range_equity_seeded(own, NULL, 0, &other, 1, 300, 7));
    holdem_hand hands[HOLDEM_HANDS];
    for (int n = 0; n < HOLDEM_HANDS; n++) hands[n] = holdem_hand_at(n);
    show_strengths(hands, HOLDEM_HANDS);
    show_strengths(NULL, 9);
    return (holdem_action){.kind = HOLDEM_CALL};
}

int main(void) { return holdem_run((holdem_bot){.act = act}); }"#;

fn cards(text: &str) -> Vec<Card> {
    parse_cards(text).unwrap()
}

fn expected() -> Vec<Value> {
    let answer = |(ranges, board): (&[&str], &str)| {
        let ranges: Vec<Range> = ranges.iter().map(|text| text.parse().ok()).collect::<Option<_>>()?;
        let odds = Matchup::new(&ranges, &cards(board)).ok()?.equity(300, &mut Rng::new(7)).ok()?[0];
        Some(json!([odds.share(), odds.win(), odds.tie(), odds.standard_error(), odds.is_exact()]))
    };
    let mut answers: Vec<Value> =
        QUESTIONS.iter().flat_map(|&question| vec![answer(question).into(); 2]).collect();
    let kinds: Vec<_> = answers.iter().step_by(2).map(|answer| answer[4].as_bool()).collect();
    assert_eq!(
        kinds[..7],
        [Some(false), Some(true), Some(true), Some(false), Some(false), Some(false), None]
    );
    let values = strengths(Range::HANDS, &cards("Qh7h2h")).into_iter();
    let values: Vec<u32> = values.map(|found| found.map_or(0, Strength::value)).collect();
    answers.extend([answers[0].clone(), json!(values), json!(values[..9])]);
    answers
}

/// Plays the command, whose log must have every answer so many times.
fn check(scratch: &Scratch, command: &str, times: usize) {
    let questions = QUESTIONS
        .map(|(ranges, board)| (ranges, cards(board).into_iter().map(Card::as_str).collect::<Vec<_>>()));
    scratch.write("questions.json", json!(questions).to_string());
    seat(scratch, &format!("name = 'guest', command = {command}"), "seconds = 600");
    assert_plays_as_a_caller(scratch);
    let (log, expected) = (log(scratch), expected());
    assert_eq!(log.lines().count(), times * expected.len(), "{log}");
    for (line, expected) in log.lines().zip(expected.iter().cycle()) {
        let found: Value = line.split_once(' ').unwrap().1.parse().unwrap();
        let is_close = |(found, expected): (&Value, &Value)| {
            found == expected || (found.as_f64().unwrap() - expected.as_f64().unwrap()).abs() < 1e-14
        };
        match (found.as_array(), expected.as_array()) {
            (Some(found), Some(expected)) if found.len() == expected.len() => {
                assert!(found.iter().zip(expected).all(is_close), "{found:?} {expected:?}");
            }
            _ => assert_eq!(&found, expected),
        }
    }
}

#[test]
#[ignore = "needs python"]
fn python() {
    let scratch = starter("python");
    scratch.write("my bot/bot.py", PYTHON);
    check(&scratch, "['python3', 'my bot/bot.py']", 2);
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    let scratch = starter("js");
    scratch.write("my bot/bot.js", JAVASCRIPT);
    check(&scratch, "['node', 'my bot/bot.js']", 2);
}

#[test]
#[ignore = "slow"]
fn c() {
    let scratch = starter("c");
    let questions = QUESTIONS.map(|(ranges, board)| {
        let board: Vec<_> = cards(board).iter().map(|card| [card.as_str()]).collect();
        format!("{:?}", (ranges, board))
            .replace(['(', '['], "{")
            .replace([')', ']'], "}")
            .replace("{}", "{{\"\"}}")
    });
    scratch.write("my bot/bot.c", C.replace("QUESTIONS", &questions.join(",")));
    let checks = "-Wall -Wextra -Werror -fsanitize=undefined -fno-sanitize-recover";
    scratch.shell(&format!("cc {checks} -o native 'my bot'/bot.c 'my bot'/holdem/*.c")).succeeded();
    check(&scratch, "['./native']", 1);
}

#[test]
#[ignore = "needs python, node"]
fn every_kit_reads_and_refuses_the_same_text() {
    const PYTHON: &str = r#"python3 -c '
import json, sys, holdem
for text in json.load(sys.stdin.buffer):
    try: print([[index, weight] for index, weight in enumerate(holdem.range_weights(text)) if weight])
    except ValueError: print("null")'"#;
    const JAVASCRIPT: &str = r#"node --input-type=module -e '
import { readFileSync } from "node:fs";
import { rangeWeights } from "./holdem/index.js";
for (const text of JSON.parse(readFileSync(0, "utf8"))) {
  try { console.log(JSON.stringify([...rangeWeights(text).entries()].filter(([, weight]) => weight))); }
  catch (error) { console.log(error instanceof RangeError ? "null" : error); }
}'"#;
    let hands = [
        "AA", "77", "22", "AKs", "a5S", "A2s", "2A", "A9", "KQo", "54o", "109s", "Kx", "2x", "Qxo", "A♥",
        "10d", "kh", "5", "",
    ];
    let signs = [
        ",", ", ", " ", ";", "-", "-", " – ", "+", "+,", ":0.5,", " : 25 % ", ":0 ", ":2 ", ":1e-2\n", ":",
        "", "s",
    ];
    let mut rng = Rng::new(1);
    let mut texts = vec!["Any,AA:0".to_owned(), "xx:.5".to_owned()];
    for count in (1..=4).cycle().take(4_000) {
        let mut pick = |items: &[&'static str]| items[rng.below(items.len() as u64) as usize];
        texts.push((0..=count).map(|turn| pick(if turn % 2 == 0 { &hands } else { &signs })).collect());
    }
    let read = |text: &String| {
        let range: Range = text.parse().ok()?;
        Some(range.weights().iter().copied().enumerate().filter(|&(_, weight)| weight > 0.0).collect())
    };
    let expected: Vec<Option<Vec<(usize, f64)>>> = texts.iter().map(read).collect();
    assert!((500..3_500).contains(&expected.iter().flatten().count()));
    for (language, script) in [("python", PYTHON), ("js", JAVASCRIPT)] {
        let scratch = starter(language);
        scratch.write("texts", json!(texts).to_string());
        let answers = scratch.shell(&format!("cd 'my bot' && {script} < ../texts")).succeeded().stdout;
        assert_eq!(answers.lines().count(), texts.len());
        for ((text, expected), answer) in texts.iter().zip(&expected).zip(answers.lines()) {
            assert_eq!(
                &serde_json::from_str::<Option<Vec<_>>>(answer).unwrap(),
                expected,
                "{language}: {text:?}"
            );
        }
    }
}
