//! Appending one shard after another to a run's files, a buffer at a time.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::set::FinishedShard;
use crate::error::{Error, Result};
use crate::records::RunFile;
use crate::records::journal::{self, Entry, Journal};
use crate::records::logs::{self, LogQuota};
use crate::records::manifest::Manifest;
use crate::run::LockedFolder;

const BUFFER_BYTES: usize = 256 << 10;

pub(super) struct ShardAppender<'a> {
    folder: &'a Path,
    manifest: &'a Manifest,
    stop: &'a AtomicBool,
    run_files: Vec<(RunFile, OutputFile)>,
    journal: OutputFile,
    /// By entrant. Each shard had a whole quota to itself, and the run has one for them all.
    quotas: Vec<LogQuota>,
    /// The state of the joined files.
    joined: Entry,
}

struct OutputFile {
    path: PathBuf,
    file: BufWriter<File>,
}

impl<'a> ShardAppender<'a> {
    pub fn create(claim: &'a LockedFolder, manifest: &'a Manifest, stop: &'a AtomicBool) -> Result<Self> {
        let (folder, mut run_files) = (claim.path(), Vec::new());
        for run_file in RunFile::ALL.into_iter().filter(|&run_file| manifest.has(run_file)) {
            let path = folder.join(run_file.file_name());
            let mut output = OutputFile::new(path.clone(), File::create(path))?;
            output.write(run_file.header().as_bytes())?;
            run_files.push((run_file, output));
        }
        Ok(Self {
            folder,
            manifest,
            stop,
            run_files,
            journal: OutputFile::new(folder.join(journal::FILE_NAME), claim.journal.try_clone())?,
            quotas: vec![LogQuota::new(manifest.log_bytes()); manifest.entrants.len()],
            joined: manifest.headers(),
        })
    }

    /// Appends the next shard, and checks its rows against its journal on the way. Breaks if stopped.
    pub fn add(&mut self, part: &FinishedShard) -> Result<ControlFlow<()>> {
        let (log_bytes, journal) = (self.add_logs(part)?, Journal::open(&part.folder)?);
        let inputs = self.run_files.iter().map(|&(run_file, _)| self.rows_of(part, run_file));
        let mut inputs = inputs.collect::<Result<Vec<_>>>()?;
        let (hands_before, mut read, mut record) = (self.joined.hands, self.manifest.headers(), Vec::new());
        for game in 1..=journal.games() {
            let entry = journal.entry(game)?.ok_or_else(|| part.damaged("its journal.bin has a gap"))?;
            self.joined.game += 1;
            for ((run_file, output), input) in self.run_files.iter_mut().zip(&mut inputs) {
                let (run_file, name) = (*run_file, run_file.file_name());
                let mut rows = input.take(entry.lengths[run_file].saturating_sub(read.lengths[run_file]));
                loop {
                    if self.stop.load(Ordering::Relaxed) {
                        return Ok(ControlFlow::Break(()));
                    }
                    let chunk =
                        rows.fill_buf().map_err(|cause| Error::reading(&part.folder.join(name), cause))?;
                    let len @ 1.. = chunk.len() else { break };
                    output.write(chunk)?;
                    read.append(run_file, chunk);
                    self.joined.append(run_file, chunk);
                    rows.consume(len);
                }
                if read.checksums[run_file] != entry.checksums[run_file] {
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
        for mut output in self.run_files.into_iter().map(|(_, output)| output).chain([self.journal]) {
            output.flush()?;
            output.file.get_ref().sync_data().map_err(|cause| Error::writing(&output.path, cause))?;
        }
        Ok(self.joined.hands)
    }

    /// Returns how many bytes were kept of each game.
    fn add_logs(&mut self, part: &FinishedShard) -> Result<BTreeMap<u32, u64>> {
        let mut bytes_by_game = BTreeMap::new();
        for (index, (entrant, quota)) in self.manifest.entrants.iter().zip(&mut self.quotas).enumerate() {
            let mut kept = Vec::new();
            quota.admit_log(&logs::read(&part.folder, self.manifest, index)?, &mut kept);
            if !kept.is_empty() {
                logs::count_by_game(&kept, &mut bytes_by_game);
                let mut output = OutputFile::appending(logs::path(self.folder, index, &entrant.name))?;
                output.write(&kept).and_then(|()| output.flush())?;
            }
        }
        Ok(bytes_by_game)
    }

    /// One of a shard's files, from its first row on.
    fn rows_of(&self, part: &FinishedShard, run_file: RunFile) -> Result<BufReader<File>> {
        let (path, header) = (part.folder.join(run_file.file_name()), run_file.header());
        let failed = |cause| Error::reading(&path, cause);
        let mut file = BufReader::with_capacity(BUFFER_BYTES, File::open(&path).map_err(failed)?);
        let mut found = vec![0; header.len()];
        file.read_exact(&mut found).map_err(failed)?;
        if found != header.as_bytes() {
            return Err(part.damaged(format_args!("its {} has another header", run_file.file_name())));
        }
        Ok(file)
    }
}

impl OutputFile {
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
