//! Appending batches to a run folder, and noting each whole game in the journal afterwards.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::batch::Batch;
use super::folder::NewFolder;
use super::session::Progress;
use crate::error::{Error, Result};
use crate::players::MAX_LOG_BYTES;
use crate::records::journal::{self, Entry};
use crate::records::logs::{self, Quota};
use crate::records::manifest::Manifest;
use crate::records::{Ledger, PerLedger};

/// Output is held until there is this much, or it is this old. That is all a `kill -9` can lose.
const FLUSH_BYTES: usize = 256 << 10;
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

pub(super) struct Writer {
    ledgers: PerLedger<Option<Output>>,
    journal: Output,
    /// By entrant. A log is opened only to be written, since there may be a thousand.
    logs: Vec<(PathBuf, Quota)>,
    unwritten_logs: BTreeMap<usize, Vec<u8>>,
    unwritten_bytes: usize,
    last_flush: Instant,
    /// The state after all that was handed over, after the last whole game of that, and after the
    /// last game that is safely in the files.
    received: Entry,
    finished: Entry,
    durable: Entry,
    /// Set when a write has failed, after which the files' lengths are unknown.
    broken: bool,
}

struct Output {
    path: PathBuf,
    file: File,
    unwritten: Vec<u8>,
}

impl Writer {
    /// Makes the CSV files, with their headers.
    pub fn create(folder: NewFolder, manifest: &Manifest) -> Result<Self> {
        let (mut ledgers, mut start) = (PerLedger::default(), Entry::default());
        for ledger in Ledger::ALL.into_iter().filter(|&ledger| manifest.has(ledger)) {
            let path = folder.path().join(ledger.file_name());
            let file = File::create_new(&path).map_err(|cause| Error::writing(&path, cause))?;
            let mut output = Output { path, file, unwritten: ledger.header().into() };
            start.lengths[ledger] = output.unwritten.len() as u64;
            output.flush()?;
            ledgers[ledger] = Some(output);
        }
        let log_folder = folder.path().join(logs::FOLDER);
        let log_of =
            |(index, name)| (log_folder.join(logs::file_name(index, name)), Quota::new(MAX_LOG_BYTES));
        Ok(Self {
            ledgers,
            logs: manifest.entrants.iter().map(|entrant| &*entrant.name).enumerate().map(log_of).collect(),
            journal: Output {
                path: folder.path().join(journal::FILE_NAME),
                file: folder.journal,
                unwritten: Vec::new(),
            },
            unwritten_logs: BTreeMap::new(),
            unwritten_bytes: 0,
            last_flush: Instant::now(),
            received: start,
            finished: start,
            durable: start,
            broken: false,
        })
    }

    pub fn write(&mut self, batch: &Batch) -> Result<Progress> {
        for ledger in Ledger::ALL {
            if let Some(output) = &mut self.ledgers[ledger] {
                output.unwritten.extend_from_slice(&batch.rows[ledger]);
                self.received.lengths[ledger] += batch.rows[ledger].len() as u64;
            }
        }
        for (entrant, lines) in &batch.logs {
            self.logs[*entrant].1.admit(lines, self.unwritten_logs.entry(*entrant).or_default());
        }
        self.received.hands += batch.hands;
        if batch.ends_game {
            self.received.game += 1;
            self.finished = self.received;
            self.finished.write(&mut self.journal.unwritten);
        }
        self.unwritten_bytes += batch.bytes();
        if self.unwritten_bytes >= FLUSH_BYTES || self.last_flush.elapsed() >= FLUSH_INTERVAL {
            self.flush()?;
        }
        Ok(self.received.into())
    }

    /// The journal goes last, so it never names a game whose rows are not there.
    pub fn flush(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.broken, true) {
            return Ok(());
        }
        self.ledgers.0.iter_mut().flatten().try_for_each(Output::flush)?;
        for (entrant, lines) in
            std::mem::take(&mut self.unwritten_logs).into_iter().filter(|(_, lines)| !lines.is_empty())
        {
            let path = &self.logs[entrant].0;
            let append = File::options()
                .create(true)
                .append(true)
                .open(path)
                .and_then(|mut file| file.write_all(&lines));
            append.map_err(|cause| Error::writing(path, cause))?;
        }
        self.journal.flush()?;
        (self.durable, self.unwritten_bytes, self.last_flush, self.broken) =
            (self.finished, 0, Instant::now(), false);
        Ok(())
    }

    /// Cuts the files back to the last whole game, and returns how far that is.
    pub fn drop_unfinished_game(&mut self) -> Progress {
        // Readers go by the journal, so a failure here loses nothing. On a full disk it frees room.
        if self.journal.file.set_len(journal::len_after(self.durable.game)).is_ok() {
            for ledger in Ledger::ALL {
                let _ = self.ledgers[ledger]
                    .as_ref()
                    .map(|output| output.file.set_len(self.durable.lengths[ledger]));
            }
        }
        self.durable.into()
    }
}

impl Output {
    fn flush(&mut self) -> Result<()> {
        self.file.write_all(&self.unwritten).map_err(|cause| Error::writing(&self.path, cause))?;
        self.unwritten.clear();
        Ok(())
    }
}

impl From<Entry> for Progress {
    fn from(entry: Entry) -> Self {
        Self { games: entry.game, hands: entry.hands }
    }
}
