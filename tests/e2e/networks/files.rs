//! A network as a folder, a file, a zip, a module and a league's entry.

use std::fs;
use std::io::Write;

use holdem_engine::training::OBSERVATION_LEN;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::onnx::Graph;
use super::{CALLS, hands_of, network_with, play};
use crate::support::Scratch;

/// Writes a network that calls, with its weights in `side_file`.
fn write_with_side_file(scratch: &Scratch, folder: &str, name: &str, side_file: &str) {
    let graph = Graph::new().side_floats("w", &[OBSERVATION_LEN, 5], side_file).node("MatMul x w", "y");
    scratch.write(&format!("{folder}/{name}"), graph.outputs(&["y"]));
    scratch.write(
        &format!("{folder}/{side_file}"),
        CALLS.map(f32::to_le_bytes).concat().repeat(OBSERVATION_LEN),
    );
}

#[test]
fn every_form_of_a_network_is_the_same_module_and_has_no_other_files() {
    let scratch = Scratch::with_tools();
    write_with_side_file(&scratch, "net", "policy.onnx", "model.onnx.data");
    scratch.write("net/policy.toml", "observation = 1");
    let built = scratch.arena(&["bot", "build", "net", "--out", "net.wasm", "--json"]).succeeded().json();
    assert_eq!(built["language"], "onnx");
    assert_eq!(hands_of(&scratch, "net.wasm"), hands_of(&scratch, "call"));

    write_with_side_file(&scratch, "other", "model.onnx", "model.onnx.data");
    scratch.write("other/policy.toml", "observation = 1");
    for clutter in ["train.py", "plot.py", "old.onnx.data", "requirements.txt"] {
        scratch.write(&format!("net/{clutter}"), "no part of the bot");
    }
    let mut zip = ZipWriter::new(fs::File::create(scratch.path("all.zip")).unwrap());
    for (name, bytes) in scratch.files("net") {
        zip.start_file(format!("net/{name}"), SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap();
    scratch.arena(&["bot", "pack", "net"]).succeeded();

    let forms = ["net.wasm", "./net", "net/policy.onnx", "other/model.onnx", "all.zip", "net/bot.zip"];
    let entrants = forms.map(|bot| format!("{{ name = '{}', bot = '{bot}' }}", bot.replace('/', " ")));
    let event =
        format!("format = 'cash'\ngames = 1\nhands_per_game = 1\nentrants = [{}]", entrants.join(", "));
    // The flag is for Python bots only.
    scratch.run("run", &event, &["--unsandboxed"]);
    let modules: Vec<_> = scratch.files("run/bots").into_values().collect();
    assert!(modules == [fs::read(scratch.path("net.wasm")).unwrap()], "{} modules", modules.len());
}

#[test]
fn a_network_cannot_take_another_authors_weights() {
    let scratch = Scratch::with_tools();
    write_with_side_file(&scratch, "all", "ann.onnx", "bo.onnx.data");
    play(&scratch, "all/ann.onnx", "run", "").refused("`bo.onnx.data`, which is missing");

    scratch
        .shell("mkdir ann && mv all/ann.onnx ann/policy.onnx && ln -s ../all/bo.onnx.data ann")
        .succeeded();
    play(&scratch, "./ann", "run", "").refused("is a link that leads out of the bot's folder");
}

#[test]
#[ignore = "needs python"]
fn a_folder_with_a_script_to_start_from_is_a_python_bot() {
    let scratch = Scratch::with_tools();
    scratch.write("mine/policy.onnx", "only data");
    scratch.write("mine/bot.py", crate::source_bots::caller("assert open('policy.onnx').read()", "pass"));
    assert_eq!(hands_of(&scratch, "./mine"), hands_of(&scratch, "call"));
}

#[test]
fn a_league_takes_networks_and_keeps_them() {
    let scratch = Scratch::with_tools();
    let league =
        |words: &[&str]| scratch.arena(&[&["league", words[0], "club", "--json"], &words[1..]].concat());
    scratch.write(
        "rules.toml",
        "format = 'cash'\ngames = 2\nhands_per_game = 5\nlimits.fuel_per_hand = 1_000_000",
    );
    league(&["init", "--event", "rules.toml"]).succeeded();
    scratch.write("all/Ann/policy.onnx", network_with(&CALLS));
    write_with_side_file(&scratch, "all", "Bo.onnx", "Bo.onnx.data");
    scratch.write("all/Cy.onnx", network_with(&[0.0; 4]));
    scratch.write("di/policy.onnx", network_with(&[0.0, 0.0, 1.0, 0.0, 0.0]));

    let report = league(&["submit", "all"]).exited(1).json();
    let submissions = report["submissions"].as_array().unwrap();
    let entered: Vec<_> =
        submissions.iter().map(|one| format!("{} {}", one["name"], one["entered"])).collect();
    assert_eq!(entered, ["\"Ann\" true", "\"Bo\" true", "\"Cy\" false"]);
    assert_eq!(league(&["submit", "di", "--author", "Di"]).succeeded().json()["name"], "di");

    scratch.shell("rm -r all di").succeeded();
    league(&["night"]).succeeded();
    scratch.arena(&["verify", "club/nights/1", "--rerun"]).succeeded();
}
