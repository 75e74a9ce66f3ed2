//! The checksum of a finished shard, which vouches for the files that its journal cannot.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use crate::error::{Error, Result};
use crate::records::manifest::Manifest;
use crate::records::{journal, logs};

/// A CRC-32 of the journal, and of each entrant's log with its length.
pub(crate) fn of(folder: &Path, manifest: &Manifest) -> Result<u32> {
    let mut checksum = crc32fast::Hasher::new();
    let path = folder.join(journal::FILE_NAME);
    add_file(&path, &mut checksum).map_err(|cause| Error::reading(&path, cause))?;
    for (index, entrant) in manifest.entrants.iter().enumerate() {
        let log = logs::read(&logs::path(folder, index, &entrant.name))?;
        checksum.update(&(log.len() as u64).to_le_bytes());
        checksum.update(&log);
    }
    Ok(checksum.finalize())
}

fn add_file(path: &Path, checksum: &mut crc32fast::Hasher) -> io::Result<()> {
    let mut file = BufReader::new(File::open(path)?);
    while !file.fill_buf()?.is_empty() {
        checksum.update(file.buffer());
        file.consume(file.buffer().len());
    }
    Ok(())
}
