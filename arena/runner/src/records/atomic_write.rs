//! The one way to make or replace a file. It is never seen half written, and a failure such as a
//! full disk leaves the old file as it was.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::error::{Error, Result};
use crate::platform::{open_for_writing, rename, wait_for_lock};

/// Makes or replaces the file at `path` in one step.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    replace(path, |draft| draft.write_all(contents))
}

/// Makes or replaces the file at `to` in one step, with a copy of `from`.
pub fn copy_atomically(from: &Path, to: &Path) -> Result<()> {
    let mut source = File::open(from).map_err(|cause| Error::reading(from, cause))?;
    replace(to, |draft| io::copy(&mut source, draft).map(drop))
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    let draft_path = draft_path(path);
    let mut draft = lock_draft(&draft_path).map_err(|cause| Error::writing(path, cause))?;
    let write = || {
        draft.set_len(0)?;
        fill(&mut draft)?;
        draft.sync_data()?;
        if let Ok(old) = fs::metadata(path) {
            // Some file systems have no permissions to keep.
            let _ = draft.set_permissions(old.permissions());
        }
        rename(&draft_path, path)
    };
    write().map_err(|cause| {
        let _ = fs::remove_file(&draft_path);
        Error::writing(path, cause)
    })
}

/// Hidden, so that it is no user's file. Always the same, so that the next write reuses a draft
/// that a killed process left.
fn draft_path(path: &Path) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    name.push(".new");
    path.with_file_name(name)
}

/// Opens the draft, after any other writer of the same file has finished.
fn lock_draft(path: &Path) -> io::Result<File> {
    loop {
        let file = open_for_writing(path)?;
        if !wait_for_lock(&file) {
            return Ok(file);
        }
        // The writer that held the lock may have renamed this very file.
        match Handle::from_path(path) {
            Ok(named) if named == Handle::from_file(file.try_clone()?)? => return Ok(file),
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<OsString> {
        let mut names: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        names
    }

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.wasm");
        write_atomically(&path, b"old").unwrap();
        let fill_disk = |draft: &mut File| draft.write_all(b"ne").and(Err(io::ErrorKind::StorageFull.into()));
        assert_eq!(replace(&path, fill_disk).unwrap_err().kind(), crate::error::ErrorKind::Host);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(names(folder.path()), ["bot.wasm"]);
    }

    #[test]
    fn a_draft_left_by_a_killed_process_is_reused_and_no_other_file_is_touched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.wasm");
        fs::write(draft_path(&path), "a longer draft").unwrap();
        fs::write(folder.path().join("bot.wasm.new"), "mine").unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(names(folder.path()), ["bot.wasm", "bot.wasm.new"]);
    }

    #[test]
    fn writers_of_the_same_file_never_mix() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("bot.wasm");
        std::thread::scope(|scope| {
            for writer in 1..=4 {
                scope.spawn(move || {
                    for _ in 0..10 {
                        write_atomically(path, &vec![writer; 1_000 * usize::from(writer)]).unwrap();
                        let found = fs::read(path).unwrap();
                        assert_eq!(found, vec![found[0]; 1_000 * usize::from(found[0])]);
                    }
                });
            }
        });
    }

    #[test]
    #[cfg(unix)]
    fn a_private_file_stays_private() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.wasm");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
