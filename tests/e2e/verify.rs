//! `arena verify` on run folders: honest ones pass, and any tampering is found.

use holdem_sdk::Rng;
use serde_json::Value;

use crate::support::{ANTES, BETTINGS, LIVELY_CASH, LIVELY_TOURNAMENT, Scratch, rough_tournament};

const FILES: [&str; 5] = ["hands.csv", "games.csv", "finishes.csv", "faults.csv", "standings.csv"];

/// A small run in `honest`, and the CSV files that it has.
fn honest_run(event: &str) -> (Scratch, Vec<&'static str>) {
    let scratch = Scratch::new();
    scratch.run("honest", &event.replace("bot = \"rock\"", "bot = \"native-rock\""), &["--games", "16"]);
    let files = FILES.into_iter().filter(|file| scratch.path("honest").join(file).exists()).collect();
    (scratch, files)
}

/// Tampers with a copy of the honest run, and returns the report.
fn caught(
    scratch: &Scratch,
    file: &str,
    flags: &[&str],
    tamper: impl FnOnce(&mut Vec<Vec<String>>),
) -> Value {
    scratch.copy("honest", "run");
    scratch.edit_rows(&format!("run/{file}"), tamper);
    let report = scratch.arena(&[&["verify", "run", "--json"], flags].concat()).exited(1).json();
    assert!(
        (1..=4).contains(&report["failed"].as_u64().unwrap()),
        "one change should not flood the report: {report}"
    );
    report
}

/// Another value of the same shape.
fn altered(column: &str, value: &str) -> String {
    let last = value.chars().last();
    match column {
        "betting" => "fixed-limit".to_owned(),
        "dead_small_blind" => (value == "false").to_string(),
        "hole_cards" => value.rsplit('|').collect::<Vec<_>>().join("|"),
        "board" => format!("{value}2c"),
        "actions" => format!("{value} 1f"),
        "deal_seed" => format!("{}{}", &value[..31], if last == Some('0') { 1 } else { 0 }),
        "kind" => if value == "crash" { "fuel" } else { "crash" }.to_owned(),
        _ if value == "0" || value.contains('.') => "77".to_owned(),
        _ => format!("{value}1"),
    }
}

#[test]
fn honest_runs_pass_with_and_without_their_bots() {
    let rough = BETTINGS
        .into_iter()
        .zip([2, 3, 9])
        .map(|(betting, seats)| rough_tournament(betting, seats, ANTES[3]));
    for event in rough.chain([LIVELY_TOURNAMENT, LIVELY_CASH].map(str::to_owned)) {
        let scratch = Scratch::new();
        let hands = scratch.run("run", &event, &["--json"]).json()["hands"].clone();
        scratch.run("unlogged", &event, &["--no-log"]);
        for arguments in ["run", "run --rerun", "unlogged --rerun"] {
            let report = scratch.shell(&format!("$ARENA verify --json {arguments}")).succeeded().json();
            assert_eq!(
                (&report["hands"], &report["failed"], &report["failures"]),
                (&hands, &0.into(), &Value::Array(vec![]))
            );
        }
        scratch.arena(&["verify", "unlogged"]).refused("only with --rerun");
    }
}

#[test]
fn an_edit_to_any_column_is_named_with_both_values() {
    let mut rng = Rng::new(1);
    for event in [LIVELY_TOURNAMENT, LIVELY_CASH] {
        let (scratch, files) = honest_run(event);
        for file in files {
            let rows = scratch.rows(&format!("honest/{file}"));
            let columns = rows[0].keys().filter(|&column| file != "faults.csv" || column != "hand_id");
            for (column, index) in columns
                .flat_map(|column| {
                    [(column, rng.below(rows.len() as u64) as usize), (column, rows.len() - 1)]
                })
                .collect::<Vec<_>>()
            {
                let (old, new) = (&rows[index][column], altered(column, &rows[index][column]));
                let report =
                    caught(&scratch, file, if file == "faults.csv" { &["--rerun"] } else { &[] }, |rows| {
                        let place = rows[0].iter().position(|title| title == column).unwrap();
                        rows[index + 1][place] = new.clone();
                    });
                let (failure, context) =
                    (&report["failures"][0], format!("{file} {column} {index}: {report}"));
                assert!(
                    failure["file"].as_str().unwrap().ends_with(file) && failure["line"] == index + 2,
                    "{context}"
                );
                assert!(
                    failure["field"] == **column
                        && failure["found"].as_str().unwrap().starts_with(new.trim()),
                    "{context}"
                );
                assert!(
                    ["actions", "player"].contains(&&**column) || failure["expected"] == **old,
                    "{context}"
                );
                assert!(file != "hands.csv" || failure["hand"] == *rows[index]["hand_id"], "{context}");
            }
        }
    }
}

#[test]
fn a_dropped_doubled_or_moved_row_is_found_wherever_it_is() {
    let mut rng = Rng::new(2);
    for event in [LIVELY_TOURNAMENT, LIVELY_CASH] {
        let (scratch, files) = honest_run(event);
        for file in files {
            let rows = scratch.rows(&format!("honest/{file}"));
            let end_of_a_game =
                rows.iter().position(|row| row.get("game").is_some_and(|game| game == "3")).unwrap_or(2);
            for line in [1, end_of_a_game, 1 + rng.below(rows.len() as u64) as usize, rows.len()] {
                caught(&scratch, file, &[], |rows| drop(rows.remove(line)));
                caught(&scratch, file, &[], |rows| rows.insert(line, rows[line].clone()));
                // Faults within one hand have no order that the log alone can show.
                let other = if line == rows.len() { line - 1 } else { line + 1 };
                if file != "faults.csv" || rows[line - 1]["hand_id"] != rows[other - 1]["hand_id"] {
                    caught(&scratch, file, &[], |rows| rows.swap(line, other));
                }
            }
            caught(&scratch, file, &[], |rows| rows[1..].rotate_right(1));
        }
    }
}

#[test]
fn a_legal_forgery_needs_a_rerun_and_another_seed_does_not() {
    let scratch = Scratch::new();
    let event = |bot: &str| {
        format!("games = 3\nstack = 100\nentrants = [{{ bot = 'call' }}, {{ bot = '{bot}', name = 'me' }}]")
    };
    scratch.run("run", &event("textbook"), &[]);
    scratch.edit("run/run.json", |text| text.replace("\"textbook\"", "\"all-in\""));
    scratch.arena(&["verify", "run"]).succeeded();
    let output = scratch.arena(&["verify", "run", "--rerun"]).exited(1).stdout;
    assert!(
        output.contains("run/hands.csv, line 2: g1t1h1: `actions`: expected ")
            && output.contains("r100 as action"),
        "{output}"
    );

    scratch.edit("run/run.json", |text| text.replace("\"test\"", "\"tests\""));
    scratch.arena(&["verify", "run"]).exited(1);
}

#[test]
fn a_module_may_be_left_out_but_not_changed() {
    let scratch = Scratch::new();
    scratch.run("run", LIVELY_TOURNAMENT, &["--games", "3"]);
    let module = format!("run/bots/{}", scratch.files("run/bots").into_keys().next().unwrap());
    scratch.write(&module, "something else");
    for command in ["verify run", "replay run g1t1h1"] {
        scratch.shell(&format!("$ARENA {command}")).refused("is not the module that played");
    }
    std::fs::remove_file(scratch.path(&module)).unwrap();
    assert!(
        scratch
            .arena(&["verify", "run", "--rerun"])
            .succeeded()
            .stderr
            .contains("was not rerun: its module is not in the run folder")
    );
}

#[test]
fn no_edit_to_the_manifest_keeps_rows_from_being_checked() {
    let (scratch, _) = honest_run(LIVELY_TOURNAMENT);
    let incomplete = r#"sed -i 's/"complete": true/"complete": false/' run.json"#;
    for (script, status) in [
        (incomplete.to_owned(), 0),
        (format!("{incomplete}; sed -i '2s/,[a-z]/,x/' standings.csv"), 1),
        (format!("{incomplete}; sed -i '$d' hands.csv"), 1),
        (format!("{incomplete}; rm journal.bin standings.csv"), 1),
        (r#"sed -i 's/"hands_logged": true/"hands_logged": false/' run.json"#.to_owned(), 2),
        (r#"sed -i 's/"play_version": [0-9]*/"play_version": 0/' run.json"#.to_owned(), 2),
        (r#"sed -i 's/"plain"/"duplicate"/' run.json"#.to_owned(), 2),
        ("sed -i '1i 1,forged,1,100,1,1,1,1' standings.csv".to_owned(), 2),
    ] {
        scratch.copy("honest", "run");
        let finished = scratch.shell(&format!("cd run; {script}; $ARENA verify . --rerun")).exited(status);
        assert!(status != 0 || finished.stdout.contains("1 run incomplete"));
    }
}
