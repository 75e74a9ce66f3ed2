//! The one rule for whether a command may fill a folder.

use std::fs::{self, DirEntry};
use std::path::Path;

/// What macOS, Windows and Linux put into a folder or a drive without being asked.
const SYSTEM_NAMES: [&str; 8] = [
    "__MACOSX",
    "Icon\r",
    "Thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "$RECYCLE.BIN",
    "System Volume Information",
    "lost+found",
];

/// Whether this is a hidden or system file, such as `.git`, `.DS_Store` or `Thumbs.db`.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| {
        name.as_encoded_bytes().starts_with(b".")
            || SYSTEM_NAMES.iter().any(|system_name| name.eq_ignore_ascii_case(system_name))
    })
}

/// Whether `folder` is absent, or holds nothing but hidden and system files.
pub fn is_free(folder: &Path) -> bool {
    is_free_except(folder, |_| false)
}

/// As [`is_free`], but also allows what the calling command itself leaves when it is killed.
pub fn is_free_except(folder: &Path, is_leftover: impl Fn(&DirEntry) -> bool) -> bool {
    let is_ignored = |entry: DirEntry| is_hidden(&entry.path()) || is_leftover(&entry);
    match fs::read_dir(folder) {
        Ok(mut entries) => entries.all(|entry| entry.is_ok_and(is_ignored)),
        Err(_) => !folder.exists(),
    }
}
