//! Submissions that have arrived and are still being checked. Closing the entries waits for them.
//!
//! Each holds a lock on a file of its own, so other processes see it, and a crash releases it.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use holdem_runner::error::{Error, Result};
use holdem_runner::platform::wait_for_lock;
use holdem_runner::text::counted;
use jiff::Timestamp;
use tempfile::NamedTempFile;

use super::night_seed::SECRETS_FOLDER;
use super::permissions;
use super::schedule::this_second;

const PREFIX: &str = "checking-";

/// The moment at which a submission was whole. Keep it until the bot is entered or refused.
pub struct SubmissionInProgressLock {
    pub(super) time: Timestamp,
    _lock: NamedTempFile,
}

impl SubmissionInProgressLock {
    pub fn now(league: &Path) -> Result<Self> {
        let folder = permissions::make(league, SECRETS_FOLDER)?;
        let file =
            NamedTempFile::with_prefix_in(PREFIX, &folder).map_err(|cause| Error::writing(&folder, cause))?;
        wait_for_lock(file.as_file());
        Ok(Self { time: this_second(), _lock: file })
    }
}

/// Returns once all that had arrived before the call are entered or refused.
pub(super) fn wait_for_earlier(league: &Path, notify: &dyn Fn(&str)) -> Result<()> {
    let entries = fs::read_dir(league.join(SECRETS_FOLDER)).into_iter().flatten().flatten();
    let paths = entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX))
        .map(|entry| entry.path());
    // One that cannot be opened has just ended.
    let files: Vec<_> = paths.filter_map(|path| Some((File::open(&path).ok()?, path))).collect();
    let is_held = |file: &File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
    let held: Vec<_> = files.iter().filter(|(file, _)| is_held(file)).collect();
    if !held.is_empty() {
        notify(&format!(
            "Waiting for the check of {} that arrived in time.",
            counted(held.len() as u64, "submission")
        ));
    }
    for (file, path) in held {
        file.lock_shared()
            .map_err(|cause| Error::host(format_args!("cannot be locked: {cause}")).in_file(path))?;
    }
    // Only a crash leaves one behind.
    files.iter().for_each(|(_, path)| drop(fs::remove_file(path)));
    Ok(())
}
