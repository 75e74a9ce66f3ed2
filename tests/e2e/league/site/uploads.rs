//! Entering a bot over the web.

use std::net::Shutdown;

use serde_json::json;

use super::{assert_answer, wait_until};
use crate::browser::MARKUP;
use crate::guests::{CALLER, Script, calls_but_in_field_of};
use crate::league::{SHORT_NIGHTS, caller, column};
use crate::support::{ARENA, Scratch};

const POST: &str = "POST /api/v1/submissions";

fn babbler() -> Vec<u8> {
    Script { text: b"{<b>all in</b>}\n", on_act: "(call $say)", ..CALLER }.module()
}

#[test]
#[ignore = "needs browser"]
fn in_a_browser_an_author_enters_a_bot_and_follows_it_through_a_night() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["textbook"]);
    scratch.write("good.wasm", caller(MARKUP));
    scratch.write("bad.wasm", babbler());
    let (token, site) = (scratch.invite(MARKUP), scratch.serve(&[]));
    scratch
        .browse("site.js", &json!({ "url": site.url(""), "token": token, "name": MARKUP, "arena": ARENA }));
}

#[test]
fn an_upload_is_entered_as_the_command_line_would_enter_it() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["call"]);
    let (token, site) = (scratch.invite("Ann"), scratch.serve(&["--uploads-per-hour", "3"]));
    let first = site.upload(&token, "%C3%85se+1", &caller("1")).is(200, "").json();
    assert_eq!(
        [&first["name"], &first["version"], &first["check"]["passed"]],
        [&json!("Åse 1"), &json!(1), &json!(true)]
    );
    let second = site.ask("api/v1/submissions", Some(&token), Some(&caller("2"))).is(200, "").json();
    assert_eq!([&second["name"], &second["version"]], [&json!("Åse 1"), &json!(2)]);
    assert_eq!(site.upload(&token, "", &caller("2")).is(200, "").json()["is_new"], false);
    site.upload(&token, "", &caller("3")).is(429, "uploaded too often");

    let newer = scratch.invite("Ann");
    site.ask("api/v1/me", Some(&token), None).is(401, "not known");
    assert_eq!(column(&site.ask("api/v1/me", Some(&newer), None).json()["bots"], "version"), ["2"]);
    scratch.league("night", &[]).succeeded();
    site.ask("api/v1/nights/1/bots/2/log", Some(&newer), None).is(200, "g1t1h1 build 2\n");
    scratch.league("verify", &[]).succeeded();
}

#[test]
fn an_upload_without_a_name_enters_a_withdrawn_bot_again() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    let (token, site) = (scratch.invite("Ann"), scratch.serve(&[]));
    site.upload(&token, "Ace", &caller("1")).is(200, "");
    scratch.league("withdraw", &["Ace"]).succeeded();
    let again = site.upload(&token, "", &caller("2")).is(200, "").json();
    assert_eq!([&again["name"], &again["version"]], [&json!("Ace"), &json!(2)]);
    assert_eq!(column(&scratch.report("list", &[])["bots"], "status"), ["entered"]);
}

#[test]
fn only_its_author_reads_the_details_of_a_bots_faults() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &["call"]);
    scratch.write("ann.wasm", calls_but_in_field_of(2, b"", "unreachable"));
    scratch.league("submit", &["ann.wasm", "--author", "Ann"]).succeeded();
    scratch.league("night", &[]).succeeded();
    let (token, site, logged) =
        (scratch.invite("Ann"), scratch.serve(&[]), scratch.rows("club/nights/1/faults.csv"));
    let read = site.ask("api/v1/nights/1/bots/2/faults", Some(&token), None).json();
    assert_eq!(
        column(&read["faults"], "detail"),
        Vec::from_iter(logged.iter().map(|row| row["detail"].clone()))
    );
    let page = site.get("nights/1/bots/2.html").is(200, &format!(">{}<", logged[0]["kind"]));
    assert!(!page.text.contains(&logged[0]["detail"]));
}

#[test]
fn a_refused_upload_gets_its_reason_and_stores_nothing() {
    let scratch = Scratch::with_league(&format!("{SHORT_NIGHTS}[limits]\nmodule_mb = 1\n"), &["call"]);
    let [token, slow] = ["Ann", "Bo"].map(|author| scratch.invite(author));
    let (site, module) = (scratch.serve(&[]), caller("1"));
    scratch.copy("club", "before");
    let headers = |token: &str, more: &str| format!("Authorization: Bearer {token}\r\n{more}\r\n");
    let stalled = site.begin(POST, &headers(&slow, "Content-Length: 9000"), &module[..9]);

    let bad = site.upload(&token, "ace", &babbler()).is(422, "malformed").json();
    assert_eq!([&bad["entered"], &bad["check"]["passed"]], [false, false]);
    assert!(
        !site
            .upload(&token, "ace", b"\x7fELF\x02\x01\x01\0")
            .is(422, "the file is not a Wasm module")
            .text
            .contains("tmp")
    );
    site.upload(&token, "ace", &module[..module.len() / 2])
        .is(422, "the file is not a Wasm module that the sandbox can run");
    site.upload(&token, "call", &module).is(422, "belongs to the house");
    site.upload(&token, "%3Dcmd()", &module).is(422, "the name");
    site.upload(&token, "ace", b"").is(400, "the body is empty");
    site.upload(&token, "ace", &vec![0; 3 << 20]).is(413, "limit of 1 MB");
    site.upload("arena_guess", "ace", &vec![0; 3 << 20]).is(401, "not known");

    // These are answered before the body has come, or all of it.
    assert_answer(
        site.begin(POST, &headers(&token, "Content-Length: 99999999999"), b""),
        413,
        "limit of 1 MB",
    );
    let chunk = [b"100001\r\n", &[0; 0x100001][..]].concat();
    assert_answer(
        site.begin(POST, &headers(&token, "Transfer-Encoding: chunked"), &chunk),
        413,
        "limit of 1 MB",
    );
    let form = "Content-Type: multipart/form-data; boundary=x\r\nContent-Length: 9";
    assert_answer(site.begin(POST, &headers(&token, form), b""), 415, "--data-binary");
    let cut_off =
        site.begin(POST, &headers(&token, &format!("Content-Length: {}", module.len() + 1)), &module);
    cut_off.shutdown(Shutdown::Write).unwrap();
    assert_answer(cut_off, 400, "the upload was cut off");
    assert_answer(stalled, 408, "the upload paused");

    assert_eq!((scratch.differences("club", "before"), scratch.files("tmp").len()), (Vec::new(), 0));
}

#[test]
fn the_queue_has_one_place_for_each_author_and_128_in_all() {
    let scratch = Scratch::with_league(SHORT_NIGHTS, &[]);
    scratch.write("class.txt", (0..129).map(|index| format!("pupil {index}\n")).collect::<String>());
    let tokens = column(&scratch.report("invite", &["--roster", "class.txt"])["invites"], "token");
    let (mut site, module) = (scratch.serve(&[]), caller("1"));
    let hold =
        |token| site.begin(POST, &format!("Authorization: Bearer {token}\r\nContent-Length: 9000\r\n"), b"");
    let held: Vec<_> = tokens[..128].iter().map(hold).collect();
    wait_until(|| std::fs::read_dir(scratch.path("tmp")).unwrap().count() == 128);
    site.upload(&tokens[0], "", &module).is(429, "your last upload");
    site.upload(&tokens[128], "", &module).is(429, "too many bots are waiting");
    drop(held);
    wait_until(|| site.upload(&tokens[128], "", &module).status == 200);

    let _arriving = hold(&tokens[128]);
    wait_until(|| std::fs::read_dir(scratch.path("tmp")).unwrap().count() == 1);
    scratch.shell(&format!("kill -INT {}", site.process.0.id())).succeeded();
    assert!(site.process.0.wait().unwrap().success() && scratch.files("tmp").is_empty());
}
