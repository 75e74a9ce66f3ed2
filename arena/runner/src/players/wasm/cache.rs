//! Compiled modules, kept between runs in a folder that only this user can write.
//!
//! An entry is machine code that will be run unchecked, so nothing is taken from a folder that
//! anyone else could have filled. Every failure just means compiling again.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;

use tempfile::NamedTempFile;

use crate::platform;

const MAX_BYTES: u64 = 8 << 30;
const CHECKSUM_BYTES: usize = 4;

pub(super) struct Cache {
    folder: PathBuf,
    max_bytes: u64,
}

impl Cache {
    pub fn for_user() -> Option<Self> {
        Self::open(crate::cache_folder::root()?.join("modules"), MAX_BYTES)
    }

    fn open(folder: PathBuf, max_bytes: u64) -> Option<Self> {
        platform::make_private_folder(&folder).ok()?.then_some(Self { folder, max_bytes })
    }

    /// The entry's file, if it is whole. It ends with a checksum, which wasmtime passes over.
    pub fn get(&self, key: &str) -> Option<PathBuf> {
        let (path, mut stored) = (self.folder.join(key), [0; CHECKSUM_BYTES]);
        let mut file = File::open(&path).ok()?;
        let len = file.metadata().ok()?.len().checked_sub(CHECKSUM_BYTES as u64)?;
        let found = checksum(key, BufReader::with_capacity(256 << 10, (&file).take(len))).ok()?;
        file.read_exact(&mut stored).ok()?;
        // The time of last use decides what is dropped first.
        let _ = platform::touch(&path);
        (stored == found).then_some(path)
    }

    /// The contents of a small entry.
    pub fn read(&self, key: &str) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.get(key)?).ok()?;
        bytes.truncate(bytes.len().checked_sub(CHECKSUM_BYTES)?);
        Some(bytes)
    }

    pub fn put(&self, key: &str, compiled: &[u8]) {
        let store = || {
            let mut draft = NamedTempFile::new_in(&self.folder)?;
            draft.write_all(compiled)?;
            draft.write_all(&checksum(key, compiled)?)?;
            draft.persist(self.folder.join(key))?;
            self.drop_the_least_used()
        };
        let _ = store();
    }

    fn drop_the_least_used(&self) -> io::Result<()> {
        let describe = |entry: io::Result<fs::DirEntry>| {
            let (path, metadata) = entry.and_then(|entry| Ok((entry.path(), entry.metadata()?))).ok()?;
            // The folder may have been named by mistake, so only what looks like an entry is ever removed.
            path.extension().filter(|&extension| extension == "cwasm" || extension == "cstate")?;
            Some((metadata.modified().ok()?, metadata.len(), path))
        };
        let mut entries: Vec<_> = fs::read_dir(&self.folder)?.filter_map(describe).collect();
        entries.sort();
        let mut total: u64 = entries.iter().map(|(_, len, _)| len).sum();
        for (_, len, path) in entries {
            // Windows removes no entry that a run has mapped, so the next oldest goes in its place.
            if total > self.max_bytes && fs::remove_file(path).is_ok() {
                total -= len;
            }
        }
        Ok(())
    }
}

/// Finds a torn or misnamed entry. It is no defence against someone who can write the folder.
fn checksum(key: &str, compiled: impl BufRead) -> io::Result<[u8; CHECKSUM_BYTES]> {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(key.as_bytes());
    crate::records::for_each_chunk(compiled, |chunk| hasher.update(chunk))?;
    Ok(hasher.finalize().to_le_bytes())
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn only_a_whole_entry_under_its_own_key_is_given_back() {
        let scratch = tempfile::tempdir().unwrap();
        let (cache, path) = (Cache::open(scratch.path().join("cache"), 1_000).unwrap(), |key| {
            scratch.path().join("cache").join(key)
        });
        cache.put("a.cwasm", b"machine code");
        assert!(fs::read(cache.get("a.cwasm").unwrap()).unwrap().starts_with(b"machine code"));

        fs::copy(path("a.cwasm"), path("b.cwasm")).unwrap();
        fs::write(path("a.cwasm"), &fs::read(path("a.cwasm")).unwrap()[1..]).unwrap();
        assert_eq!(["a.cwasm", "b.cwasm", "c.cwasm"].map(|key| cache.get(key)), [None, None, None]);
    }

    #[test]
    fn a_full_cache_drops_what_was_used_longest_ago() {
        let scratch = tempfile::tempdir().unwrap();
        let cache = Cache::open(scratch.path().join("cache"), 300).unwrap();
        fs::write(cache.folder.join("notes.txt"), [0; 999]).unwrap();
        for (key, age) in [("a.cwasm", 20), ("b.cwasm", 10)] {
            cache.put(key, &[0; 100]);
            platform::open_for_writing(&cache.folder.join(key))
                .unwrap()
                .set_modified(SystemTime::now() - Duration::from_secs(age))
                .unwrap();
        }
        cache.get("a.cwasm").unwrap();
        cache.put("c.cwasm", &[0; 100]);
        assert_eq!(
            ["a.cwasm", "b.cwasm", "c.cwasm", "notes.txt"].map(|key| cache.folder.join(key).exists()),
            [true, false, true, true]
        );
    }

    #[test]
    fn an_entry_that_cannot_be_removed_does_not_keep_the_cache_full() {
        let scratch = tempfile::tempdir().unwrap();
        let cache = Cache::open(scratch.path().join("cache"), 0).unwrap();
        fs::create_dir_all(cache.folder.join("a.cwasm/in-the-way")).unwrap();
        cache.put("b.cwasm", &[0; 100]);
        assert_eq!(cache.get("b.cwasm"), None);
    }

    #[test]
    #[cfg(unix)]
    fn a_folder_that_others_can_write_is_not_used() {
        use std::os::unix::fs::PermissionsExt;
        let scratch = tempfile::tempdir().unwrap();
        fs::set_permissions(&scratch, fs::Permissions::from_mode(0o777)).unwrap();
        assert!(Cache::open(scratch.path().to_owned(), 1_000).is_none());
    }
}
