//! What a bot writes, sorted line by line into a reply, queries and a log.

use std::collections::VecDeque;

use holdem_sdk::Action;
use holdem_sdk::host::{self, ReplyError};

use super::fault::{Fault, FaultKind};
use super::{Failure, Response, query};
use crate::event::Limits;
use crate::text::excerpt;

/// The rest of a longer line is dropped, unless it is a query about ranges.
const MAX_LINE_BYTES: usize = 64 << 10;
/// Further queries go to the log, until the bot has read some answers.
const MAX_OPEN_QUERIES: usize = 64;

#[derive(Default)]
pub(super) struct OutputParser {
    /// The line being written to each stream.
    partial: [Vec<u8>; 2],
    wants_reply: bool,
    has_reply: bool,
    reply: Vec<u8>,
    queries: VecDeque<Vec<u8>>,
    log: Vec<u8>,
    /// Where the last line of `log` starts.
    last_line: usize,
    /// How much of `log` is worth holding, if not as much as a run keeps by default.
    max_log_bytes: Option<usize>,
    /// Set if the bot replies elsewhere. All its output is then its log, which may be passed on at any
    /// moment, so its last line on stderr is kept here.
    last_error_line: Option<Vec<u8>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stream {
    /// Where replies and queries are looked for.
    Protocol,
    Log,
}

impl OutputParser {
    pub fn new(max_log_bytes: usize) -> Self {
        Self { max_log_bytes: Some(max_log_bytes), ..Self::default() }
    }

    /// For a bot that does not reply on its standard output.
    pub fn log_only(max_log_bytes: usize) -> Self {
        Self { last_error_line: Some(Vec::new()), ..Self::new(max_log_bytes) }
    }

    /// Starts the turn of a new message.
    pub fn listen(&mut self, wants_reply: bool) {
        (self.wants_reply, self.has_reply) = (wants_reply, false);
    }

    pub fn write(&mut self, stream: Stream, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let text = piece.strip_suffix(b"\n");
            let limit =
                if stream == Stream::Protocol { query::MAX_RANGE_QUERY_BYTES } else { MAX_LINE_BYTES };
            extend_line(&mut self.partial[stream as usize], text.unwrap_or(piece), limit);
            if text.is_some() {
                self.end_line(stream);
            }
        }
    }

    /// Takes what a component returned, which is a reply whatever it starts with.
    pub fn write_returned(&mut self, text: &[u8]) {
        if self.wants_reply {
            self.reply.clear();
            extend_line(&mut self.reply, text, MAX_LINE_BYTES);
            self.has_reply = true;
        } else {
            self.end_lines();
            self.write(Stream::Log, text);
        }
    }

    /// Ends the lines that lack only their newline.
    pub fn end_lines(&mut self) {
        for stream in [Stream::Protocol, Stream::Log] {
            if !self.partial[stream as usize].is_empty() {
                self.end_line(stream);
            }
        }
    }

    /// Ends the lines of a bot that has died. One that was cut short is no reply.
    pub fn break_off(&mut self) {
        self.wants_reply = false;
        self.end_lines();
    }

    pub fn next_query(&mut self) -> Option<Vec<u8>> {
        self.queries.pop_front()
    }

    pub fn reply(&self) -> Option<&[u8]> {
        self.has_reply.then_some(&self.reply)
    }

    /// Moves the whole lines that have been logged to `log`.
    pub fn pass_log(&mut self, log: &mut Vec<u8>) {
        log.append(&mut self.log);
        self.last_line = 0;
    }

    /// A crash, with the last line not yet passed on, which is usually a dying program's reason.
    pub fn crash(&self, cause: impl std::fmt::Display) -> Fault {
        let fault = Fault::new(FaultKind::Crash, cause);
        let lines = self.last_error_line.as_ref().unwrap_or(&self.log);
        match lines.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default() {
            [] => fault,
            line => fault.adding(format_args!(" (last output: {})", excerpt(&String::from_utf8_lossy(line)))),
        }
    }

    /// What came of the turn. `no_reply_detail` says what a living bot did instead of replying.
    pub fn response(&self, death: Option<Fault>, no_reply_detail: &str) -> Response {
        let no_reply =
            || (self.wants_reply && death.is_none()).then(|| Fault::new(FaultKind::NoReply, no_reply_detail));
        Failure::response(self.reply().map(parse_reply).or_else(|| no_reply().map(Err)), death)
    }

    fn end_line(&mut self, stream: Stream) {
        let line = &mut self.partial[stream as usize];
        if line.len() > MAX_LINE_BYTES && !query::is_range_query(line) {
            line.truncate(MAX_LINE_BYTES + 1);
        }
        if let Some(last) = &mut self.last_error_line
            && stream == Stream::Log
            && !line.trim_ascii().is_empty()
        {
            last.clone_from(line);
        }
        let is_json = stream == Stream::Protocol && self.last_error_line.is_none() && line.starts_with(b"{");
        let is_query = is_json && query::is_query(line);
        if is_query && self.queries.len() < MAX_OPEN_QUERIES {
            self.queries.push_back(line.clone());
        } else if is_json && !is_query && self.wants_reply && !self.has_reply {
            std::mem::swap(&mut self.reply, line);
            self.has_reply = true;
        } else {
            // Past the cap only the newest line is kept, for a crash to quote.
            if self.last_line > self.max_log_bytes.unwrap_or(Limits::DEFAULT.log_bytes()) {
                self.log.truncate(self.last_line);
            }
            self.last_line = self.log.len();
            self.log.extend_from_slice(&line[..line.len().min(MAX_LINE_BYTES + 1)]);
            self.log.push(b'\n');
        }
        line.clear();
    }
}

/// One byte over the limit is kept, to show that the line was too long.
fn extend_line(line: &mut Vec<u8>, more: &[u8], limit: usize) {
    line.extend_from_slice(&more[..more.len().min(limit + 1 - line.len())]);
}

fn parse_reply(line: &[u8]) -> Result<Action, Fault> {
    if line.len() > MAX_LINE_BYTES {
        let start = String::from_utf8_lossy(line);
        return Err(Fault::new(
            FaultKind::Malformed,
            format_args!("reply {} (longer than 64 KiB)", excerpt(&start)),
        ));
    }
    host::parse_reply(line).map_err(|error| match error {
        ReplyError::Malformed(detail) => Fault::new(FaultKind::Malformed, detail),
        ReplyError::ImpossibleAmount(detail) => Fault::new(FaultKind::Illegal, detail),
    })
}
