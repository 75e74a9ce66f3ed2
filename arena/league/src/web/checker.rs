use std::io;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread::{self, Scope};

use axum::http::StatusCode;
use holdem_runner::check::STACK_BYTES;
use holdem_runner::error::{Error, ErrorKind, Result};
use tempfile::TempDir;
use tokio::sync::oneshot;

use super::concurrency_limiter::Permit;
use super::sign_in::holder_of;
use super::{HttpError, STOP_TICK, Shared};
use crate::league::{KeptUpload, League, SubmissionReport, Upload, UploadedCode, Verdict};

/// Threads beyond one for each core, so that a few slow bots cannot hold up a fast one.
const SPARE_THREADS: usize = 2;

/// A job holds a place, so there are never more than there are places.
pub(super) type Queue = Mutex<mpsc::Receiver<UploadJob>>;

pub(super) struct UploadJob {
    pub name: String,
    pub upload: Upload,
    pub code: UploadedCode,
    /// It holds the code's file.
    pub folder: Option<TempDir>,
    pub kept: Option<KeptUpload>,
    pub place: Permit<String>,
    pub done: oneshot::Sender<UploadResult>,
}

/// The inner error is the author's to fix, and names no file.
pub(super) type UploadResult = Result<Result<Verdict>, HttpError>;

/// Starts the checking threads, which end once the server is stopping.
pub(super) fn start<'scope>(
    scope: &'scope Scope<'scope, '_>,
    jobs: &'scope Queue,
    shared: &'scope Shared,
) -> io::Result<()> {
    let next_job = || {
        let jobs = jobs.lock().unwrap_or_else(PoisonError::into_inner);
        while !shared.is_stopping() {
            if let Ok(job) = jobs.recv_timeout(STOP_TICK) {
                return Some(job);
            }
        }
        None
    };
    let work = move || {
        shared.has_entered_kept_uploads.wait();
        while let Some(job) = next_job() {
            let outcome = catch_unwind(AssertUnwindSafe(|| enter(&job, shared)));
            let outcome =
                outcome.unwrap_or_else(|_| Err(Error::host("the check of an upload crashed").into()));
            job.kept.iter().filter(|_| outcome.is_ok() || !shared.is_stopping()).for_each(KeptUpload::remove);
            // First, so that the author may upload again as soon as they hear.
            drop((job.folder, job.kept, job.upload, job.place));
            let _ = job.done.send(outcome);
        }
    };
    let threads = thread::available_parallelism().map_or(1, NonZeroUsize::get) + SPARE_THREADS;
    (0..threads)
        .try_for_each(|_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).map(drop))
}

pub(super) fn stopping(is_kept: bool) -> HttpError {
    let fate = if is_kept { "will be checked when it is back, as of now" } else { "is not entered" };
    HttpError::new(StatusCode::SERVICE_UNAVAILABLE, format_args!("the site is stopping, and your bot {fate}"))
}

fn enter(UploadJob { name, upload, code, kept, .. }: &UploadJob, shared: &Shared) -> UploadResult {
    let still_wanted = || {
        let author = holder_of(&upload.token, shared)?;
        // If it was cancelled for another reason than these, nobody is left to hear the answer.
        if upload.cancel.load(Ordering::Relaxed) { Err(stopping(kept.is_some())) } else { Ok(author) }
    };
    let author = still_wanted()?;
    let league = League::open(&shared.cache.folder)?;
    let file = if let UploadedCode::File(path) = code { Some(&**path) } else { None };
    let submission = league.uploaded(name, &author, code);
    let verdict =
        submission.and_then(|submission| league.submit_upload(&submission, upload, &shared.registry));
    if verdict.is_err() {
        still_wanted()?;
    }
    let verdict = match verdict {
        Err(error) if error.kind() == ErrorKind::Input && file.is_some() && error.file() == file => {
            Err(Error::input(format_args!("the file {}", error.cause())))
        }
        Err(error) if error.kind() == ErrorKind::Host || error.file().is_some() => return Err(error.into()),
        verdict => verdict,
    };
    let report = SubmissionReport::of(name, &verdict);
    (shared.notify)(&format!("From {author}: {}", report.headline()));
    report.warnings.iter().for_each(|warning| (shared.notify)(&format!("warning: {warning}")));
    Ok(verdict)
}
