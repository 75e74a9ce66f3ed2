//! The submitted modules, each kept once under its hash.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use holdem_runner::error::{Error, Result};
use holdem_runner::players::sha256_of;
use holdem_runner::records::manifest::BotRecord;
use holdem_runner::records::{BOTS_FOLDER, copy_atomically, module_path};

use super::{League, LeagueState, make_folder, permissions, write_durably};

impl League {
    pub(super) fn module_file(&self, sha256: &str) -> PathBuf {
        self.folder.join(module_path(sha256))
    }

    /// Stores a module, replacing a damaged copy. Call it in a transaction, so that no other process writes
    /// the same file.
    pub(super) fn store_module(&self, sha256: &str, bytes: &[u8]) -> Result<()> {
        permissions::make(&self.folder, BOTS_FOLDER)?;
        self.check_module(sha256).or_else(|_| write_durably(&self.module_file(sha256), bytes))
    }

    pub(super) fn check_module(&self, sha256: &str) -> Result<()> {
        let path = self.module_file(sha256);
        match File::open(&path).and_then(|file| sha256_of(BufReader::new(file))) {
            Ok(found) if found == sha256 => Ok(()),
            Ok(_) => Err(Error::input("is not the module that was submitted").in_file(&path)),
            Err(cause) => Err(Error::reading(&path, cause)),
        }
    }

    /// Gives a run folder its modules, as hard links where it can: a Python bot takes 20 MB.
    pub(super) fn link_modules<'a>(
        &self,
        hashes: impl IntoIterator<Item = &'a str>,
        run: &Path,
    ) -> Result<()> {
        make_folder(&run.join(BOTS_FOLDER))?;
        for sha256 in hashes {
            let (own, linked) = (self.module_file(sha256), run.join(module_path(sha256)));
            if !linked.exists() && fs::hard_link(&own, &linked).is_err() {
                copy_atomically(&own, &linked)?;
            }
        }
        Ok(())
    }
}

impl LeagueState {
    /// The hashes of these versions' modules, each once.
    pub(super) fn modules(&self, versions: impl Iterator<Item = usize>) -> std::collections::BTreeSet<&str> {
        let hashes = versions.filter_map(|version| match &self.versions[version].code {
            BotRecord::Wasm { sha256 } => Some(sha256.as_str()),
            _ => None,
        });
        hashes.collect()
    }
}
