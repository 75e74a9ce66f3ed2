//! Joining shards into the same folder that one unsharded run would have left.

mod appender;
mod set;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use crate::error::Result;
use crate::records::manifest::Manifest;
use crate::records::{BOTS_FOLDER, RunFile, journal, logs, standings};
use crate::run::LockedFolder;
use crate::saved::{Results, SavedRun};
use appender::ShardAppender;
use set::ShardSet;

pub struct MergeResult {
    pub hands: u64,
    pub results: Results,
}

/// Joins `shards`, in any order, into the new or empty folder `out`. It only reads the shards.
///
/// If it fails, or gives `None` because `stop` was set, it takes back all that it wrote.
pub fn merge(shards: &[PathBuf], out: &Path, stop: &AtomicBool) -> Result<Option<MergeResult>> {
    LockedFolder::check_free(out)?;
    let set = ShardSet::open(shards)?;
    let existed = out.exists();
    let claim = LockedFolder::at(out)?;
    let merged = fill(&set, &claim, stop);
    if !matches!(merged, Ok(Some(_))) {
        take_back(out, existed);
    }
    merged
}

fn fill(set: &ShardSet, claim: &LockedFolder, stop: &AtomicBool) -> Result<Option<MergeResult>> {
    let (out, sample) = (claim.path(), &set.sample);
    let manifest = Manifest {
        shard: None,
        shard_checksum: None,
        games_played: sample.manifest().games_planned,
        ..sample.manifest().clone()
    };
    claim.store_modules(set.modules.iter().map(|(sha256, module)| (&**sha256, module)))?;
    let mut joiner = ShardAppender::create(claim, &manifest, stop)?;
    for part in &set.parts {
        if joiner.add(part)?.is_break() {
            return Ok(None);
        }
    }
    let hands = joiner.finish()?;
    let run = SavedRun::new(out, manifest, sample.event().clone(), sample.seed().clone())?;
    let results = Results::of(&run)?;
    standings::write(results.standings(), out)?;
    // Last, since without it no command takes the folder for a run.
    run.manifest().write(out)?;
    Ok(Some(MergeResult { hands, results }))
}

/// What cannot be removed has no `run.json`, and so misleads nobody.
fn take_back(out: &Path, keep_folder: bool) {
    for subfolder in [BOTS_FOLDER, logs::FOLDER] {
        let _ = fs::remove_dir_all(out.join(subfolder));
    }
    for file in
        RunFile::ALL.map(RunFile::file_name).into_iter().chain([standings::FILE_NAME, journal::FILE_NAME])
    {
        let _ = fs::remove_file(out.join(file));
    }
    if !keep_folder {
        let _ = fs::remove_dir(out);
    }
}
