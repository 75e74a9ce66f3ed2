//! `logs/`: what each bot printed, a line at a time under its hand's id.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use holdem_sdk::HandId;

use super::csv_writer::Row;
use super::manifest::Manifest;
use crate::error::{Error, Result};
use crate::text::{counted, printable, slug};

pub const FOLDER: &str = "logs";

/// The number keeps apart names that a file system would not.
pub fn path(run: &Path, entrant: usize, name: &str) -> PathBuf {
    run.join(FOLDER).join(format!("{}-{}.log", entrant + 1, slug(name)))
}

/// Appends one line that a bot printed, made safe to `cat`.
pub(crate) fn write_line(hand: HandId, line: &[u8], out: &mut Vec<u8>) {
    let text = String::from_utf8_lossy(line.trim_ascii_end()).replace('\t', "    ");
    Row(out).hand_id(hand).plain(" ").plain(&*printable(&text)).end();
}

/// An entrant's log, which is empty if the bot printed nothing.
pub fn read(run: &Path, manifest: &Manifest, entrant: usize) -> Result<Vec<u8>> {
    let (path, mut log) = (path(run, entrant, &manifest.entrants[entrant].name), Vec::new());
    // One byte more than the arena writes, so that a log that was added to does not pass for whole.
    match File::open(&path).and_then(|file| file.take(manifest.log_bytes() as u64 + 1).read_to_end(&mut log))
    {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::reading(&path, cause)),
        _ => Ok(log),
    }
}

/// The hand in which the log at `path` became full, if it did.
pub fn full_since(path: &Path) -> Option<HandId> {
    let (mut file, mut end) = (File::open(path).ok()?, Vec::new());
    let start = file.metadata().ok()?.len().saturating_sub(CLOSING_BYTES as u64);
    file.seek(SeekFrom::Start(start)).and_then(|_| file.read_to_end(&mut end)).ok()?;
    lines(split_notice(&end).1?).next().map(|(hand, ..)| hand)
}

/// A warning, if any of a run's logs is full.
pub fn full_warning(run: &Path, manifest: &Manifest) -> Option<String> {
    let entrants = manifest.entrants.iter().enumerate();
    let mut full = entrants
        .filter_map(|(index, entrant)| Some((&entrant.name, full_since(&path(run, index, &entrant.name))?)));
    let (name, hand) = full.next()?;
    let others = match full.count() as u64 {
        0 => String::new(),
        others => format!(", and {} filled up too", counted(others, "other log")),
    };
    Some(format!(
        "the log of {name} is full, so its output from hand {hand} on was dropped{others}. \
         To keep more than {} MB, raise log_mb under [limits] in an event file",
        manifest.log_bytes() >> 20
    ))
}

/// The lines of `log`, each with its hand and its whole length, up to the first that is torn or has
/// the zeros that a power cut can leave.
pub fn lines(log: &[u8]) -> impl Iterator<Item = (HandId, &str, usize)> {
    log.split_inclusive(|&byte| byte == b'\n').map_while(|line| {
        let (hand, text) = str::from_utf8(line)
            .ok()
            .filter(|line| !line.contains('\0'))?
            .strip_suffix('\n')?
            .split_once([' ', ':'])?;
        Some((hand.parse().ok()?, text, line.len()))
    })
}

/// Adds the length of each line of `log` to its game's total.
pub(crate) fn count_by_game(log: &[u8], bytes: &mut BTreeMap<u32, u64>) {
    for (hand, _, len) in lines(log) {
        *bytes.entry(hand.game()).or_default() += len as u64;
    }
}

/// A log's own lines, and the notice that closed it, if one did.
fn split_notice(log: &[u8]) -> (&[u8], Option<&[u8]>) {
    let before_closing =
        log.strip_suffix(CLOSING_WORDS).and_then(|rest| rest.rsplit(|&byte| byte == b'\n').next());
    match before_closing.filter(|start| !start.contains(&b' ')) {
        Some(hand) => {
            let (lines, notice) = log.split_at(log.len() - hand.len() - CLOSING_WORDS.len());
            (lines, Some(notice))
        }
        None => (log, None),
    }
}

/// How much of one bot's log has been used.
#[derive(Clone, Copy, Debug)]
pub struct LogQuota {
    /// `None` once the log is closed.
    left: Option<usize>,
}

/// In a bot's lines a space follows the hand's id, so none can be taken for these.
const CLOSING_WORDS: &[u8] = b": [the log is full; later lines are dropped]\n";
/// Room for the closing words and the longest hand id.
const CLOSING_BYTES: usize = 100;

impl LogQuota {
    pub fn new(max_bytes: usize) -> Self {
        Self { left: Some(max_bytes - CLOSING_BYTES) }
    }

    /// What is left once the log holds `kept`.
    pub fn after(self, kept: &[u8]) -> Self {
        let is_closed = split_notice(kept).1.is_some();
        Self { left: self.left.and_then(|left| left.checked_sub(kept.len())).filter(|_| !is_closed) }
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

    /// Appends a shard's `log` as if its lines came straight from the bot.
    pub fn admit_log(&mut self, log: &[u8], out: &mut Vec<u8>) {
        let (lines, notice) = split_notice(log);
        self.admit(lines, out);
        // The line that overran a whole quota is lost, but it would have overrun this one too.
        if let Some(notice) = notice.filter(|_| self.left.is_some()) {
            out.extend_from_slice(notice);
            self.left = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_log_ends_with_a_notice() {
        let (mut quota, mut out) = (LogQuota::new(CLOSING_BYTES + 25), Vec::new());
        quota.admit(b"g1t1h1 one\ng1t1h2 two\ng1t1h3 three\n", &mut out);
        quota.admit(b"g2 \n", &mut out);
        assert_eq!(out, b"g1t1h1 one\ng1t1h2 two\ng1t1h3: [the log is full; later lines are dropped]\n");
    }

    #[test]
    fn logs_that_were_capped_apart_join_as_if_capped_together() {
        let lines = [3, 1, 40, 2, 90, 1, 1].map(|len| format!("g1t1h{len} {}\n", "x".repeat(len)));
        for (room, cut) in (0..220).flat_map(|room| (0..=lines.len()).map(move |cut| (room, cut))) {
            let capped = |lines: &[String]| {
                let mut out = Vec::new();
                LogQuota::new(CLOSING_BYTES + room).admit(lines.concat().as_bytes(), &mut out);
                out
            };
            let (mut quota, mut joined) = (LogQuota::new(CLOSING_BYTES + room), Vec::new());
            quota.admit_log(&capped(&lines[..cut]), &mut joined);
            quota.admit_log(&capped(&lines[cut..]), &mut joined);
            assert_eq!(joined, capped(&lines), "room for {room}, cut at {cut}");
        }
    }
}
