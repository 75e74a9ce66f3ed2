//! Taking a bot in. It waits in a temporary folder, which is removed whatever happens.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};
use holdem_runner::check::{Cancel, describe};
use holdem_runner::error::{Error, Result};
use serde::Deserialize;
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout, timeout_at};

use super::authors::Author;
use super::checker::{Queue, UploadJob, UploadResult, stopping};
use super::concurrency_limiter::{ConcurrencyLimiter, LimitReached, Permit};
use super::middleware::wants_text;
use super::sign_in::holder_of;
use super::{HttpError, Shared, TICK};
use crate::league::{KeptUpload, SubmissionInProgressLock, SubmissionReport, Upload, UploadedCode, Verdict};

/// Uploads that are arriving, waiting or being checked. An author has one at a time.
const QUEUE_LENGTH: usize = 128;
const QUEUE_RETRY: Duration = Duration::from_secs(10);
/// The longest pause in an upload, and its head start on the least speed.
const PAUSE_TIMEOUT: Duration = Duration::from_secs(10);
/// How much of a file says what kind it is.
const MAGIC_BYTES: usize = 16;
const LEAST_BYTES_A_SECOND: f64 = 16_384.0;

pub(super) struct Uploads {
    places: ConcurrencyLimiter<String>,
    rate: DefaultKeyedRateLimiter<String>,
    queue: mpsc::Sender<UploadJob>,
}

#[derive(Deserialize)]
pub(super) struct UploadQuery {
    #[serde(default)]
    name: String,
    /// Goes back to this earlier version of the bot, and reads no body.
    version: Option<usize>,
}

pub(super) async fn submit(
    State(shared): State<Shared>,
    author: Author,
    Query(UploadQuery { name, version }): Query<UploadQuery>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, HttpError> {
    let name =
        if name.trim().is_empty() { author.league.league_state.usual_name(&author.name) } else { name };
    let module_mb = author.league.event.limits().module_mb;
    check_headers(&headers, module_mb)?;
    if let Err(error) = author.league.league_state.check_name(&name, &author.name) {
        return Ok(reply(&name, &author, &Err(error), &headers));
    }
    let place = shared.uploads.place_for(&author.name)?;
    let (code, folder) = match version {
        Some(number) => (UploadedCode::Version(number), None),
        None => {
            receive(body, module_mb).await.map(|(path, folder)| (UploadedCode::File(path), Some(folder)))?
        }
    };
    // Not on the threads for pages, where it could wait its turn while entries close.
    let (arrival, kept) = tokio::task::block_in_place(|| -> Result<_> {
        let (league, has_deadlines) =
            (&shared.cache.folder, author.league.league_state.deadlines().next().is_some());
        let arrival = SubmissionInProgressLock::now(league)?;
        let kept = has_deadlines
            .then(|| KeptUpload::store(league, &name, &author.token, &arrival, &code))
            .transpose()?;
        Ok((arrival, kept))
    })?;
    let (cancel, is_kept) = (Cancel::default(), kept.is_some());
    let _unless_kept = (!is_kept).then(|| CancelOnDrop(cancel.clone()));
    let upload = Upload { arrival, token: author.token.clone(), cancel: cancel.clone() };
    let (done, outcome) = oneshot::channel();
    let job = UploadJob { name: name.clone(), upload, code, folder, kept, place, done };
    shared.uploads.queue.send(job).map_err(|_| stopping(is_kept))?;
    // A task of its own, which goes on if the client does not.
    let verdict = tokio::spawn(follow_check(outcome, cancel, author.token.clone(), shared)).await;
    let verdict = verdict.ok().flatten().ok_or_else(|| stopping(is_kept))??;
    Ok(reply(&name, &author, &verdict, &headers))
}

/// A request is dropped when its client disconnects.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Waits for the check, and cancels it if the token is revoked or the server stops. `None` if it never ran.
async fn follow_check(
    mut outcome: oneshot::Receiver<UploadResult>,
    cancel: Cancel,
    token: String,
    shared: Shared,
) -> Option<UploadResult> {
    loop {
        if let Ok(outcome) = timeout(TICK, &mut outcome).await {
            return outcome.ok();
        }
        let is_revoked = || tokio::task::block_in_place(|| holder_of(&token, &shared).is_err());
        if shared.is_stopping() || is_revoked() {
            cancel.store(true, Ordering::Relaxed);
        }
    }
}

impl Uploads {
    pub fn new(per_hour: NonZeroU32) -> (Self, Queue) {
        let (queue, jobs) = mpsc::channel();
        let rate = DefaultKeyedRateLimiter::keyed(Quota::per_hour(per_hour));
        (Self { places: ConcurrencyLimiter::new(1, QUEUE_LENGTH), rate, queue }, jobs.into())
    }

    fn place_for(&self, author: &String) -> Result<Permit<String>, HttpError> {
        let place = self.places.take(author.clone()).map_err(|limit| match limit {
            LimitReached::ToThisHolder => {
                HttpError::too_many("your last upload is still being checked; wait for it", QUEUE_RETRY)
            }
            LimitReached::ToAll => {
                HttpError::too_many("too many bots are waiting for their check; try again soon", QUEUE_RETRY)
            }
        })?;
        self.rate.check_key(author).map(|()| place).map_err(|not_until| {
            let wait = not_until.wait_time_from(self.rate.clock().now());
            let reason = format!(
                "you have uploaded too often; wait {} s, and use `arena bot check` on your own computer",
                wait.as_secs() + 1
            );
            HttpError::too_many(reason, wait)
        })
    }
}

fn check_headers(headers: &HeaderMap, module_mb: u64) -> Result<(), HttpError> {
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    if text(header::CONTENT_TYPE).starts_with("multipart/") {
        let reason = "send the file itself as the body, as `curl --data-binary @bot.wasm` does";
        return Err(HttpError::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, reason));
    }
    check_size(text(header::CONTENT_LENGTH).parse().unwrap_or(0), module_mb)
}

fn check_size(bytes: u64, module_mb: u64) -> Result<(), HttpError> {
    let reason = format_args!("the file is larger than this league's limit of {module_mb} MB");
    if bytes > module_mb << 20 { Err(HttpError::new(StatusCode::PAYLOAD_TOO_LARGE, reason)) } else { Ok(()) }
}

async fn receive(body: Body, module_mb: u64) -> Result<(PathBuf, TempDir), HttpError> {
    let failed =
        |cause| Error::host(format_args!("an upload cannot be kept in the temporary folder: {cause}"));
    let folder = TempDir::with_prefix("arena-upload-").map_err(failed)?;
    let unnamed = folder.path().join("upload");
    let mut file = tokio::fs::File::create(&unnamed).await.map_err(failed)?;
    let mut start = Vec::new();
    let mut chunks = body.into_data_stream();
    let started = Instant::now();
    let mut bytes = 0;
    loop {
        let earned = started + Duration::from_secs_f64(bytes as f64 / LEAST_BYTES_A_SECOND);
        let chunk =
            timeout_at(earned.min(Instant::now()) + PAUSE_TIMEOUT, chunks.next()).await.map_err(|_| {
                HttpError::new(
                    StatusCode::REQUEST_TIMEOUT,
                    "the upload paused for 10 s, or was slower than 16 KB per second",
                )
            })?;
        let Some(chunk) = chunk else { break };
        let chunk = chunk.map_err(|_| HttpError::new(StatusCode::BAD_REQUEST, "the upload was cut off"))?;
        bytes += chunk.len() as u64;
        check_size(bytes, module_mb)?;
        start.extend(chunk.iter().take(MAGIC_BYTES - start.len()));
        file.write_all(&chunk).await.map_err(failed)?;
    }
    file.flush().await.map_err(failed)?;
    drop(file);
    if bytes == 0 {
        let reason = "the body is empty; send the bot's file, as `curl --data-binary @bot.py` does";
        return Err(HttpError::new(StatusCode::BAD_REQUEST, reason));
    }
    let path = folder.path().join(file_name_for(&start));
    tokio::fs::rename(&unnamed, &path).await.map_err(failed)?;
    Ok((path, folder))
}

/// A body has no name, and the arena reads a bot by its file's ending. No text of the author's becomes a path.
fn file_name_for(start: &[u8]) -> &'static str {
    match start {
        [b'P', b'K', 3 | 5, ..] => "bot.zip",
        // An ONNX model starts with the number of its format's version.
        [8, ..] => "policy.onnx",
        _ if start.contains(&0) => "bot.wasm",
        _ => "bot.py",
    }
}

fn reply(name: &str, author: &Author, verdict: &Result<Verdict>, headers: &HeaderMap) -> Response {
    let report =
        SubmissionReport::of(name, verdict).with_earlier_version(&author.league.league_state, &author.name);
    let status = if report.entered { StatusCode::OK } else { StatusCode::UNPROCESSABLE_ENTITY };
    let words = match verdict {
        _ if !wants_text(headers) => return (status, Json(report)).into_response(),
        Ok(Verdict::Entered { check_result, .. }) => {
            format!("{}{}\n\n{}\n", report.text, report.commitment_line(), describe(check_result))
        }
        _ => report.text + "\n",
    };
    (status, words).into_response()
}
