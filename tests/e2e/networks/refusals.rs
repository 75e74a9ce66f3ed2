//! What an author is told about a network that cannot play.

use std::collections::BTreeSet;
use std::fs;

use holdem_engine::training::OBSERVATION_LEN;

use super::onnx::{FLOAT, Graph, INT32};
use super::{CALLS, network_with, play};
use crate::support::{Scratch, repository};

#[test]
fn a_network_that_cannot_play_is_refused_by_name() {
    let scratch = Scratch::with_tools();
    let calls = || Graph::new().fixed_scores(&CALLS);
    let taking = |data_type, shape: &[usize]| {
        Graph::default().input("x", data_type, shape).node("Identity x", "y").outputs(&["y"])
    };
    let weights_in = |location| {
        Graph::new().side_floats("w", &[OBSERVATION_LEN, 5], location).node("MatMul x w", "y").outputs(&["y"])
    };
    for outside in ["outside.data", "net/weights.bin"] {
        scratch.write(outside, vec![0; OBSERVATION_LEN * 20]);
    }
    scratch.write("net/short.data", [0; 8]);
    let wrong_len = format!(
        "`x` has the shape [1, 100], but version 1 of the observation has the shape [1, {OBSERVATION_LEN}]"
    );
    for (network, cause) in [
        (b"version https://git-lfs".to_vec(), "is not an ONNX file"),
        (Vec::new(), "is not an ONNX file"),
        (network_with(&CALLS)[..5_000].to_vec(), "is cut short"),
        (
            calls().node("LSTM y", "a").node("Det a", "z").outputs(&["z"]),
            "uses the operators Det, LSTM, which",
        ),
        (calls().node("Multinomial y", "z").outputs(&["z"]), "put choose = \"sample\" in policy.toml"),
        (taking(FLOAT, &[1, 100]), &wrong_len),
        (taking(FLOAT, &[32, OBSERVATION_LEN]), "`x` has the shape [32, "),
        (taking(INT32, &[1, OBSERVATION_LEN]), "`x` must take floats"),
        (calls().input("m", FLOAT, &[1, 4]).outputs(&["y"]), "`m` has the shape [1, 4], but the action mask"),
        (calls().input("m", FLOAT, &[5]).input("h", FLOAT, &[8]).outputs(&["y"]), "3 inputs (`x`, `m`, `h`)"),
        (network_with(&[0.0; 7]), "which are [0.5, 1, all-in]; `y` has the shape [1, 7]"),
        (calls().node("MatMul y w", "z").outputs(&["z"]), "the network cannot be run"),
        (weights_in("policy.onnx.data"), "`policy.onnx.data`, which is missing"),
        (weights_in("../outside.data"), "`../outside.data`, but a side file must be in the same folder"),
        (weights_in("weights.bin"), "`weights.bin`, but the name of a side file must end in .data"),
        (weights_in("short.data"), "\"short.data\": file too short"),
    ] {
        scratch.write("net/policy.onnx", network);
        play(&scratch, "./net", "run", "").refused(cause);
    }
    scratch.arena(&["bot", "build", "net"]).refused("file too short");
    assert!(!scratch.path("net/bot.wasm").exists());
}

#[test]
fn a_mistake_in_the_settings_is_refused() {
    let scratch = Scratch::with_tools();
    let action = Graph::new().fixed_scores(&CALLS).node("ArgMax y axis=1", "action");
    scratch.write("net/policy.onnx", action.outputs(&["action"]));
    for (settings, cause) in [
        ("observation = 1\nbet_size = [1]", "policy.toml: line 2: unknown field `bet_size`"),
        ("observation = 2", "version 2 of the observation, but this arena has version 1"),
        ("bet_sizes = ['huge']", "\"huge\" is not a bet size"),
        ("bet_sizes = [true]", "a bet size is a share of the pot"),
        ("bet_sizes = [1, 0.5]", "from the smallest to the largest"),
        ("choose = 'worst'", "expected `best` or `sample`"),
        ("choose = 'sample'", "`action` is one action, but choose = \"sample\""),
        ("choose =", "policy.toml: line 1: "),
    ] {
        scratch.write("net/policy.toml", settings);
        play(&scratch, "./net", "run", "").refused(cause);
    }
}

#[test]
fn the_manual_lists_the_operators() {
    let names_in = |file: &str, start: &str, end: &str| {
        let text = fs::read_to_string(repository().join(file)).unwrap();
        let list = text.split_once(start).unwrap().1.split_once(end).unwrap().0;
        list.split(['`', ' ', '\n'])
            .map(str::to_owned)
            .filter(|word| word.starts_with(char::is_uppercase))
            .collect::<BTreeSet<_>>()
    };
    let mut registered = names_in("bots/policy/src/operators.rs", "\noperators! {", "}");
    registered.insert("Constant".into());
    assert_eq!(names_in("docs/reference/networks.md", "| Operators |", "\n\n"), registered);
}
