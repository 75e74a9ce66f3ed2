//! What a released arena has stored, and what later changes to the arena do to a run.

use serde_json::json;

use crate::guests::{CALLER, Script, c_bot};
use crate::support::{LIVELY_CASH, Scratch, repository};

/// A scratch folder with a copy of one of the release's folders, as `name`.
pub fn released(fixture: &str, name: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.copy(repository().join("tests/fixtures/release-972f17e").join(fixture).to_str().unwrap(), name);
    scratch
}

#[track_caller]
pub fn assert_all_rerun(scratch: &Scratch, command: &[&str]) {
    let report = scratch.arena(&[command, &["--rerun", "--json"]].concat()).succeeded().json();
    assert!(report["hands"].as_u64() > Some(0) && report["not_rerun"] == 0, "{report}");
}

/// Leaves the run as a crash after its second game would.
fn cut_short(scratch: &Scratch) {
    scratch.edit("run/run.json", |text| text.replace("\"complete\": true", "\"complete\": false"));
    scratch.shell("truncate --size 192 run/journal.bin && rm run/standings.csv").succeeded();
}

#[test]
fn a_released_run_and_comparison_rerun_without_a_program_name() {
    for fixture in ["run", "comparison"] {
        let scratch = released(fixture, "run");
        assert_all_rerun(&scratch, &["verify", "run"]);
        assert_eq!(
            scratch.arena(&["replay", "run", "g2t1h1", "--json"]).succeeded().json()["matches_log"],
            true
        );
        scratch.arena(&["report", "run", "--out", "site"]).succeeded();
        let standings = scratch.arena(&["standings", "run", "--json"]).succeeded().json();
        assert_eq!(standings["standings"][0]["player"], scratch.rows("run/standings.csv")[0]["player"]);
        let exported = scratch.arena(&["export", "run", "--format", "phh"]).succeeded().stdout;
        assert_eq!(exported.matches("_hand_id").count(), scratch.rows("run/hands.csv").len());

        // Its module folds if it has a name.
        scratch.edit("run/run.json", |text| text.replacen('{', "{\"wasi_argv0\": true,", 1));
        scratch.arena(&["verify", "run", "--rerun"]).exited(1);
    }
}

#[test]
fn a_released_run_resumes_to_the_same_bytes() {
    let scratch = released("run", "run");
    scratch.copy("run", "whole");
    cut_short(&scratch);
    assert!(
        scratch.arena(&["run", "--resume", "--out", "run"]).succeeded().stderr.contains("Played 8 games")
    );
    assert_eq!(scratch.differences("run", "whole"), [""; 0]);
}

#[test]
fn a_run_without_a_query_version_is_answered_as_the_release_answered() {
    let question = r#""query":"equity","hole":["Jc","Td"],"board":["9s","8h","2d"],"opponents":3,"samples":500,"seed":1"#;
    let text = format!("{{{question},\"sampler\":2}}\n{{\"query\":\"skip_hand_end\"}}\n");
    let on_game = "(call $say) (call $read) (call $echo) (call $read) (call $echo)";
    let scratch = crate::guest_game::play(&Script { text: text.as_bytes(), on_game, ..CALLER }.module());
    let answers =
        || scratch.arena(&["replay", "run", "g1t1h1", "--json"]).succeeded().json()["logs"].to_string();
    assert!(answers().contains(":0.39,") && !answers().contains("error"), "{}", answers());

    scratch.edit("run/run.json", |text| text.replace("\"query_version\": 2,", ""));
    assert!(
        answers().contains(":0.3746666666666667,") && answers().contains("the queries are"),
        "{}",
        answers()
    );
    scratch.edit("run/run.json", |text| text.replacen('{', "{\"query_version\": 3,", 1));
    assert_eq!(scratch.arena(&["verify", "run", "--rerun", "--json"]).json()["not_rerun"], 1);
}

#[test]
#[ignore = "needs zig"]
fn a_new_run_gives_a_module_its_program_name_and_records_that() {
    let scratch = crate::guest_game::play(&c_bot(
        r#"size_t count, size; uint8_t *arguments[2], text[9];
           if (__wasi_args_sizes_get(&count, &size) || __wasi_args_get(arguments, text)) abort();
           fprintf(stderr, "%zu %zu %s\n", count, size, (char *)arguments[0])"#
            .replace('\n', "")
            .as_str(),
    ));
    assert!(crate::guest_game::log(&scratch).starts_with("g1t1h1 1 4 bot\n"));
    assert_eq!(scratch.json("run/run.json")["wasi_argv0"], true);
}

#[test]
fn another_wasmtime_stops_only_wasm_bots_and_another_play_version_stops_all() {
    let scratch = Scratch::new();
    scratch.run("whole", LIVELY_CASH, &["--games", "4"]);
    scratch.run("with-rock", &LIVELY_CASH.replace("textbook", "rock"), &["--games", "4"]);
    let bumped = |from: &str, field: &str, value| {
        scratch.copy(from, "run");
        let mut manifest = scratch.json("run/run.json");
        manifest[field] = value;
        scratch.write("run/run.json", serde_json::to_string_pretty(&manifest).unwrap());
    };
    let resume = || {
        cut_short(&scratch);
        scratch.arena(&["run", "--resume", "--out", "run"])
    };

    bumped("whole", "wasmtime_version", json!("47.0.0"));
    assert_all_rerun(&scratch, &["verify", "run"]);
    resume().succeeded();
    assert_eq!(scratch.differences("run", "whole"), ["run.json"]);

    bumped("with-rock", "wasmtime_version", json!("47.0.0"));
    assert_eq!(scratch.arena(&["verify", "run", "--rerun", "--json"]).succeeded().json()["not_rerun"], 1);
    resume().refused("rock would play differently: wasmtime 47.0.0 counted its fuel");

    bumped("whole", "play_version", json!(2));
    resume().refused("textbook would play differently: the run has play version 2");
}
