//! The folder that a report is written to. It never removes or replaces a file that is not a report's.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use holdem_runner::error::{Error, Result};
use holdem_runner::records::{is_free, write_atomically};

use super::PageAddress;

/// Marks a folder as a report's. In it, every path that a report could have is ours.
const MARKER: &str = "arena-report.txt";
const MARKER_TEXT: &str = "`arena report` wrote this folder, and may replace its pages. Open index.html.\n";

pub(super) struct ReportFolder {
    path: PathBuf,
    is_earlier_report: bool,
}

impl ReportFolder {
    /// Checks that a report may be written here, without writing anything.
    pub fn check(path: &Path) -> Result<Self> {
        if path.as_os_str().is_empty() {
            return Err(Error::input("the report's folder needs a name"));
        }
        let is_earlier_report = path.join(MARKER).is_file();
        if !is_earlier_report && !is_free(path) {
            return Err(Error::input("contains something other than a report; choose a new or empty folder")
                .in_file(path));
        }
        Ok(Self { path: path.to_owned(), is_earlier_report })
    }

    /// Returns the bytes written. `files` are paths from the top, each with its text.
    pub fn fill(&self, files: &[(String, String)]) -> Result<u64> {
        let marker = (MARKER.to_owned(), MARKER_TEXT.to_owned());
        let all = || [&marker].into_iter().chain(files);
        let paths: BTreeSet<PathBuf> = all().map(|(name, _)| self.path.join(name)).collect();
        let mut folders = BTreeSet::new();
        for (name, text) in all() {
            let path = self.path.join(name);
            let folder = path.parent().expect("a file is in a folder");
            if folders.insert(folder.to_owned()) {
                fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, cause))?;
            }
            // Replacing a file safely waits for the disk, which a new or unchanged page need not.
            match fs::read(&path) {
                Ok(old) if old == text.as_bytes() => {}
                Ok(_) => write_atomically(&path, text.as_bytes())?,
                Err(_) => fs::write(&path, text).map_err(|cause| Error::writing(&path, cause))?,
            }
        }
        if self.is_earlier_report {
            self.remove_all_but(&paths)?;
        }
        Ok(all().map(|(_, text)| text.len() as u64).sum())
    }

    fn remove_all_but(&self, kept: &BTreeSet<PathBuf>) -> Result<()> {
        let entries = walkdir::WalkDir::new(&self.path).max_depth(4).into_iter().flatten();
        for entry in entries.filter(|entry| entry.file_type().is_file() && !kept.contains(entry.path())) {
            let name = entry
                .path()
                .strip_prefix(&self.path)
                .unwrap_or(entry.path())
                .to_string_lossy()
                .replace('\\', "/");
            let is_page = PageAddress::parse(&name).is_some_and(|address| address.path() == name);
            if is_page {
                fs::remove_file(entry.path()).map_err(|cause| Error::writing(entry.path(), cause))?;
                // It stops at the first that is not empty, which at the latest is the one with the marker.
                let _ = entry.path().ancestors().skip(1).try_for_each(fs::remove_dir);
            }
        }
        Ok(())
    }
}
