//! Opening, locking and shortening files in ways that work on every system.
//!
//! Windows lets a handle that only appends neither lock nor shorten its file.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom};
use std::path::Path;

use super::system;

/// Opens or makes a file, and keeps what it holds. The handle can lock, shorten and sync it.
pub fn open_for_writing(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(path)
}

/// Locks the file until it is closed, which keeps out other lockers but no reader. Returns false
/// only if another handle has the lock.
///
/// Some network file systems have no locks. That should not rule them out, so there it succeeds.
pub fn try_lock(file: &File) -> bool {
    !matches!(system::files::try_lock(file), Err(TryLockError::WouldBlock))
}

/// As [`try_lock`], but waits for the lock. Returns false if the file system has no locks.
pub fn wait_for_lock(file: &File) -> bool {
    system::files::lock(file).is_ok()
}

/// As [`open_for_writing`], or `None` while another such handle is open. Anyone may still read.
pub(crate) fn open_as_only_writer(path: &Path) -> io::Result<Option<File>> {
    Ok(Some(open_for_writing(path)?).filter(try_lock))
}

/// Gives the file this length, and makes the next write go to its end.
pub(crate) fn truncate(mut file: &File, len: u64) -> io::Result<()> {
    file.set_len(len)?;
    file.seek(SeekFrom::Start(len)).map(drop)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::platform::rename;

    #[test]
    fn a_lock_keeps_out_other_lockers_but_no_reader() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        fs::write(&path, "games").unwrap();
        let _writer = open_as_only_writer(&path).unwrap().unwrap();
        assert!(open_as_only_writer(&path).unwrap().is_none());
        assert!(matches!(File::open(&path).unwrap().try_lock_shared(), Err(TryLockError::WouldBlock)));
        assert_eq!(fs::read(&path).unwrap(), b"games");
    }

    #[test]
    fn a_read_only_file_can_be_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
        fs::write(&old, "old").unwrap();
        fs::write(&new, "new").unwrap();
        let mut permissions = old.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&old, permissions).unwrap();
        rename(&new, &old).unwrap();
        assert_eq!(fs::read(&old).unwrap(), b"new");
    }
}
