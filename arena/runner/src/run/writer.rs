//! Appending batches to a run folder, and noting each whole game in the journal afterwards.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::folder::LockedFolder;
use crate::error::{Error, Result};
use crate::executor::{OutputChunk, OutputSink, Progress, SpillFiles};
use crate::platform::{open_for_writing, start_write_back, truncate};
use crate::records::journal::{self, Entry};
use crate::records::logs::{self, LogQuota};
use crate::records::manifest::Manifest;
use crate::records::{PerRunFile, RunFile};

/// Output is held until there is this much, or until the session's next tick.
const FLUSH_BYTES: usize = 256 << 10;
/// The disk is set to work on each stretch of this size, or the run would end by waiting for them all.
const WRITE_BACK_BYTES: u64 = 4 << 20;

pub(super) struct Writer {
    run_files: PerRunFile<Option<OutputFile>>,
    journal: OutputFile,
    /// By entrant. A log is opened only to be written, since there may be a thousand.
    logs: Vec<(PathBuf, LogQuota)>,
    unwritten_logs: BTreeMap<usize, Vec<u8>>,
    unwritten_bytes: usize,
    /// The state after all that was handed over, after the last whole game of that, and after the
    /// last game that is safely in the files.
    received: Entry,
    finished: Entry,
    durable: Entry,
    /// Set when a write has failed, after which the files' lengths are unknown.
    broken: bool,
}

struct OutputFile {
    path: PathBuf,
    file: File,
    unwritten: Vec<u8>,
    /// The end of the file, which the disk has not been asked to take yet.
    only_cached: Range<u64>,
}

impl Writer {
    /// Cuts every file back to `start`, and goes on from there. A new run starts from nothing.
    pub fn open(folder: LockedFolder, manifest: &Manifest, mut start: Entry) -> Result<Self> {
        start.fingerprint = manifest.fingerprint();
        // The journal first, so that it never names rows which are gone.
        let (run, mut run_files) = (folder.path().to_owned(), PerRunFile::default());
        let journal = OutputFile::cut(
            run.join(journal::FILE_NAME),
            Ok(folder.journal),
            journal::len_after(start.game),
        )?;
        for run_file in RunFile::ALL.into_iter().filter(|&run_file| manifest.has(run_file)) {
            let path = run.join(run_file.file_name());
            let mut output = OutputFile::cut(path.clone(), open_for_writing(&path), start.lengths[run_file])?;
            if start.game == 0 {
                output.unwritten = run_file.header().into();
                start.append(run_file, &output.unwritten);
                output.flush()?;
            }
            run_files[run_file] = Some(output);
        }
        let log_of = |entrant| cut_log(&run, manifest, entrant, manifest.games_skipped() + start.game);
        Ok(Self {
            run_files,
            logs: (0..manifest.entrants.len()).map(log_of).collect::<Result<_>>()?,
            journal,
            unwritten_logs: BTreeMap::new(),
            unwritten_bytes: 0,
            received: start,
            finished: start,
            durable: start,
            broken: false,
        })
    }

    /// Waits until the disk has the rows, so that a power cut cannot leave a complete run short.
    pub fn sync(&self) -> Result<()> {
        let mut outputs = self.run_files.0.iter().flatten().chain([&self.journal]);
        outputs.try_for_each(|output| {
            output.file.sync_data().map_err(|cause| Error::writing(&output.path, cause))
        })
    }

    /// Cuts the files back to the last whole game, and returns how far that is.
    pub fn drop_unfinished_game(&mut self) -> Progress {
        // Readers go by the journal, so a failure here loses nothing. On a full disk it frees room.
        if truncate(&self.journal.file, journal::len_after(self.durable.game)).is_ok() {
            for run_file in RunFile::ALL {
                let _ = self.run_files[run_file]
                    .as_ref()
                    .map(|output| truncate(&output.file, self.durable.lengths[run_file]));
            }
        }
        self.durable.into()
    }

    /// For a whole run that ends here. Otherwise resuming does this.
    pub fn drop_unfinished_logs(&self, run: &Path, manifest: &Manifest) -> Result<()> {
        (0..self.logs.len())
            .try_for_each(|entrant| cut_log(run, manifest, entrant, self.durable.game).map(drop))
    }
}

impl OutputSink for Writer {
    fn write(&mut self, batch: &OutputChunk) -> Result<()> {
        for run_file in RunFile::ALL {
            if let Some(output) = &mut self.run_files[run_file] {
                output.unwritten.extend_from_slice(&batch.rows[run_file]);
                self.received.append(run_file, &batch.rows[run_file]);
            }
        }
        for (entrant, lines) in &batch.logs {
            let unwritten = self.unwritten_logs.entry(*entrant).or_default();
            let before = unwritten.len();
            self.logs[*entrant].1.admit(lines, unwritten);
            self.received.log_bytes += (unwritten.len() - before) as u64;
        }
        self.received.hands += batch.hands;
        if batch.ends_game {
            self.received.game += 1;
            self.finished = self.received;
            self.finished.write(&mut self.journal.unwritten);
        }
        self.unwritten_bytes += batch.bytes();
        if self.unwritten_bytes >= FLUSH_BYTES {
            self.flush()?;
        }
        Ok(())
    }

    fn spill(&self) -> Option<SpillFiles> {
        self.journal.path.parent().map(|folder| SpillFiles::new(folder.to_owned()))
    }

    /// The journal goes last, so it never names a game whose rows are not there.
    fn flush(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.broken, true) {
            return Ok(());
        }
        self.run_files.0.iter_mut().flatten().try_for_each(OutputFile::flush)?;
        for (entrant, lines) in
            std::mem::take(&mut self.unwritten_logs).into_iter().filter(|(_, lines)| !lines.is_empty())
        {
            let path = &self.logs[entrant].0;
            let log = File::options().create(true).append(true).open(path);
            let append = log.and_then(|mut file| file.write_all(&lines));
            append.map_err(|cause| Error::writing(path, cause))?;
        }
        self.journal.flush()?;
        (self.durable, self.unwritten_bytes, self.broken) = (self.finished, 0, false);
        Ok(())
    }
}

/// Keeps the lines of the run's first `games` games.
fn cut_log(run: &Path, manifest: &Manifest, entrant: usize, games: u32) -> Result<(PathBuf, LogQuota)> {
    let path = logs::path(run, entrant, &manifest.entrants[entrant].name);
    let log = logs::read(run, manifest, entrant)?;
    let kept: usize =
        logs::lines(&log).take_while(|(hand, ..)| hand.game() <= games).map(|(.., len)| len).sum();
    if kept > 0 {
        OutputFile::cut(path.clone(), open_for_writing(&path), kept as u64)?;
    } else if path.exists() {
        fs::remove_file(&path).map_err(|cause| Error::writing(&path, cause))?;
    }
    Ok((path, LogQuota::new(manifest.log_bytes()).after(&log[..kept])))
}

impl OutputFile {
    fn cut(path: PathBuf, file: io::Result<File>, len: u64) -> Result<Self> {
        let file = file
            .and_then(|file| truncate(&file, len).map(|()| file))
            .map_err(|cause| Error::writing(&path, cause))?;
        Ok(Self { path, file, unwritten: Vec::new(), only_cached: len..len })
    }

    fn flush(&mut self) -> Result<()> {
        self.file.write_all(&self.unwritten).map_err(|cause| Error::writing(&self.path, cause))?;
        self.only_cached.end += self.unwritten.len() as u64;
        self.unwritten.clear();
        let Range { start, end } = self.only_cached;
        if end - start >= WRITE_BACK_BYTES {
            start_write_back(&self.file, start..end);
            self.only_cached.start = end;
        }
        Ok(())
    }
}
