//! Bots that are ONNX networks. The tests share a cache, so that the code that plays them is compiled once.

mod files;
mod onnx;
mod playing;
mod refusals;

use crate::support::{Finished, Scratch};
use onnx::Graph;

/// Scores for the default menu.
const CALLS: [f32; 5] = [0.0, 1.0, 0.0, 0.0, 0.0];

fn network_with(scores: &[f32]) -> Vec<u8> {
    Graph::new().fixed_scores(scores).outputs(&["y"])
}

/// Plays 60 hands into `out`, with more lines for the event.
fn play(scratch: &Scratch, bot: &str, out: &str, settings: &str) -> Finished {
    scratch.play_random(bot, 20, out, settings)
}

/// The hand log of a bot that must play without a fault.
#[track_caller]
fn hands_of(scratch: &Scratch, bot: &str) -> String {
    play(scratch, bot, "hands", "").succeeded();
    assert_eq!(scratch.rows("hands/faults.csv"), []);
    let hands = scratch.read("hands/hands.csv");
    std::fs::remove_dir_all(scratch.path("hands")).unwrap();
    hands
}
