//! Reading, writing and removing a league's files, with errors that name them.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

use holdem_runner::error::{Error, Result};
use holdem_runner::platform::{open_for_writing, sync_file, sync_folder, try_lock};
use holdem_runner::records::write_atomically;
use serde::de::DeserializeOwned;

pub(super) fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|cause| Error::writing(path, cause))
}

pub(super) fn remove_if_present(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::writing(path, cause)),
        _ => Ok(()),
    }
}

/// A JSON file, unless there is none. `remedy` says what to do if it is damaged.
pub(super) fn read_json<T: DeserializeOwned>(path: &Path, remedy: &str) -> Result<Option<T>> {
    let damaged = |cause| Error::input(format_args!("is damaged: {cause}; {remedy}")).in_file(path);
    match fs::read(path) {
        Ok(bytes) => serde_json::from_slice(&bytes).map(Some).map_err(damaged),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::reading(path, cause)),
    }
}

/// Writes a file that the database is about to name, so that a power cut cannot take it back.
pub(super) fn write_durably(path: &Path, contents: &[u8]) -> Result<()> {
    write_atomically(path, contents)?;
    path.parent().into_iter().for_each(sync_folder);
    Ok(())
}

/// Locks a file until it is dropped, unless it is locked already. Makes the file if it is missing.
pub(super) fn try_lock_file(path: &Path) -> Result<Option<File>> {
    let file = open_for_writing(path).map_err(|cause| Error::writing(path, cause))?;
    Ok(Some(file).filter(try_lock))
}

/// Waits until the disk has all of a folder that the database is about to name.
pub(super) fn sync_tree(folder: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(folder).contents_first(true) {
        let entry = entry.map_err(|cause| Error::reading(folder, cause.into()))?;
        if entry.file_type().is_dir() {
            sync_folder(entry.path());
        } else {
            sync_file(entry.path()).map_err(|cause| Error::writing(entry.path(), cause))?;
        }
    }
    folder.parent().into_iter().for_each(sync_folder);
    Ok(())
}
