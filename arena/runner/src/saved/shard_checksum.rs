//! The checksum of a finished shard, which vouches for the files that its journal cannot.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use crate::error::{Error, Result};
use crate::records::manifest::Manifest;
use crate::records::{for_each_chunk, journal, logs};

/// A CRC-32 of the journal, and of each entrant's log with its length.
pub(crate) fn of(folder: &Path, manifest: &Manifest) -> Result<u32> {
    let mut checksum = crc32fast::Hasher::new();
    let path = folder.join(journal::FILE_NAME);
    File::open(&path)
        .and_then(|file| for_each_chunk(BufReader::new(file), |chunk| checksum.update(chunk)))
        .map_err(|cause| Error::reading(&path, cause))?;
    for entrant in 0..manifest.entrants.len() {
        let log = logs::read(folder, manifest, entrant)?;
        checksum.update(&(log.len() as u64).to_le_bytes());
        checksum.update(&log);
    }
    Ok(checksum.finalize())
}
