//! What a network is shown, and what is made of its output.

use holdem_engine::training::OBSERVATION_LEN;

use super::onnx::{BOOL, FLOAT, Graph, INT32};
use super::{CALLS, hands_of, network_with, play};
use crate::support::{BETTINGS, Scratch};

#[test]
fn the_sandbox_has_the_engines_observation_and_menu() {
    let scratch = Scratch::with_tools();
    let network = Graph::new()
        .floats("scale", &[], &[4096.0])
        .integers("places", 1..=OBSERVATION_LEN as i32)
        .integers("divisors", [7, 29, 23, 11, 5])
        .node("Mul x scale", "scaled")
        .node(&format!("Cast scaled to={INT32}"), "whole")
        .node("Mul whole places", "terms")
        .node("ReduceSum terms", "checksum")
        .node("Mod checksum divisors", "remainders")
        .node(&format!("Cast remainders to={FLOAT}"), "scores");
    scratch.write("net/policy.onnx", network.outputs(&["scores"]));
    scratch.write("net/policy.toml", "observation = 1\nbet_sizes = ['min', 0.75, 'all-in']\nchoose = 'best'");
    for (betting, seats) in BETTINGS.into_iter().zip([9, 2, 4]) {
        let hands = |bot: &str, out: &str| {
            let event = format!(
                "betting = '{betting}'\nseats = {seats}\ngames = 20\nstack = 2000\nhands_per_level = 5\n\
                 levels = [{{ small_blind = 5, big_blind = 10 }}, {{ small_blind = 50, big_blind = 100, ante = 7 }}]\n\
                 entrants = [{{ name = 'mine', bot = '{bot}', copies = {} }}, {{ bot = 'nibbler' }}]",
                seats - 1
            );
            scratch.run(out, &event, &[]);
            scratch.read(&format!("{out}/hands.csv"))
        };
        let is_same = hands("./net", betting) == hands("checksum-policy", &format!("{betting}-native"));
        assert!(is_same, "the embedded module differs from the engine in {betting}; run bots/policy/build");
    }
}

#[test]
fn the_best_legal_action_is_played_from_the_first_output_that_fits() {
    let scratch = Scratch::with_tools();
    let calls = Graph::new().fixed_scores(&CALLS).node("ReduceSum y", "value");
    let unbatched = Graph::default()
        .input("x", FLOAT, &[OBSERVATION_LEN])
        .floats("b", &[5], &CALLS)
        .node("ReduceMin x", "zero")
        .node("Add zero b", "y");
    let expected = hands_of(&scratch, "call");
    for network in [
        calls.clone().outputs(&["value", "y"]),
        calls.node("ArgMax y axis=1 keepdims=0", "action").outputs(&["action", "value"]),
        unbatched.outputs(&["y"]),
    ] {
        scratch.write("net.onnx", network);
        assert_eq!(hands_of(&scratch, "net.onnx"), expected);
    }

    // A fold is masked where checking is free, and then the pot-sized bet is best.
    scratch.write("net.onnx", network_with(&[2.0, 0.0, 0.0, 1.0, 0.0]));
    assert_ne!(hands_of(&scratch, "net.onnx"), hands_of(&scratch, "fold"));
}

#[test]
fn a_second_input_gets_the_mask() {
    let scratch = Scratch::with_tools();
    let scores = [4.0, 1.0, 2.0, 3.0, 0.5];
    scratch.write("plain.onnx", network_with(&scores));
    let expected = hands_of(&scratch, "plain.onnx");
    for data_type in [BOOL, FLOAT] {
        let network = Graph::default()
            .input("legal", data_type, &[1, 5])
            .input("x", FLOAT, &[1, OBSERVATION_LEN])
            .fixed_scores(&scores)
            .node(&format!("Cast legal to={FLOAT}"), "factors")
            .node("Mul y factors", "masked")
            .node("ArgMax masked axis=1", "action");
        scratch.write("masked.onnx", network.outputs(&["action"]));
        assert_eq!(hands_of(&scratch, "masked.onnx"), expected);
    }
}

#[test]
fn sampling_follows_the_softmax_and_the_seed() {
    let scratch = Scratch::with_tools();
    let logits = Graph::new().fixed_scores(&[0.0, 3.0_f32.ln()]);
    scratch.write("policy.toml", "bet_sizes = []\nchoose = 'sample'");
    scratch.write("logits.onnx", logits.clone().outputs(&["y"]));
    scratch.write("probabilities.onnx", logits.node("Softmax y", "s").node("Abs s", "p").outputs(&["p"]));
    let run = |bot: &str, out: &str| {
        let entrants = format!("entrants = [{{ name = 'mine', bot = '{bot}' }}, {{ bot = 'all-in' }}]");
        scratch.run(out, &format!("format = 'cash'\ngames = 40\nhands_per_game = 50\n{entrants}"), &[]);
        scratch.rows(&format!("{out}/hands.csv"))
    };
    for (bot, out) in [("logits.onnx", "logits"), ("probabilities.onnx", "probabilities")] {
        // As the big blind it decides once, against an all-in.
        let hands = run(bot, out);
        let big_blinds: Vec<_> = hands.iter().filter(|hand| hand["players"].starts_with("mine")).collect();
        let folds = big_blinds.iter().filter(|hand| hand["board"].is_empty()).count();
        assert!(
            big_blinds.len() == 1_000 && (200..300).contains(&folds),
            "{bot}: {folds} of {}",
            big_blinds.len()
        );
        assert!(hands == run(bot, &format!("{out}-again")));
    }
}

#[test]
fn a_score_that_is_not_a_number_or_an_action_off_the_menu_is_a_fault() {
    let scratch = Scratch::with_tools();
    let too_many =
        Graph::new().fixed_scores(&[0.0, 0.0, 0.0, 0.0, 0.0, 1.0]).node("ArgMax y axis=1", "action");
    for (out, network, detail) in [
        ("nan", network_with(&[0.0, f32::NAN, 1.0, 0.0, 0.0]), "the network's score for action 1 is NaN"),
        ("off", too_many.outputs(&["action"]), "the network chose action 5, outside 0 to 4"),
    ] {
        scratch.write("net.onnx", network);
        play(&scratch, "net.onnx", out, "").succeeded();
        let fault = &scratch.rows(&format!("{out}/faults.csv"))[0];
        assert!(fault["kind"] == "crash" && fault["detail"].contains(detail), "{fault:?}");
    }
}

#[test]
fn a_million_weights_take_a_small_part_of_the_default_fuel() {
    let scratch = Scratch::with_tools();
    let width = 1_000_000 / OBSERVATION_LEN + 1;
    let network = Graph::new()
        .floats("first", &[width, OBSERVATION_LEN], &vec![0.01; width * OBSERVATION_LEN])
        .floats("second", &[5, width], &vec![0.01; 5 * width])
        .node("Gemm x first transB=1", "sums")
        .node("Tanh sums", "hidden")
        .node("Gemm hidden second transB=1", "scores");
    scratch.write("net.onnx", network.outputs(&["scores"]));
    play(&scratch, "net.onnx", "enough", "[limits]\nfuel = 4_000_000").succeeded();
    assert_eq!(scratch.rows("enough/faults.csv"), []);
    play(&scratch, "net.onnx", "short", "[limits]\nfuel = 1_000_000").succeeded();
    assert_eq!(scratch.rows("short/faults.csv")[0]["kind"], "fuel");
    play(&scratch, "net.onnx", "small", "[limits]\nmemory_mb = 4").refused("loading the network was stopped");
}
