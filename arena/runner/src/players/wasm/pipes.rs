//! What the host and a suspended guest hand each other: a line of input, output, and a meter.

use std::sync::{Arc, Mutex, MutexGuard};

use crate::players::FuelAndMemory;
use crate::players::output_parser::OutputParser;

/// The host and the guest never run at the same time, so the lock is always free.
#[derive(Clone, Default)]
pub(super) struct SharedPipes(Arc<Mutex<Pipes>>);

#[derive(Default)]
pub(super) struct Pipes {
    input: Vec<u8>,
    input_read: usize,
    /// Whether the guest is suspended until the next message.
    pub blocked: bool,
    pub output: OutputParser,
    /// Whether the guest has said that it has no use for `hand_end`.
    pub skips_hand_end: bool,
    /// The fuel for the message that is posted, or for starting up.
    pub budget: u64,
    /// What the guest's last turn used.
    pub usage: FuelAndMemory,
    /// How much its memory had grown by then.
    pub grown_bytes: u64,
}

/// What a module that reads must be given first.
pub(super) enum WantedLine {
    /// It has not read all of the last line.
    None,
    /// The answer to its oldest open query, which is this line.
    Answer(Vec<u8>),
    Message,
}

impl SharedPipes {
    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, Pipes> {
        self.0.lock().expect("nothing panics while holding the pipes")
    }
}

impl Pipes {
    /// Puts a line where the guest will read it.
    pub fn post(&mut self, write_line: impl FnOnce(&mut Vec<u8>)) {
        self.input.clear();
        write_line(&mut self.input);
        (self.input_read, self.blocked) = (0, false);
    }

    pub fn wanted_line(&mut self) -> WantedLine {
        if !self.unread().is_empty() {
            return WantedLine::None;
        }
        self.output.end_lines();
        self.output.next_query().map_or(WantedLine::Message, WantedLine::Answer)
    }

    pub fn unread(&self) -> &[u8] {
        &self.input[self.input_read..]
    }

    pub fn read(&mut self, target: &mut [u8]) -> usize {
        let len = self.unread().len().min(target.len());
        target[..len].copy_from_slice(&self.unread()[..len]);
        self.input_read += len;
        len
    }
}
