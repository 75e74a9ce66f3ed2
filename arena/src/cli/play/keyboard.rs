//! Lines from stdin, read on a thread of their own so that a wait can end by a clock or a signal.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use holdem_runner::error::{Error, Result};
use holdem_runner::platform;

/// How soon a signal is noticed.
const TICK: Duration = Duration::from_millis(50);
const MAX_LINE_BYTES: usize = 200;
/// Endless input waits in its pipe, and not in memory.
const MAX_LINES_AHEAD: usize = 64;

pub(super) struct Keyboard {
    lines: Receiver<Line>,
    signalled: Arc<AtomicBool>,
    is_terminal: bool,
}

pub(super) struct Line {
    pub text: String,
    pub read_at: Instant,
}

pub(super) enum Input {
    Line(Line),
    Nothing,
    /// The input is at its end, or a signal has come.
    Ended,
}

impl Keyboard {
    pub fn listen(signalled: Arc<AtomicBool>) -> Result<Self> {
        let (sender, lines) = mpsc::sync_channel(MAX_LINES_AHEAD);
        let pass_on = move || {
            let mut stdin = io::stdin().lock();
            while let Some(text) = read_line(&mut stdin)
                && sender.send(Line { text, read_at: Instant::now() }).is_ok()
            {}
        };
        thread::Builder::new()
            .spawn(pass_on)
            .map_err(|cause| Error::host(format_args!("a thread could not start: {cause}")))?;
        Ok(Self { lines, signalled, is_terminal: io::stdin().is_terminal() })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn is_signalled(&self) -> bool {
        self.signalled.load(Ordering::Relaxed)
    }

    /// Waits for a line, until `deadline` at most.
    pub fn wait(&self, deadline: Instant) -> Input {
        while !self.is_signalled() {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.lines.recv_timeout(left.min(TICK)) {
                Ok(line) => return Input::Line(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Input::Nothing,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Input::Ended
    }

    /// Makes a terminal discard a line that was typed but not entered.
    pub fn drop_unfinished_line(&self) {
        if self.is_terminal {
            platform::discard_typed_input();
        }
    }
}

/// Reads a line, or `None` at the end of the input. A line that is too long is cut and ends in `...`.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    input.take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line).ok().filter(|&len| len > 0)?;
    if line.len() == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        line.extend(b"...");
    }
    Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned())
}
