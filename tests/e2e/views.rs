//! What bots are told: all that they may know, the same for every kind of bot, and nothing more.

use std::collections::{BTreeMap, BTreeSet};

use holdem_sdk::{Card, Rng, parse_cards};
use serde_json::{Value, json};

use crate::guests::{CALLER, Script};
use crate::support::{Row, Scratch, items};

fn messages(scratch: &Scratch, log: &str) -> Vec<(String, Value)> {
    let parse = |line: &str| {
        line.split_once(' ').and_then(|(id, text)| Some((id.to_owned(), serde_json::from_str(text).ok()?)))
    };
    scratch.read(log).lines().map(|line| parse(line).unwrap()).collect()
}

/// Every string that is a card, wherever it stands.
fn cards_in(value: &Value) -> BTreeSet<Card> {
    match value {
        Value::String(text) if text.len() == 2 => text.parse().into_iter().collect(),
        Value::Array(values) => values.iter().flat_map(cards_in).collect(),
        Value::Object(fields) => fields
            .iter()
            .filter(|(key, _)| *key != "actions")
            .flat_map(|(_, value)| cards_in(value))
            .collect(),
        _ => BTreeSet::new(),
    }
}

fn check_message(message: &Value, hand: &Row) {
    let me = items(hand, "players").iter().position(|&name| name == "spy").unwrap();
    let (holes, board) = (items(hand, "hole_cards"), parse_cards(&hand["board"]).unwrap());
    let mut allowed: BTreeSet<Card> = parse_cards(holes[me]).unwrap().into_iter().collect();
    let column = |key: &str| {
        message["players"]
            .as_array()
            .unwrap()
            .iter()
            .map(|player| player[key].as_i64().unwrap())
            .collect::<Vec<_>>()
    };
    let chips =
        |name: &str| items(hand, name).iter().map(|stack| stack.parse().unwrap()).collect::<Vec<i64>>();
    if message["type"] == "act" {
        let street =
            ["preflop", "flop", "turn", "river"].iter().position(|&name| message["street"] == name).unwrap();
        allowed.extend(&board[..[0, 3, 4, 5][street]]);
        let rest = hand["actions"].strip_prefix(message["actions"].as_str().unwrap()).unwrap();
        let letter = if message["to_call"] == 0 { 'x' } else { 'c' };
        assert!(rest.trim_start_matches([' ', '/']).starts_with(&format!("{}{letter}", me + 1)));
        assert_eq!(
            column("stack").iter().sum::<i64>() + message["pot"].as_i64().unwrap(),
            chips("stacks_before").iter().sum::<i64>()
        );
        for key in ["small_blind", "big_blind", "ante", "big_blind_ante", "dead_small_blind"] {
            assert_eq!(message[key].to_string(), hand[key]);
        }
    } else {
        allowed.extend(&board);
        allowed.extend(
            items(hand, "shown")
                .iter()
                .flat_map(|number| parse_cards(holes[number.parse::<usize>().unwrap() - 1]).unwrap()),
        );
        let nets: Vec<i64> = chips("stacks_after")
            .iter()
            .zip(chips("stacks_before"))
            .map(|(after, before)| after - before)
            .collect();
        assert_eq!(
            (column("stack"), column("net"), &message["actions"]),
            (chips("stacks_after"), nets, &json!(hand["actions"]))
        );
    }
    assert_eq!((cards_in(message), &message["you"]), (allowed, &json!(me + 1)), "{message}");
    let text = message.to_string();
    assert!(!text.contains(&hand["deal_seed"]) && !text.contains("nibbler"));
}

#[test]
fn a_message_holds_the_cards_that_its_player_may_see_and_no_others() {
    let mut rng = Rng::new(1);
    for case in 0..24 {
        let event = format!(
            "betting = '{}'\nseats = {}\nstack = {}\ngames = 6\nmax_rounds = 40\n\
             levels = [{{ small_blind = 5, big_blind = 10, ante = {}, big_blind_ante = {} }}]\n\
             entrants = [{{ bot = 'spy', stack = 3000 }}, {{ bot = 'nibbler', copies = {} }}, {{ bot = 'unruly' }}, {{ bot = 'call' }}]",
            ["no-limit", "pot-limit", "fixed-limit"][case % 3],
            2 + rng.below(8),
            1 + rng.below(900),
            rng.below(3),
            rng.below(2) * 10,
            1 + rng.below(12),
        );
        let scratch = Scratch::new();
        scratch.run("run", &event, &["--seed", &case.to_string()]);
        let hands: BTreeMap<_, _> =
            scratch.rows("run/hands.csv").into_iter().map(|row| (row["hand_id"].clone(), row)).collect();
        let messages = messages(&scratch, "run/logs/1-spy.log");
        for (id, message) in messages.iter().filter(|(_, message)| message["type"] != "game_start") {
            assert_eq!(message["hand"], **id);
            check_message(message, &hands[id]);
        }
        let dealt_in = hands.values().filter(|hand| items(hand, "players").contains(&"spy")).count();
        assert_eq!(messages.iter().filter(|(_, message)| message["type"] == "hand_end").count(), dealt_in);
    }
}

#[test]
fn a_wasm_bot_and_a_compiled_in_bot_are_told_the_same() {
    let scratch = Scratch::new();
    let echo = Script {
        on_game: "(call $echo)",
        on_act: "(call $echo) (call $call)",
        on_end: "(call $echo)",
        ..CALLER
    };
    scratch.write("echo.wasm", echo.module());
    for (out, bot) in [("compiled", "spy"), ("wasm", "echo.wasm")] {
        let event = format!(
            "games = 20\npayouts = [62.5, 25]\nentrants = [{{ bot = '{bot}', name = 'spy' }}, {{ bot = 'nibbler', copies = 11 }}]"
        );
        scratch.run(out, &event, &[]);
    }
    assert_eq!(scratch.read("compiled/logs/1-spy.log"), scratch.read("wasm/logs/1-spy.log"));

    let starts: Vec<Value> = messages(&scratch, "wasm/logs/1-spy.log")
        .into_iter()
        .map(|(_, message)| message)
        .filter(|message| message["type"] == "game_start")
        .collect();
    let (id, seed) = (&starts[0]["id"], &starts[0]["seed"]);
    let expected = json!({"type": "game_start", "protocol": 1, "format": "tournament", "betting": "no-limit", "id": id, "entrants": 12, "payouts": [62.5, 25], "seed": seed});
    assert_eq!(starts[0], expected);
    let distinct =
        |key: &str| starts.iter().map(|start| start[key].as_u64().unwrap()).collect::<BTreeSet<_>>();
    assert!(
        distinct("id").len() > 5
            && distinct("seed").len() == 20
            && distinct("seed").last() < Some(&(1 << 53))
    );
}
