//! The one thread that checks uploads and enters them, so that a night and the readers keep the other cores.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread::{self, Scope};

use tempfile::TempPath;
use tokio::sync::oneshot;

use super::authors::holder_of;
use super::tickets::Ticket;
use super::{Refusal, Shared, TICK};
use crate::error::{Error, ErrorKind, Result};
use crate::event::BotSource;
use crate::league::{League, Submission, SubmissionReport, Verdict};
use crate::players::Registry;

/// As much as the command line checks a bot with.
const STACK_BYTES: usize = 8 << 20;

/// A job holds a place, so there are never more than there are places.
pub(super) type Queue = mpsc::Receiver<Job>;

pub(super) struct Job {
    pub name: String,
    pub token: String,
    pub module: TempPath,
    pub place: Ticket<String>,
    pub done: oneshot::Sender<Outcome>,
}

/// The inner error is the author's to mend, and names no file.
type Outcome = Result<Result<Verdict>, Refusal>;

pub(super) fn start<'scope>(
    scope: &'scope Scope<'scope, '_>,
    jobs: Queue,
    shared: &'scope Shared,
    registry: &'scope Registry,
    stop: &'scope AtomicBool,
) -> io::Result<()> {
    let work = move || {
        while !stop.load(Ordering::Relaxed) {
            let Ok(job) = jobs.recv_timeout(TICK) else { continue };
            let outcome = catch_unwind(AssertUnwindSafe(|| enter(&job, shared, registry)));
            let outcome =
                outcome.unwrap_or_else(|_| Err(Error::host("the check of an upload crashed").into()));
            // First, so that the author may upload again as soon as they hear.
            drop((job.module, job.place));
            let _ = job.done.send(outcome);
        }
    };
    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).map(drop)
}

fn enter(Job { name, token, module, .. }: &Job, shared: &Shared, registry: &Registry) -> Outcome {
    // The token may have been revoked while the module waited.
    let author = holder_of(token, shared)?;
    let submission = Submission {
        bot: BotSource::Module(module.to_path_buf()),
        name: name.clone(),
        author: Some(author.clone()),
    };
    let verdict = League::open(&shared.live.folder)?.submit(&submission, registry);
    let verdict = match verdict {
        Err(error) if error.kind() == ErrorKind::Input && error.file() == Some(module) => {
            Err(Error::input(format_args!("the file {}", error.cause())))
        }
        Err(error) if error.kind() == ErrorKind::Host || error.file().is_some() => return Err(error.into()),
        verdict => verdict,
    };
    let report = SubmissionReport::of(name, &verdict);
    (shared.tell)(&format!(
        "From {author}: {}",
        report.text.lines().next().unwrap_or_default().trim_end_matches(':')
    ));
    Ok(verdict)
}
