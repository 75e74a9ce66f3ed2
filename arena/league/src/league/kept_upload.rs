//! Uploads that wait for their check in a league with deadlines. Sending one again could be too late, so it is
//! kept on disk until it has a verdict, and whoever finds it after a crash checks it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use holdem_runner::check::Cancel;
use holdem_runner::error::{Error, Result};
use holdem_runner::event::BotSource;
use holdem_runner::platform::{open_for_writing, wait_for_lock};
use holdem_runner::players::Registry;
use holdem_runner::records::copy_atomically;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::files::try_lock_file;
use super::night_seed::{SECRETS_FOLDER, hash};
use super::recheck_entries::on_all_cores;
use super::{
    Invites, League, Submission, SubmissionInProgressLock, SubmissionReport, Verdict, permissions, read_json,
    sync_tree, write_durably,
};

const PREFIX: &str = "upload-";
const RECORD_FILE: &str = "upload.json";
const LOCK_FILE: &str = "upload.lock";

/// What an author has sent.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UploadedCode {
    File(PathBuf),
    /// An earlier version of the bot, by its number.
    Version(usize),
}

/// Dropping it leaves it on disk, for the next server or the command that closes the night.
pub struct KeptUpload {
    folder: PathBuf,
    _lock: File,
}

#[derive(Serialize, Deserialize)]
struct Record {
    name: String,
    token_sha256: String,
    arrived_at: String,
    /// A file's path is from the upload's folder.
    code: UploadedCode,
}

impl KeptUpload {
    pub fn store(
        league: &Path,
        name: &str,
        token: &str,
        arrival: &SubmissionInProgressLock,
        code: &UploadedCode,
    ) -> Result<Self> {
        let parent = permissions::make(league, SECRETS_FOLDER)?;
        let folder =
            TempDir::with_prefix_in(PREFIX, &parent).map_err(|cause| Error::writing(&parent, cause))?;
        let lock = open_lock(folder.path())?;
        wait_for_lock(&lock);
        let code = match code {
            UploadedCode::File(path) => {
                let name = PathBuf::from(path.file_name().expect("an upload is a file"));
                copy_atomically(path, &folder.path().join(&name))?;
                UploadedCode::File(name)
            }
            version => version.clone(),
        };
        sync_tree(folder.path())?;
        // Last, so that a folder with a record is whole.
        let record = Record {
            name: name.to_owned(),
            token_sha256: hash(token),
            arrived_at: arrival.time.to_string(),
            code,
        };
        write_durably(
            &folder.path().join(RECORD_FILE),
            &serde_json::to_vec(&record).expect("a record is plain data"),
        )?;
        Ok(Self { folder: folder.keep(), _lock: lock })
    }

    pub fn remove(&self) {
        // One that stays is only checked again, and found to be entered or refused.
        let _ = fs::remove_file(self.folder.join(RECORD_FILE));
        let _ = fs::remove_dir_all(&self.folder);
    }
}

impl League {
    /// The submission of what `author` has sent. They are refused a bot that is not theirs when it is admitted.
    pub fn uploaded(&self, name: &str, author: &str, code: &UploadedCode) -> Result<Submission> {
        let bot = match code {
            UploadedCode::File(path) => BotSource::Module(path.clone()),
            UploadedCode::Version(number) => self.earlier_version(name, *number)?.bot,
        };
        Ok(Submission { bot, name: name.to_owned(), author: Some(author.to_owned()), problem: None })
    }

    /// Checks the uploads that no running server is looking after, and enters them as of when they arrived.
    pub fn enter_kept_uploads(&self, registry: &Registry, notify: &dyn Fn(&str)) -> Result<()> {
        let Some(_) = self.upload_folders().next() else { return Ok(()) };
        // A command that closes the night waits for this.
        let _in_progress = SubmissionInProgressLock::now(&self.folder)?;
        let (invites, rules, mut uploads) = (Invites::of(&self.folder)?, self.rules()?, Vec::new());
        for folder in self.upload_folders() {
            let Ok(Some(lock)) = try_lock_file(&folder.join(LOCK_FILE)) else { continue };
            let record = read_json::<Record>(&folder.join(RECORD_FILE), "remove its folder")?;
            let (Some(record), kept) = (record, KeptUpload { folder, _lock: lock }) else { continue };
            let code = match record.code.clone() {
                UploadedCode::File(name) => UploadedCode::File(kept.folder.join(name)),
                version => version,
            };
            match invites
                .author_of_hash(&record.token_sha256)
                .and_then(|author| self.uploaded(&record.name, author, &code).ok())
            {
                Some(submission) => uploads.push((record.arrived_at, submission, kept)),
                None => kept.remove(),
            }
        }
        uploads.sort_by(|a, b| a.0.cmp(&b.0));
        let check = |(_, submission, _): &(String, Submission, _), cancel: &Cancel| {
            rules.check(&submission.bot, registry, cancel)
        };
        on_all_cores(&uploads, check, |(arrived_at, submission, kept), checked| {
            registry.cancel.check()?;
            let verdict: Result<Verdict> =
                checked.and_then(|checked| self.enter_as_of(arrived_at, submission, checked, registry));
            let report = SubmissionReport::of(&submission.name, &verdict);
            notify(&format!(
                "From {}, on {arrived_at}: {}",
                submission.author.as_deref().unwrap_or_default(),
                report.headline()
            ));
            kept.remove();
            Ok(())
        })
    }

    fn upload_folders(&self) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(self.folder.join(SECRETS_FOLDER)).into_iter().flatten().flatten();
        let uploads = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
        uploads.map(|entry| entry.path()).filter(|folder| folder.join(RECORD_FILE).exists())
    }
}

fn open_lock(folder: &Path) -> Result<File> {
    let path = folder.join(LOCK_FILE);
    open_for_writing(&path).map_err(|cause| Error::writing(&path, cause))
}
