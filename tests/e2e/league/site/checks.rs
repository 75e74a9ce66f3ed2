//! While an upload is being checked.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::json;

use super::{Served, assert_answer, wait_until};
use crate::guests::{CALLER, SPIN, Script};
use crate::league::{SHORT_NIGHTS, caller, column};
use crate::support::Scratch;

/// A league in which a bot that spins is in its check until that is stopped, or refused as too slow.
fn league() -> Scratch {
    Scratch::with_league(&format!("{SHORT_NIGHTS}[limits]\nfuel = 1e12"), &["call", "fold"])
}

/// One never pauses by itself, since it keeps making calls.
fn spinners() -> [Vec<u8>; 2] {
    let with_calls = "(loop $spin (drop (call $random (i32.const 300) (i32.const 1))) (br $spin))";
    [SPIN, with_calls].map(|on_game| Script { on_game, ..CALLER }.module())
}

fn checks_under_way(scratch: &Scratch) -> usize {
    let names =
        std::fs::read_dir(scratch.path("club/secrets")).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().starts_with("checking-")).count()
}

/// Returns once the module has arrived.
fn start_upload(scratch: &Scratch, site: &Served, token: &str, module: &[u8]) -> TcpStream {
    let before = checks_under_way(scratch);
    let headers = format!("Authorization: Bearer {token}\r\nContent-Length: {}\r\n", module.len());
    let stream = site.begin("POST /api/v1/submissions", &headers, module);
    wait_until(|| checks_under_way(scratch) > before);
    stream
}

#[test]
fn slow_checks_hold_up_no_other_author_and_end_when_the_server_stops() {
    let scratch = league();
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|author| scratch.invite(author));
    let mut site = scratch.serve(&[]);
    let slow: Vec<_> = [ann, bo]
        .iter()
        .zip(spinners())
        .map(|(token, module)| start_upload(&scratch, &site, token, &module))
        .collect();
    site.upload(&cy, "", &caller("1")).is(200, "");
    assert_eq!(checks_under_way(&scratch), 2);

    scratch.shell(&format!("kill -TERM {}", site.process.0.id())).succeeded();
    slow.into_iter().for_each(|stream| assert_answer(stream, 503, "your bot is not entered"));
    assert!(site.process.0.wait().unwrap().success() && scratch.files("tmp").is_empty());
    assert_eq!(column(&scratch.report("list", &[])["bots"], "name"), ["call", "fold", "Cy"]);
}

#[test]
fn a_revocation_or_a_disconnect_stops_the_check() {
    let scratch = league();
    let [ann, bo] = ["Ann", "Bo"].map(|author| scratch.invite(author));
    let site = scratch.serve(&[]);
    let [plain, with_calls] = spinners();
    let stream = start_upload(&scratch, &site, &ann, &plain);
    scratch.league("revoke", &["--author", "Ann"]).succeeded();
    assert_answer(stream, 401, "revoked");

    drop(start_upload(&scratch, &site, &bo, &with_calls));
    wait_until(|| checks_under_way(&scratch) == 0);
    // A check that had run to its end would have been reported.
    assert!(!scratch.read("serve.log").contains("From"));
}

#[test]
fn an_upload_is_stamped_on_arrival_and_closing_waits_for_it() {
    let scratch = league();
    let (token, site) = (scratch.invite("Ann"), scratch.serve(&[]));
    // The check passes, and then waits for the database.
    let database = scratch.database("club");
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    let upload = start_upload(&scratch, &site, &token, &caller("1"));
    let now = || scratch.shell("date -u +%FT%TZ").stdout.trim().to_owned();
    let arrived_by = now();

    let mut close = scratch
        .command(&["league", "close", "club"])
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let note = BufReader::new(close.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(note, "Waiting for the check of 1 submission that arrived in time.");
    wait_until(|| now() > arrived_by);
    database.execute_batch("ROLLBACK").unwrap();
    assert_answer(upload, 200, r#""night":1"#);
    assert!(close.wait().unwrap().success());

    assert!(column(&scratch.report("list", &[])["bots"][2]["versions"], "submitted_at")[0] <= arrived_by);
    assert_eq!(scratch.report("night", &["--no-beacon"])["standings"].as_array().unwrap().len(), 3);
}

#[test]
fn an_upload_whose_server_was_killed_does_not_hold_up_the_night() {
    let scratch = league();
    let (token, site) = (scratch.invite("Ann"), scratch.serve(&[]));
    let _upload = start_upload(&scratch, &site, &token, &spinners()[0]);
    drop(site);
    assert_eq!(scratch.report("night", &[])["state"], json!("played"));
    assert_eq!(checks_under_way(&scratch), 0);
}

#[test]
fn a_folder_does_not_replace_a_bot_that_arrived_during_its_checks() {
    let scratch = league();
    let zed = scratch.invite("zed");
    let site = scratch.serve(&[]);
    let [_, with_calls] = spinners();
    scratch.write("class/ann.wasm", with_calls);
    scratch.write("class/zed.wasm", caller("older"));
    // Ann's bot fails, but only after a while, and Zed's is entered after it.
    scratch.edit("club/event.toml", |text| text.replace("1e12", "1e9"));
    let submit =
        scratch.command(&["league", "submit", "club", "class"]).stdout(Stdio::piped()).spawn().unwrap();
    wait_until(|| checks_under_way(&scratch) > 0);
    scratch.shell(&format!("kill -STOP {}", submit.id())).succeeded();
    site.upload(&zed, "", &caller("newer")).is(200, "");
    scratch.shell(&format!("kill -CONT {}", submit.id())).succeeded();
    let said = String::from_utf8(submit.wait_with_output().unwrap().stdout).unwrap();
    assert!(said.contains("zed is skipped: version 1 of zed arrived after it"), "{said}");
}
