//! Locking, renaming and syncing files.

use std::fs::{self, File, TryLockError};
use std::io;
use std::ops::Range;
use std::path::Path;
use std::time::SystemTime;

pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

pub fn lock(file: &File) -> io::Result<()> {
    file.lock()
}

/// Gives a file another name in one step, and replaces any file of that name.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Sets the time of a file's last change to now.
pub fn touch(path: &Path) -> io::Result<()> {
    File::open(path)?.set_modified(SystemTime::now())
}

/// Waits until the disk has a file's contents.
pub fn sync_file(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}

/// Waits until the disk has a folder's list of names, if its file system can tell.
pub fn sync_folder(path: &Path) {
    let _ = sync_file(path);
}

/// Told that pages are not needed, Linux starts to write those that are new, and keeps them cached.
/// It is only advice: a failure to write shows when the file is synced.
#[cfg(target_os = "linux")]
pub fn start_write_back(file: &File, bytes: Range<u64>) {
    let len = std::num::NonZero::new(bytes.end - bytes.start);
    let _ = rustix::fs::fadvise(file, bytes.start, len, rustix::fs::Advice::DontNeed);
}

/// Only Linux takes this advice.
#[cfg(not(target_os = "linux"))]
pub fn start_write_back(_: &File, _: Range<u64>) {}
