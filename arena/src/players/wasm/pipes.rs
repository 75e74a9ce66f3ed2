//! A module's standard streams: one message in, and lines out sorted into a reply and a log.

use std::sync::{Arc, Mutex, MutexGuard};

use crate::players::MAX_LOG_BYTES;

/// The rest of a longer line is dropped.
pub(super) const MAX_LINE_BYTES: usize = 64 << 10;

/// Shared between the host and the suspended guest, which never run at the same time.
#[derive(Clone, Default)]
pub(super) struct SharedPipes(Arc<Mutex<Pipes>>);

#[derive(Default)]
pub(super) struct Pipes {
    input: Vec<u8>,
    input_read: usize,
    /// Whether the guest is suspended in a read, with all its input used.
    blocked: bool,
    /// The line being written to each stream.
    partial: [Vec<u8>; 2],
    wants_reply: bool,
    /// Empty until there is one, since a reply starts with `{`.
    reply: Vec<u8>,
    log: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stream {
    Stdout,
    Stderr,
}

impl SharedPipes {
    pub fn lock(&self) -> MutexGuard<'_, Pipes> {
        self.0.lock().expect("nothing panics while holding the pipes")
    }
}

impl Pipes {
    /// Puts the next message where the guest will read it.
    pub fn post(&mut self, wants_reply: bool, write_message: impl FnOnce(&mut Vec<u8>)) {
        self.input.clear();
        write_message(&mut self.input);
        self.input_read = 0;
        self.blocked = false;
        self.wants_reply = wants_reply;
        self.reply.clear();
    }

    /// Called by a guest that wants input. If there is none, it is now blocked.
    pub fn block_unless_input(&mut self) -> bool {
        self.blocked = self.input_read == self.input.len();
        self.blocked
    }

    pub fn is_blocked(&self) -> bool {
        self.blocked
    }

    pub fn read(&mut self, target: &mut [u8]) -> usize {
        let unread = &self.input[self.input_read..];
        let len = unread.len().min(target.len());
        target[..len].copy_from_slice(&unread[..len]);
        self.input_read += len;
        len
    }

    pub fn write(&mut self, stream: Stream, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let text = piece.strip_suffix(b"\n");
            let line = &mut self.partial[stream as usize];
            // One byte over the limit is kept, to show that the line was too long.
            let (kept, room) = (text.unwrap_or(piece), MAX_LINE_BYTES + 1 - line.len());
            line.extend_from_slice(&kept[..kept.len().min(room)]);
            if text.is_some() {
                self.end_line(stream);
            }
        }
    }

    /// Ends the lines that lack only their newline. One cut short by the guest's death is no reply.
    pub fn end_turn(&mut self) {
        self.wants_reply &= self.blocked;
        for stream in [Stream::Stdout, Stream::Stderr] {
            if !self.partial[stream as usize].is_empty() {
                self.end_line(stream);
            }
        }
    }

    pub fn reply(&self) -> Option<&[u8]> {
        Some(&self.reply[..]).filter(|reply| !reply.is_empty())
    }

    /// The whole lines logged during this turn.
    pub fn log(&mut self) -> &mut Vec<u8> {
        &mut self.log
    }

    fn end_line(&mut self, stream: Stream) {
        let line = &mut self.partial[stream as usize];
        if stream == Stream::Stdout && self.wants_reply && self.reply.is_empty() && line.starts_with(b"{") {
            self.reply.append(line);
        } else if self.log.len() <= MAX_LOG_BYTES {
            self.log.append(line);
            self.log.push(b'\n');
        }
        line.clear();
    }
}
