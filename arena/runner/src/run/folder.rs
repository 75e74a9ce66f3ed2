//! Claiming a run folder for writing. A new run never takes a folder that holds a user's files.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::platform::open_as_only_writer;
use crate::players::ModuleFile;
use crate::records::manifest::Manifest;
use crate::records::{BOTS_FOLDER, is_free_except, journal, logs, module_path, write_atomically};

/// Where the command line puts a run that was given no folder.
const RESULTS_FOLDER: &str = "results";

/// A folder that this process alone may write. The lock on its journal ends with the process.
pub struct LockedFolder {
    path: PathBuf,
    pub(crate) journal: File,
}

impl LockedFolder {
    /// Makes `path`, or takes it if it is an empty folder.
    pub fn at(path: &Path) -> Result<Self> {
        Self::check_free(path)?;
        fs::create_dir_all(path).map_err(|cause| Error::writing(path, cause))?;
        // Again under the lock, since two runs may both have found the folder free.
        let claim = Self::again(path)?;
        Self::check_free(path).map(|()| claim)
    }

    /// The folder that was `chosen`, or else a new one under `results`.
    pub fn chosen_or_new(chosen: Option<&Path>, stem: &str) -> Result<Self> {
        match chosen {
            Some(path) => Self::at(path),
            None => Self::at(&Self::next_free(stem)?),
        }
    }

    /// Makes `results/stem-N`, with a number above all that are there.
    pub(crate) fn next_free(stem: &str) -> Result<PathBuf> {
        let parent = Path::new(RESULTS_FOLDER);
        let failed = |cause| Error::writing(parent, cause);
        fs::create_dir_all(parent).map_err(failed)?;
        let number_of = |name: &str| name.strip_prefix(stem)?.strip_prefix('-')?.parse::<u32>().ok();
        let numbers = fs::read_dir(parent)
            .map_err(failed)?
            .filter_map(|entry| number_of(entry.ok()?.file_name().to_str()?));
        let mut number = u64::from(numbers.max().unwrap_or(0));
        loop {
            number += 1;
            let path = parent.join(format!("{stem}-{number}"));
            match fs::create_dir(&path) {
                Ok(()) => return Ok(path),
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(failed(cause)),
            }
        }
    }

    /// Takes a folder whatever it holds.
    pub(crate) fn again(path: &Path) -> Result<Self> {
        match open_as_only_writer(&path.join(journal::FILE_NAME)) {
            Ok(Some(journal)) => Ok(Self { path: path.to_owned(), journal }),
            Ok(None) => Err(Error::input("is being written by another process").in_file(path)),
            Err(cause) => Err(Error::writing(path, cause)),
        }
    }

    pub fn check_free(path: &Path) -> Result<()> {
        if path.as_os_str().is_empty() {
            return Err(Error::input("the run's folder needs a name"));
        }
        // A run that died before it had a manifest leaves only this, and no game.
        let is_empty_journal = |entry: &fs::DirEntry| {
            entry.file_name() == journal::FILE_NAME && entry.metadata().is_ok_and(|file| file.len() == 0)
        };
        if is_free_except(path, is_empty_journal) { Ok(()) } else { Err(taken(path)) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes the subfolders, and keeps a copy of each module that plays.
    pub(crate) fn store_modules<'a>(
        &self,
        modules: impl IntoIterator<Item = (&'a str, &'a ModuleFile)>,
    ) -> Result<()> {
        for subfolder in [BOTS_FOLDER, logs::FOLDER].map(|name| self.path.join(name)) {
            fs::create_dir_all(&subfolder).map_err(|cause| Error::writing(&subfolder, cause))?;
        }
        modules.into_iter().try_for_each(|(sha256, module)| match self.path.join(module_path(sha256)) {
            path if path.exists() => Ok(()),
            path => write_atomically(&path, &module.read_again(sha256)?),
        })
    }
}

fn taken(path: &Path) -> Error {
    let error =
        Error::input("already exists, and a run never overwrites anything; choose a new or empty folder");
    match Manifest::read(path) {
        Ok(manifest) if !manifest.complete && manifest.is_resumable() => {
            error.with_hint("or add --resume to finish the run that it holds")
        }
        _ => error,
    }
    .in_file(path)
}
