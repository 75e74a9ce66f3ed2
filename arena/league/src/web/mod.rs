//! A league's site: the report's pages made as they are asked for, a JSON API, and uploads.
//! `docs/guide/site.md` and `docs/reference/api.md` are the specification.
//!
//! No request ever names a file. Pages are made from a snapshot of the league, so a busy database
//! holds up no reader.

mod api;
mod authors;
mod checker;
mod concurrency_limiter;
mod connections;
mod http_error;
mod league_cache;
mod middleware;
mod pages;
mod upload;

use std::net::TcpListener;
use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};
use holdem_runner::error::{Error, Result};
use holdem_runner::players::Registry;

use http_error::HttpError;
use league_cache::LeagueCache;
use middleware::Middleware;
use upload::Uploads;

/// How often the league is looked at for changes.
const TICK: Duration = Duration::from_millis(250);
/// How often the request to stop is looked for.
const STOP_TICK: Duration = Duration::from_millis(50);
/// How long the last replies get to leave, and then the pages that are being made.
const STOP_GRACE: Duration = Duration::from_millis(100);
/// Pages are made on these, so that the threads that take requests never wait for a disk.
const PAGE_THREADS: usize = 8;

pub struct ServerSettings {
    /// The limit for each address. A burst may be ten times as large.
    pub requests_per_second: NonZeroU32,
    /// The limit for each author.
    pub uploads_per_hour: NonZeroU32,
    /// Whether the last address in `X-Forwarded-For` is the visitor's.
    pub is_behind_proxy: bool,
}

/// Tells the organiser of an entry, or of something that only they can fix.
pub type Notifier = fn(&str);

pub struct Server {
    shared: Shared,
    jobs: checker::Queue,
}

type Shared = Arc<ServerState>;

struct ServerState {
    cache: LeagueCache,
    middleware: Middleware,
    uploads: Uploads,
    notify: Notifier,
    is_stopping: AtomicBool,
}

impl Server {
    pub fn open(league_folder: &Path, settings: &ServerSettings, notify: Notifier) -> Result<Self> {
        let (uploads, jobs) = Uploads::new(settings.uploads_per_hour);
        let shared = Arc::new(ServerState {
            cache: LeagueCache::open(league_folder)?,
            middleware: Middleware::new(settings),
            uploads,
            notify,
            is_stopping: AtomicBool::new(false),
        });
        Ok(Self { shared, jobs })
    }

    /// Returns soon after `stop` is set. Checks that are under way are cancelled.
    pub fn serve(self, listener: TcpListener, registry: &Registry, stop: &AtomicBool) -> Result<()> {
        let Self { shared, jobs } = self;
        let failed = |cause| Error::host(format_args!("the server could not start: {cause}"));
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .max_blocking_threads(PAGE_THREADS)
            .enable_all()
            .build();
        let runtime = runtime.map_err(failed)?;
        let listener =
            listener.set_nonblocking(true).and_then(|()| runtime.block_on(async { listener.try_into() }));
        runtime.spawn(connections::accept(listener.map_err(failed)?, routes(&shared), shared.clone()));
        // It is never waited for, since reading a large night takes seconds, and it only reads.
        let follower = shared.clone();
        thread::Builder::new().spawn(move || follow_league(&follower)).map_err(failed)?;
        let served = thread::scope(|scope| {
            let started = checker::start(scope, &jobs, &shared, registry);
            while started.is_ok() && !stop.load(Ordering::Relaxed) {
                thread::sleep(STOP_TICK);
            }
            shared.is_stopping.store(true, Ordering::Relaxed);
            started.map_err(failed)
        });
        drop(jobs);
        thread::sleep(STOP_GRACE);
        runtime.shutdown_timeout(STOP_GRACE);
        served
    }
}

fn follow_league(shared: &ServerState) {
    let mut last_problem = None;
    while !shared.is_stopping.load(Ordering::Relaxed) {
        shared.middleware.forget_idle_clients();
        let problem = shared.cache.refresh().err().map(|error| error.to_string());
        if let Some(problem) = problem.as_ref().filter(|_| problem != last_problem) {
            (shared.notify)(&format!("warning: {problem}; the site shows the last readable data"));
        }
        last_problem = problem;
        thread::sleep(TICK);
    }
}

fn routes(shared: &Shared) -> Router {
    Router::new()
        .route("/api/v1/league", get(api::league))
        .route("/api/v1/standings", get(api::standings))
        .route("/api/v1/nights/{night}", get(api::night))
        .route("/api/v1/nights/{night}/hands/{hand}", get(api::hand))
        .route("/api/v1/me", get(authors::me))
        .route("/api/v1/nights/{night}/bots/{bot}/log", get(authors::log))
        .route("/api/v1/nights/{night}/bots/{bot}/faults", get(authors::faults))
        .route("/api/v1/submissions", post(upload::submit))
        .route("/event.toml", get(pages::event_file))
        .route("/nights/{night}/find", get(pages::find))
        .route("/", get(pages::page))
        .route("/{*path}", get(pages::page))
        .layer(from_fn_with_state(shared.clone(), middleware::guard))
        .with_state(shared.clone())
}

/// Does `work`, which may wait for a disk, off the threads that take requests.
async fn run_blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, HttpError> + Send + 'static,
) -> Result<T, HttpError> {
    tokio::task::spawn_blocking(work).await.map_err(|cause| HttpError::from(Error::host(cause)))?
}
