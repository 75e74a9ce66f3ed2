//! A league's pages, written and served. Every server here is the test's own, on loopback.

mod access;
mod challenges;
mod checks;
mod pages;
mod replaced;
mod runs;
mod schedule;
mod sign_in;
mod sources;
mod uploads;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::Scratch;

/// `arena serve` on the league in `club`, with `tmp` as its temporary folder.
pub(super) struct Served {
    process: Running,
    port: u16,
}

/// Killed when it is dropped.
struct Running(Child);

pub(super) struct Reply {
    status: u16,
    headers: ureq::http::HeaderMap,
    pub text: String,
}

impl Scratch {
    pub(super) fn serve(&self, flags: &[&str]) -> Served {
        self.serve_folder("club", flags)
    }

    pub(super) fn serve_folder(&self, folder: &str, flags: &[&str]) -> Served {
        std::fs::create_dir_all(self.path("tmp")).unwrap();
        let mut command = self.command(&[&["serve", folder, "--port", "0", "--json"], flags].concat());
        let mut process = Running(
            command
                .env("TMPDIR", self.path("tmp"))
                .stdout(Stdio::piped())
                .stderr(std::fs::File::create(self.path("serve.log")).unwrap())
                .spawn()
                .unwrap(),
        );
        let mut line = String::new();
        BufReader::new(process.0.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let started: Value = serde_json::from_str(&line).unwrap();
        let served = Served { process, port: started["port"].as_u64().unwrap() as u16 };
        assert_eq!(started["url"], served.url(""));
        served
    }

    pub(super) fn invite(&self, author: &str) -> String {
        self.league("invite", &["--author", author]).succeeded().stdout.trim().to_owned()
    }
}

impl Served {
    fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}/{path}", self.port)
    }

    /// It is a POST if it has a body.
    pub(super) fn ask(&self, path: &str, token: Option<&str>, body: Option<&[u8]>) -> Reply {
        let bearer = token.map(|token| format!("Bearer {token}"));
        self.ask_with(path, &Vec::from_iter(bearer.as_deref().map(|bearer| ("Authorization", bearer))), body)
    }

    fn ask_with(&self, path: &str, headers: &[(&str, &str)], body: Option<&[u8]>) -> Reply {
        let agent = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(None)
            .build()
            .new_agent();
        let request = ureq::http::Request::builder().uri(self.url(path));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let reply = match body {
            Some(body) => agent.run(request.method("POST").body(body).unwrap()),
            None => agent.run(request.body(()).unwrap()),
        };
        let (head, mut body) = reply.unwrap().into_parts();
        Reply { status: head.status.as_u16(), headers: head.headers, text: body.read_to_string().unwrap() }
    }

    pub(super) fn get(&self, path: &str) -> Reply {
        self.ask(path, None, None)
    }

    fn upload(&self, token: &str, name: &str, module: &[u8]) -> Reply {
        self.ask(&format!("api/v1/submissions?name={name}"), Some(token), Some(module))
    }

    /// Sends just these bytes, for what no polite client would send.
    fn begin(&self, line: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let head = format!("{line} HTTP/1.1\r\nHost: club\r\nConnection: close\r\n{headers}\r\n");
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        stream
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Reply {
    #[track_caller]
    pub(super) fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|error| panic!("{error}: {}", self.text))
    }

    #[track_caller]
    pub(super) fn is(self, status: u16, words: &str) -> Self {
        assert!(
            self.status == status && self.text.contains(words),
            "expected {status} and {words:?}: {} {}",
            self.status,
            self.text
        );
        self
    }
}

#[track_caller]
fn assert_answer(mut stream: TcpStream, status: u16, words: &str) {
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with(&format!("HTTP/1.1 {status} ")) && answer.contains(words), "{answer}");
}

/// The deadline only keeps a broken test from hanging.
#[track_caller]
fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never came about");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
#[ignore = "needs browser, python"]
fn in_a_browser_a_season_goes_from_a_roster_to_grades_and_outlasts_a_killed_server() {
    let scratch = Scratch::with_tools();
    let source = |words: &str| crate::source_bots::caller("", &format!("print('{words}')"));
    scratch.write("rules.toml", super::SHORT_NIGHTS.replace("games = 20", "games = 300"));
    scratch.write("good.py", source("the first words"));
    scratch.write("bad.py", source("").replace("return CALL", "return 1 / 0"));
    scratch.write("bot.zip", crate::source_bots::zip_of(&[("bot.py", &source("the other words"))]));
    let given = serde_json::json!({ "arena": crate::support::ARENA, "team": crate::browser::MARKUP });
    scratch.browse("season.js", &given);
}
