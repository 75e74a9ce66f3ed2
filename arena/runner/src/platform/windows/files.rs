//! Locking, renaming and syncing files.

use std::fs::{self, File, TryLockError};
use std::ops::Range;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::time::{Duration, SystemTime};
use std::{io, thread};

use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_BACKUP_SEMANTICS, FILE_WRITE_ATTRIBUTES, LOCKFILE_EXCLUSIVE_LOCK, LOCKFILE_FAIL_IMMEDIATELY,
    LockFileEx,
};
use windows_sys::Win32::System::IO::OVERLAPPED;

use super::check;

/// They add up to about two seconds, which is longer than a virus scanner holds a new file.
const RENAME_PAUSES_MS: [u64; 6] = [1, 10, 50, 200, 600, 1_200];

pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    lock_far_byte(file, LOCKFILE_FAIL_IMMEDIATELY).map_err(|cause| match code_of(&cause) {
        Some(ERROR_LOCK_VIOLATION) => TryLockError::WouldBlock,
        _ => TryLockError::Error(cause),
    })
}

pub fn lock(file: &File) -> io::Result<()> {
    lock_far_byte(file, 0)
}

/// Windows lets nobody else read locked bytes, so this locks one that no file is long enough to have.
/// The standard library's locks cover every byte, and so wait for this one.
fn lock_far_byte(file: &File, flags: u32) -> io::Result<()> {
    let mut position = OVERLAPPED::default();
    position.Anonymous.Anonymous.OffsetHigh = 1 << 30;
    // SAFETY: the handle is open. It is not for overlapped I/O, so `position` is not used after the call.
    check(unsafe {
        LockFileEx(file.as_raw_handle(), LOCKFILE_EXCLUSIVE_LOCK | flags, 0, 1, 0, &mut position)
    })
}

/// Gives a file another name in one step, and replaces any file of that name.
///
/// Windows refuses to replace a read-only file, and to touch one that most other programs have open.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let read_only = to.metadata().map(|old| old.permissions()).ok().filter(fs::Permissions::readonly);
    let Some(read_only) = read_only else { return rename_when_free(from, to) };
    let mut writable = read_only.clone();
    #[expect(clippy::permissions_set_readonly_false, reason = "on Windows it gives nobody a new right")]
    writable.set_readonly(false);
    fs::set_permissions(to, writable)?;
    rename_when_free(from, to).inspect_err(|_| drop(fs::set_permissions(to, read_only)))
}

fn rename_when_free(from: &Path, to: &Path) -> io::Result<()> {
    let is_in_use = |cause: &io::Error| {
        matches!(code_of(cause), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION)) && !to.is_dir()
    };
    let mut pauses = RENAME_PAUSES_MS.into_iter();
    loop {
        match (fs::rename(from, to), pauses.next()) {
            (Err(cause), Some(pause)) if is_in_use(&cause) => thread::sleep(Duration::from_millis(pause)),
            (Err(cause), None) if is_in_use(&cause) => {
                let advice = format!("{cause}; close any program that has the file open");
                return Err(io::Error::new(cause.kind(), advice));
            }
            (outcome, _) => return outcome,
        }
    }
}

/// Sets the time of a file's last change to now.
pub fn touch(path: &Path) -> io::Result<()> {
    // The right to write the contents is refused while the file is mapped, and would keep it from being mapped.
    File::options().access_mode(FILE_WRITE_ATTRIBUTES).open(path)?.set_modified(SystemTime::now())
}

/// Waits until the disk has a file's contents.
pub fn sync_file(path: &Path) -> io::Result<()> {
    // Only a handle that can write may sync, and only the flag lets a folder be opened.
    File::options().write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path)?.sync_all()
}

/// Waits until the disk has a folder's list of names, if its file system can tell.
pub fn sync_folder(path: &Path) {
    let _ = sync_file(path);
}

/// Only Linux takes this advice.
pub fn start_write_back(_: &File, _: Range<u64>) {}

fn code_of(error: &io::Error) -> Option<u32> {
    error.raw_os_error().map(i32::cast_unsigned)
}
