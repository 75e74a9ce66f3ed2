//! Which files in an author's folder are part of their bot.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{MAX_FILES, too_many_files};
use crate::error::{Error, Result};

/// What the folder of a virtual environment, a cache, a report, a run or a league holds.
const CLUTTER_MARKERS: [&[&str]; 8] = [
    &["pyvenv.cfg"],
    &["conda-meta"],
    &["CACHEDIR.TAG"],
    &["CMakeCache.txt"],
    &["arena-report.txt"],
    &["run.json", "journal.bin"],
    &["run.json", "games.csv"],
    &["league.db", "event.toml"],
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Links {
    /// For the author's own build.
    Anywhere,
    /// Someone else's folder could have a link to any file of the user's, such as a league's secret.
    InsideOnly,
}

/// The files, by their paths from the folder, in a fixed order.
pub(crate) fn files_in(folder: &Path, links: Links) -> Result<Vec<PathBuf>> {
    folder.metadata().map_err(|cause| Error::reading(folder, cause))?;
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for (count, entry) in walk.into_iter().filter_entry(|entry| !is_clutter(entry)).enumerate() {
        let entry = match entry {
            _ if count == MAX_FILES => return Err(too_many_files()),
            Ok(entry) => entry,
            // A link that loops or leads nowhere, such as an editor's lock.
            Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
            Err(error) => return Err(Error::input(error)),
        };
        let path = entry.path();
        check_link(path, folder, links)?;
        if entry.file_type().is_file() {
            files.push(path.strip_prefix(folder).expect("a walk stays inside").into());
        }
    }
    Ok(files)
}

/// Refuses a path in `folder` that is a link to where `links` does not allow.
pub(super) fn check_link(path: &Path, folder: &Path, links: Links) -> Result<()> {
    if links == Links::Anywhere || !path.is_symlink() {
        return Ok(());
    }
    let root = folder.canonicalize().map_err(|cause| Error::reading(folder, cause))?;
    if path.canonicalize().is_ok_and(|target| target.starts_with(root)) {
        return Ok(());
    }
    let advice = "copy the file in, or let `arena bot pack` do so";
    Err(Error::input("is a link that leads out of the bot's folder").adding(advice).in_file(path))
}

/// A relative path as the sandbox has it on every system.
pub(crate) fn name_of(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Hidden files and caches.
pub(super) fn is_clutter_name(name: &str) -> bool {
    name.starts_with('.') || matches!(name, "__pycache__" | "__MACOSX" | "node_modules")
}

/// Whether a folder is no part of a bot, given a test for what it holds.
pub(super) fn is_clutter_folder(holds: impl Fn(&str) -> bool) -> bool {
    CLUTTER_MARKERS.iter().any(|markers| markers.iter().all(|marker| holds(marker)))
}

fn is_clutter(entry: &DirEntry) -> bool {
    is_clutter_name(&entry.file_name().to_string_lossy())
        || (entry.file_type().is_dir() && is_clutter_folder(|marker| entry.path().join(marker).exists()))
}
