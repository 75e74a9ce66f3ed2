//! A league's routes, what they share, and the threads that work beside them.

use std::io;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};
use holdem_runner::check::STACK_BYTES;
use holdem_runner::error::{Error, Result};
use holdem_runner::players::Registry;
use holdem_runner::run::CancelToken;

use super::concurrency_limiter::ConcurrencyLimiter;
use super::league_cache::LeagueCache;
use super::slow_work::SlowWork;
use super::upload::Uploads;
use super::{
    Notifier, STOP_TICK, ServerSettings, TICK, api, authors, challenge_player, challenges, checker,
    hands_csv, pages, scheduler, sign_in, upload,
};

pub(super) struct LeagueSite {
    pub shared: Shared,
    jobs: checker::Queue,
}

pub(super) type Shared = Arc<ServerState>;

pub(super) struct ServerState {
    pub cache: LeagueCache,
    pub settings: ServerSettings,
    /// Its token is cancelled when the server stops.
    pub registry: Registry,
    pub uploads: Uploads,
    pub downloads: ConcurrencyLimiter<String>,
    pub notify: Notifier,
    /// For work that reads many hands. It leaves some threads to the other pages, and to uploads.
    pub slow_work: SlowWork,
    /// New uploads wait for this, so that a bot's versions are entered in the order in which they arrived.
    pub has_entered_kept_uploads: OnceLock<()>,
    /// Set while this server closes or plays a night.
    pub is_busy_with_a_night: AtomicBool,
}

impl LeagueSite {
    pub fn open(
        folder: &Path,
        settings: ServerSettings,
        registry: &Registry,
        notify: Notifier,
    ) -> Result<Self> {
        let cache = LeagueCache::open(folder)?;
        if settings.is_private && cache.snapshot().league_state.is_published {
            return Err(
                Error::input("is a published copy, so it has no tokens; leave out --private").in_file(folder)
            );
        }
        let (uploads, jobs) = Uploads::new(settings.uploads_per_hour);
        let mut registry = registry.clone();
        registry.cancel = CancelToken::default();
        let state = ServerState {
            cache,
            settings,
            registry,
            uploads,
            downloads: hands_csv::limiter(),
            notify,
            slow_work: SlowWork::default(),
            has_entered_kept_uploads: OnceLock::new(),
            is_busy_with_a_night: AtomicBool::new(false),
        };
        Ok(Self { shared: Arc::new(state), jobs })
    }

    pub fn routes(&self) -> Router {
        Router::new()
            .route("/api/v1/league", get(api::league))
            .route("/api/v1/status", get(api::status))
            .route("/api/v1/standings", get(api::standings))
            .route("/api/v1/nights/{night}", get(api::night))
            .route("/api/v1/nights/{night}/hands/{hand}", get(api::hand))
            .route("/api/v1/me", get(authors::me))
            .route("/api/v1/nights/{night}/bots/{bot}/log", get(authors::log))
            .route("/api/v1/nights/{night}/bots/{bot}/faults", get(authors::faults))
            .route("/api/v1/nights/{night}/bots/{bot}/hands", get(authors::hands))
            .route("/api/v1/submissions", post(upload::submit))
            .route("/api/v1/challenges", get(challenges::list).post(challenges::add))
            .route("/api/v1/challenges/{challenge}", get(challenges::one))
            .route("/api/v1/challenges/{challenge}/log", get(challenges::log))
            .route("/api/v1/challenges/{challenge}/faults", get(challenges::faults))
            .route("/api/v1/challenges/{challenge}/hands", get(challenges::hands))
            .route("/event.toml", get(pages::event_file))
            .route("/league.toml", get(pages::practice_file))
            .route("/", get(pages::page))
            .route("/{*path}", get(pages::page))
            .layer(from_fn_with_state(self.shared.clone(), sign_in::keep_private))
            // At the top, since the cookie's path is that of the folder that this is in.
            .route("/session", post(sign_in::sign_in).delete(sign_in::sign_out))
            .with_state(self.shared.clone())
    }

    /// Checks uploads, and plays nights and challenges, until `wait` returns.
    pub fn work_during(self, wait: impl FnOnce()) -> io::Result<()> {
        let Self { shared, jobs } = &self;
        // It is never waited for, since reading a large night takes seconds, and it only reads.
        let follower = shared.clone();
        thread::Builder::new().spawn(move || follow_league(&follower))?;
        thread::scope(|scope| {
            let start = |work: fn(&ServerState)| {
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || work(shared))
                    .map(drop)
            };
            let started = start(scheduler::keep_schedule)
                .and_then(|()| start(challenge_player::play_challenges))
                .and_then(|()| checker::start(scope, jobs, shared));
            if started.is_ok() {
                wait();
            }
            shared.registry.cancel.cancel();
            started
        })
    }
}

impl ServerState {
    pub fn is_stopping(&self) -> bool {
        self.registry.cancel.is_cancelled()
    }

    /// Waits so long, or until the server stops. Returns whether it goes on.
    pub fn pause(&self, duration: Duration) -> bool {
        let started = Instant::now();
        while !self.is_stopping() && started.elapsed() < duration {
            thread::sleep(STOP_TICK);
        }
        !self.is_stopping()
    }

    /// Tells the organiser of a problem, unless it is the `last` one again.
    pub fn warn_once(&self, last: &mut Option<String>, outcome: Result<()>, consequence: &str) {
        let problem = outcome.err().filter(|_| !self.is_stopping()).map(|error| error.to_string());
        if let Some(problem) = problem.as_ref().filter(|_| problem != *last) {
            (self.notify)(&format!("warning: {problem}; {consequence}"));
        }
        *last = problem;
    }
}

fn follow_league(shared: &ServerState) {
    let mut last_problem = None;
    loop {
        shared.warn_once(&mut last_problem, shared.cache.refresh(), "the site shows the last readable data");
        if !shared.pause(TICK) {
            return;
        }
    }
}
