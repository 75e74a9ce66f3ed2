//! The site of a league, a run or a comparison: the report's pages, made as they are asked for. A league's also
//! has a JSON API, takes uploads and challenges, and plays its scheduled nights. `docs/guide/site.md` and
//! `docs/reference/api.md` are the specification.
//!
//! No request ever names a file. Pages are made from a snapshot of the league, so a busy database
//! holds up no reader.

mod analysis_cache;
mod api;
mod authors;
mod challenge_player;
mod challenges;
mod checker;
mod concurrency_limiter;
mod connections;
mod hands_csv;
mod http_error;
mod league_cache;
mod league_site;
mod middleware;
mod page_request;
mod pages;
mod run_site;
mod scheduler;
mod sign_in;
mod slow_work;
mod upload;

use std::io;
use std::net::TcpListener;
use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use axum::middleware::from_fn_with_state;
use holdem_runner::error::{Error, Result};
use holdem_runner::players::Registry;

use crate::league::League;
use http_error::HttpError;
use league_site::{LeagueSite, Shared};
use middleware::Middleware;
use run_site::RunSite;

/// How often the league is looked at for changes.
const TICK: Duration = Duration::from_millis(250);
/// How often the request to stop is looked for.
const STOP_TICK: Duration = Duration::from_millis(50);
/// How long the last replies get to leave, and then the pages that are being made.
const STOP_GRACE: Duration = Duration::from_millis(100);
/// Pages are made on these, so that the threads that take requests never wait for a disk.
const PAGE_THREADS: usize = 8;

#[derive(Clone, Copy)]
pub struct ServerSettings {
    /// The limit for each address. A burst may be ten times as large.
    pub requests_per_second: NonZeroU32,
    /// These two are the limits for each author.
    pub uploads_per_hour: NonZeroU32,
    pub challenges_per_day: NonZeroU32,
    /// The disk space for the hands and logs of all challenges.
    pub challenges_mb: NonZeroU32,
    /// Whether the last address in `X-Forwarded-For` is the visitor's.
    pub is_behind_proxy: bool,
    /// Whether everything needs a token.
    pub is_private: bool,
}

/// Tells the organiser of an entry, of a night, or of something that only they can fix.
pub type Notifier = fn(&str);

pub struct Server {
    site: ServedSite,
    middleware: Arc<Middleware>,
}

enum ServedSite {
    League(LeagueSite),
    Run(Arc<RunSite>),
}

impl Server {
    pub fn open(
        folder: &Path,
        settings: ServerSettings,
        registry: &Registry,
        notify: Notifier,
    ) -> Result<Self> {
        let (site, middleware) = if League::is_at(folder) {
            let site = LeagueSite::open(folder, settings, registry, notify)?;
            let shared = site.shared.clone();
            let name = move || {
                if settings.is_private { "League".to_owned() } else { shared.cache.snapshot().name.clone() }
            };
            (ServedSite::League(site), Middleware::new(settings, notify, Box::new(name)))
        } else if settings.is_private {
            return Err(
                Error::input("is not a league, so it has no tokens; leave out --private").in_file(folder)
            );
        } else {
            let site = Arc::new(RunSite::open(folder)?);
            (ServedSite::Run(site), Middleware::new(settings, notify, Box::new(|| "Results".to_owned())))
        };
        Ok(Self { site, middleware: Arc::new(middleware) })
    }

    /// The path of a page that plays a game for an audience, if the site is that of one run with a hand log.
    pub fn watch_path(&self) -> Option<String> {
        if let ServedSite::Run(site) = &self.site { site.watch_path() } else { None }
    }

    /// Returns soon after `stop` is set. Checks are cancelled, and a night or a challenge is left to be resumed.
    pub fn serve(self, listener: TcpListener, stop: &AtomicBool) -> Result<()> {
        let Self { site, middleware } = self;
        let failed = |cause: io::Error| Error::host(format_args!("the server could not start: {cause}"));
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .max_blocking_threads(PAGE_THREADS)
            .enable_all()
            .build();
        let runtime = runtime.map_err(failed)?;
        let listener =
            listener.set_nonblocking(true).and_then(|()| runtime.block_on(async { listener.try_into() }));
        let routes = match &site {
            ServedSite::League(site) => site.routes(),
            ServedSite::Run(site) => run_site::routes(site),
        };
        let routes = routes.layer(from_fn_with_state(middleware.clone(), middleware::guard));
        runtime.spawn(connections::accept(listener.map_err(failed)?, routes, middleware.is_behind_proxy));
        let wait_for_stop = || {
            while !stop.load(Ordering::Relaxed) {
                middleware.forget_idle_clients();
                thread::sleep(STOP_TICK);
            }
        };
        let served = match site {
            ServedSite::League(site) => site.work_during(wait_for_stop),
            ServedSite::Run(_) => {
                wait_for_stop();
                Ok(())
            }
        };
        thread::sleep(STOP_GRACE);
        runtime.shutdown_timeout(STOP_GRACE);
        served.map_err(failed)
    }
}

/// Does `work`, which may wait for a disk, off the threads that take requests.
async fn run_blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, HttpError> + Send + 'static,
) -> Result<T, HttpError> {
    tokio::task::spawn_blocking(work).await.map_err(|cause| HttpError::from(Error::host(cause)))?
}
