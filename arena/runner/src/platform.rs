//! Calls on files and processes that differ between operating systems.
//!
//! Windows lets a handle that only appends neither lock nor shorten its file, and lets a handle
//! that only reads neither sync it nor set its time.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Seek, SeekFrom};
use std::path::Path;
use std::process::ExitStatus;

/// Opens or makes a file, and keeps what it holds. The handle can lock, shorten and sync it.
pub fn open_for_writing(path: &Path) -> io::Result<File> {
    writing().open(path)
}

/// Locks the file until it is closed. Returns false only if another handle has the lock.
///
/// Some network file systems have no locks. That should not rule them out, so there it succeeds.
pub fn try_lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// As [`try_lock`], but waits for the lock. Returns false if the file system has no locks.
pub fn wait_for_lock(file: &File) -> bool {
    file.lock().is_ok()
}

/// As [`open_for_writing`], or `None` while another such handle is open. Anyone may still read.
#[cfg(not(windows))]
pub(crate) fn open_as_only_writer(path: &Path) -> io::Result<Option<File>> {
    Ok(Some(open_for_writing(path)?).filter(try_lock))
}

/// As [`open_for_writing`], or `None` while another such handle is open. Anyone may still read.
#[cfg(windows)]
pub(crate) fn open_as_only_writer(path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    // A lock would keep out readers too, even those of this process.
    match writing().share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Err(cause) if cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}

/// Gives the file this length, and makes the next write go to its end.
pub fn truncate(mut file: &File, len: u64) -> io::Result<()> {
    file.set_len(len)?;
    file.seek(SeekFrom::Start(len)).map(drop)
}

/// The signal that ended a process, if one did.
#[cfg(unix)]
pub(crate) fn ending_signal(status: ExitStatus) -> Option<i32> {
    std::os::unix::process::ExitStatusExt::signal(&status)
}

/// The signal that ended a process, if one did. Windows has only a status for Ctrl-C.
#[cfg(windows)]
pub(crate) fn ending_signal(status: ExitStatus) -> Option<i32> {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    const SIGINT: i32 = 2;
    (status.code() == Some(STATUS_CONTROL_C_EXIT.cast_signed())).then_some(SIGINT)
}

fn writing() -> OpenOptions {
    let mut options = File::options();
    options.write(true).create(true).truncate(false);
    options
}
