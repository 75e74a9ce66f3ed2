//! `logs/`: what each bot printed, a line at a time under its hand's id.

use holdem_sdk::HandId;

use super::rows::Row;
use crate::text::{printable, slug};

pub(crate) const FOLDER: &str = "logs";

/// The number keeps apart names that a file system would not.
pub(crate) fn file_name(entrant: usize, name: &str) -> String {
    format!("{}-{}.log", entrant + 1, slug(name))
}

/// Appends one line that a bot printed, made safe to `cat`.
pub(crate) fn write_line(hand: HandId, line: &[u8], out: &mut Vec<u8>) {
    let text = String::from_utf8_lossy(line.trim_ascii_end()).replace('\t', "    ");
    Row(out).hand_id(hand).plain(" ").plain(&*printable(&text)).end();
}

/// How much of one bot's log has been used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quota {
    /// `None` once the log is closed.
    left: Option<usize>,
}

const CLOSING_WORDS: &[u8] = b" [the log is full; later lines are dropped]\n";
/// Room for the closing words and the longest hand id.
const CLOSING_BYTES: usize = 100;

impl Quota {
    pub fn new(max_bytes: usize) -> Self {
        Self { left: Some(max_bytes - CLOSING_BYTES) }
    }

    /// Appends `lines` as far as they fit. The first that does not closes the log.
    pub fn admit(&mut self, lines: &[u8], out: &mut Vec<u8>) {
        for line in lines.split_inclusive(|&byte| byte == b'\n') {
            let Some(left) = self.left else { return };
            self.left = left.checked_sub(line.len());
            match self.left {
                Some(_) => out.extend_from_slice(line),
                None => out.extend(line.iter().take_while(|&&byte| byte != b' ').chain(CLOSING_WORDS)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_log_ends_with_a_notice() {
        let (mut quota, mut out) = (Quota::new(CLOSING_BYTES + 25), Vec::new());
        quota.admit(b"g1t1h1 one\ng1t1h2 two\ng1t1h3 three\n", &mut out);
        quota.admit(b"g2 \n", &mut out);
        assert_eq!(out, b"g1t1h1 one\ng1t1h2 two\ng1t1h3 [the log is full; later lines are dropped]\n");
    }
}
