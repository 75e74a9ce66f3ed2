//! A game in progress, watched and typed into.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::arguments;
use crate::support::{ARENA, Scratch, finish, python, repository};

/// Only so that a test that would hang fails instead.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Sitting {
    child: Child,
    output: Receiver<Vec<u8>>,
    shown: Vec<u8>,
    /// How much of that has been waited for.
    seen: usize,
}

impl Sitting {
    pub fn in_terminal(scratch: &Scratch, more: &[&str], no_color: &str) -> Self {
        let mut command = python();
        command.arg(repository().join("tests/terminal.py")).arg(ARENA).args(arguments(more));
        Self::start(command.current_dir(scratch.path("")).env("TERM", "xterm").env("NO_COLOR", no_color))
    }

    pub fn through_pipes(scratch: &Scratch, more: &[&str]) -> Self {
        Self::start(&mut scratch.command(&arguments(more)))
    }

    fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdout, (sender, output)) = (child.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(len @ 1..) = stdout.read(&mut chunk)
                && sender.send(chunk[..len].to_vec()).is_ok()
            {}
        });
        Self { child, output, shown: Vec::new(), seen: 0 }
    }

    /// Waits until `text` is shown after all that was waited for before.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        loop {
            if let Some(at) =
                self.shown[self.seen..].windows(text.len()).position(|part| part == text.as_bytes())
            {
                self.seen += at + text.len();
                return self;
            }
            match self.output.recv_timeout(PATIENCE) {
                Ok(chunk) => self.shown.extend(chunk),
                Err(_) => panic!("expected {text:?} in: {}", String::from_utf8_lossy(&self.shown)),
            }
        }
    }

    pub fn types(&mut self, keys: &str) -> &mut Self {
        self.child.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Enters `line` at the next prompt.
    #[track_caller]
    pub fn answers(&mut self, line: &str) -> &mut Self {
        self.sees("> ").types(line).types("\r")
    }

    pub fn closes_the_input(&mut self) -> &mut Self {
        self.child.stdin = None;
        self
    }

    pub fn signals(&mut self, signal: &str) -> &mut Self {
        finish(Command::new("bash").args(["-c", &format!("kill -{signal} {}", self.child.id())])).succeeded();
        self
    }

    /// Returns all that was shown.
    #[track_caller]
    pub fn exits(&mut self, status: i32) -> String {
        let ending = loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(chunk) => self.shown.extend(chunk),
                Err(ending) => break ending,
            }
        };
        let shown = String::from_utf8_lossy(&self.shown).into_owned();
        assert_eq!(ending, mpsc::RecvTimeoutError::Disconnected, "{shown}");
        assert_eq!(self.child.wait().unwrap().code(), Some(status), "{shown}");
        shown
    }
}

impl Drop for Sitting {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
