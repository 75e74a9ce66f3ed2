//! Telling run folders from PHH files among a command's arguments.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Findings, OnHand, PhhHandOutcome, check_file};
use crate::error::{Error, Result};
use crate::records::phh::{self, PhhHand};
use crate::records::{journal, manifest};
use crate::saved::SavedRun;

pub(crate) struct Sources {
    pub runs: Vec<SavedRun>,
    /// Each argument that stands for PHH files, and those files.
    histories: Vec<(PathBuf, Vec<PathBuf>)>,
}

impl Sources {
    pub fn open(arguments: &[PathBuf]) -> Result<Self> {
        let (mut sources, mut seen) = (Self { runs: Vec::new(), histories: Vec::new() }, HashSet::new());
        for path in arguments {
            let mut files = phh_files(path)?;
            if files.is_empty() {
                sources.runs.push(SavedRun::open(path)?);
            }
            // A file that is named twice, perhaps through its folder, counts once.
            files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
            if !files.is_empty() {
                sources.histories.push((path.clone(), files));
            }
        }
        Ok(sources)
    }

    pub fn has_histories(&self) -> bool {
        !self.histories.is_empty()
    }

    /// Checks every PHH hand. An argument without a single Hold'em hand is an error.
    pub fn check_histories(
        &self,
        findings: &mut Findings,
        on_hand: OnHand<'_>,
        mut visit: impl FnMut(&Path, &PhhHand, &PhhHandOutcome),
    ) -> Result<()> {
        for (argument, files) in &self.histories {
            let (hands_before, notes_before) = (findings.hands, findings.notes.len());
            files.iter().try_for_each(|file| {
                check_file(file, findings, on_hand, |hand, outcome| visit(file, hand, outcome))
            })?;
            if findings.hands == hands_before {
                let refusals = findings.notes[notes_before..].join("; ");
                return Err(Error::input(if refusals.is_empty() {
                    format!("{} holds no Hold'em hand", argument.display())
                } else {
                    refusals
                }));
            }
        }
        Ok(())
    }
}

/// None if `path` is to be taken for a run folder.
fn phh_files(path: &Path) -> Result<Vec<PathBuf>> {
    let is_run = [manifest::FILE_NAME, journal::FILE_NAME].iter().any(|name| path.join(name).exists());
    match path.is_dir() {
        true if is_run => Ok(Vec::new()),
        true => match phh::files_in(path)? {
            files if files.is_empty() => {
                Err(Error::input("has no run.json, and no .phh or .phhs files; name a run's own folder")
                    .in_file(path))
            }
            files => Ok(files),
        },
        false if phh::is_phh(path) => Ok(vec![path.to_owned()]),
        false if path.exists() => {
            Err(Error::input("is not a .phh or .phhs file; for a run, name its folder").in_file(path))
        }
        false => Ok(Vec::new()),
    }
}
