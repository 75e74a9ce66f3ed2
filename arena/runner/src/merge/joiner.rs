//! Appending one shard after another to a run's files, a buffer at a time.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::set::Part;
use crate::error::{Error, Result};
use crate::players::MAX_LOG_BYTES;
use crate::records::Ledger;
use crate::records::journal::{self, Entry, Journal};
use crate::records::logs::{self, Quota};
use crate::records::manifest::Manifest;
use crate::run::Claim;

const BUFFER_BYTES: usize = 256 << 10;

pub(super) struct Joiner<'a> {
    folder: &'a Path,
    manifest: &'a Manifest,
    stop: &'a AtomicBool,
    ledgers: Vec<(Ledger, Output)>,
    journal: Output,
    /// By entrant. Each shard had a whole quota to itself, and the run has one for them all.
    quotas: Vec<Quota>,
    /// The state of the joined files.
    joined: Entry,
}

struct Output {
    path: PathBuf,
    file: BufWriter<File>,
}

impl<'a> Joiner<'a> {
    pub fn create(claim: &'a Claim, manifest: &'a Manifest, stop: &'a AtomicBool) -> Result<Self> {
        let (folder, mut ledgers) = (claim.path(), Vec::new());
        for ledger in Ledger::ALL.into_iter().filter(|&ledger| manifest.has(ledger)) {
            let path = folder.join(ledger.file_name());
            let mut output = Output::new(path.clone(), File::create(path))?;
            output.write(manifest.header(ledger).as_bytes())?;
            ledgers.push((ledger, output));
        }
        Ok(Self {
            folder,
            manifest,
            stop,
            ledgers,
            journal: Output::new(folder.join(journal::FILE_NAME), claim.journal.try_clone())?,
            quotas: vec![Quota::new(MAX_LOG_BYTES); manifest.entrants.len()],
            joined: manifest.headers(),
        })
    }

    /// Appends the next shard, and checks its rows against its journal on the way. Breaks if stopped.
    pub fn add(&mut self, part: &Part) -> Result<ControlFlow<()>> {
        let (log_bytes, journal) = (self.add_logs(part)?, Journal::open(&part.folder)?);
        let inputs = self.ledgers.iter().map(|&(ledger, _)| self.rows_of(part, ledger));
        let mut inputs = inputs.collect::<Result<Vec<_>>>()?;
        let (hands_before, mut read, mut record) = (self.joined.hands, self.manifest.headers(), Vec::new());
        for game in 1..=journal.games() {
            let entry = journal.entry(game)?.ok_or_else(|| part.damaged("its journal.bin has a gap"))?;
            self.joined.game += 1;
            for ((ledger, output), input) in self.ledgers.iter_mut().zip(&mut inputs) {
                let (ledger, name) = (*ledger, ledger.file_name());
                let mut rows = input.take(entry.lengths[ledger].saturating_sub(read.lengths[ledger]));
                loop {
                    if self.stop.load(Ordering::Relaxed) {
                        return Ok(ControlFlow::Break(()));
                    }
                    let chunk =
                        rows.fill_buf().map_err(|cause| Error::reading(&part.folder.join(name), cause))?;
                    let len @ 1.. = chunk.len() else { break };
                    output.write(chunk)?;
                    read.append(ledger, chunk);
                    self.joined.append(ledger, chunk);
                    rows.consume(len);
                }
                if read.checksums[ledger] != entry.checksums[ledger] {
                    let game = self.joined.game;
                    return Err(part.damaged(format_args!("its {name} has changed in game {game}")));
                }
            }
            self.joined.hands = hands_before + entry.hands;
            self.joined.log_bytes += log_bytes.get(&self.joined.game).unwrap_or(&0);
            record.clear();
            self.joined.write(&mut record);
            self.journal.write(&record)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Waits until the disk has the rows, and returns the number of hands.
    pub fn finish(self) -> Result<u64> {
        for mut output in self.ledgers.into_iter().map(|(_, output)| output).chain([self.journal]) {
            output.flush()?;
            output.file.get_ref().sync_data().map_err(|cause| Error::writing(&output.path, cause))?;
        }
        Ok(self.joined.hands)
    }

    /// Returns how many bytes were kept of each game.
    fn add_logs(&mut self, part: &Part) -> Result<BTreeMap<u32, u64>> {
        let mut bytes_by_game = BTreeMap::new();
        for (index, (entrant, quota)) in self.manifest.entrants.iter().zip(&mut self.quotas).enumerate() {
            let mut kept = Vec::new();
            quota.admit_log(&logs::read(&logs::path(&part.folder, index, &entrant.name))?, &mut kept);
            if !kept.is_empty() {
                logs::count_by_game(&kept, &mut bytes_by_game);
                let mut output = Output::appending(logs::path(self.folder, index, &entrant.name))?;
                output.write(&kept).and_then(|()| output.flush())?;
            }
        }
        Ok(bytes_by_game)
    }

    /// One of a shard's files, from its first row on.
    fn rows_of(&self, part: &Part, ledger: Ledger) -> Result<BufReader<File>> {
        let (path, header) = (part.folder.join(ledger.file_name()), self.manifest.header(ledger));
        let failed = |cause| Error::reading(&path, cause);
        let mut file = BufReader::with_capacity(BUFFER_BYTES, File::open(&path).map_err(failed)?);
        let mut found = vec![0; header.len()];
        file.read_exact(&mut found).map_err(failed)?;
        if found != header.as_bytes() {
            return Err(part.damaged(format_args!("its {} has another header", ledger.file_name())));
        }
        Ok(file)
    }
}

impl Output {
    fn appending(path: PathBuf) -> Result<Self> {
        let file = File::options().create(true).append(true).open(&path);
        Self::new(path, file)
    }

    fn new(path: PathBuf, file: io::Result<File>) -> Result<Self> {
        let file = file.map_err(|cause| Error::writing(&path, cause))?;
        Ok(Self { path, file: BufWriter::with_capacity(BUFFER_BYTES, file) })
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(|cause| Error::writing(&self.path, cause))
    }

    fn flush(&mut self) -> Result<()> {
        self.file.flush().map_err(|cause| Error::writing(&self.path, cause))
    }
}
