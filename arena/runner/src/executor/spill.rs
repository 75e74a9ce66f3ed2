//! Keeping rows on disk until their game's turn comes.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::records::PerRunFile;

/// A file is gone once all its rows are read, so a long run moves on to another at this size.
const FILE_BYTES: u64 = 256 << 20;

/// The files have no names, so not even a killed run leaves one behind.
pub(crate) struct SpillFiles {
    folder: PathBuf,
    newest: Mutex<Weak<Mutex<File>>>,
}

/// Where one batch's rows are.
pub(crate) struct SpilledRows {
    file: Arc<Mutex<File>>,
    offset: u64,
    lengths: PerRunFile<usize>,
}

impl SpillFiles {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, newest: Mutex::default() }
    }

    pub fn put(&self, rows: &PerRunFile<Vec<u8>>) -> io::Result<SpilledRows> {
        let mut newest = lock(&self.newest);
        let shared = match newest.upgrade() {
            Some(file) => file,
            None => Arc::new(Mutex::new(tempfile::tempfile_in(&self.folder)?)),
        };
        let mut file = lock(&shared);
        let offset = file.seek(SeekFrom::End(0))?;
        rows.0.iter().try_for_each(|rows| file.write_all(rows))?;
        drop(file);
        *newest = if offset < FILE_BYTES { Arc::downgrade(&shared) } else { Weak::new() };
        Ok(SpilledRows { file: shared, offset, lengths: PerRunFile(rows.0.each_ref().map(Vec::len)) })
    }
}

impl SpilledRows {
    /// Replaces what `rows` held.
    pub fn read_into(&self, rows: &mut PerRunFile<Vec<u8>>) -> io::Result<()> {
        let mut file = lock(&self.file);
        file.seek(SeekFrom::Start(self.offset))?;
        rows.0.iter_mut().zip(self.lengths.0).try_for_each(|(rows, len)| {
            rows.resize(len, 0);
            file.read_exact(rows)
        })
    }
}

/// Every use seeks first, so a panic leaves nothing that matters.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
