//! The pages of a run or a comparison, with every hand and game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use axum::routing::get;
use holdem_runner::error::{Error, Result};
use holdem_runner::records::manifest;
use holdem_runner::saved::SavedRun;

use super::analysis_cache::AnalysisCache;
use super::page_request::{PageRequest, page_reply};
use super::slow_work::SlowWork;
use super::{HttpError, run_blocking};
use crate::league::is_held_final;
use crate::report::{ComparisonSet, PageKind, Site, SitePart, SiteScope};

pub(super) struct RunSite {
    folder: PathBuf,
    /// As they were when the server started.
    pairs: Option<ComparisonSet>,
    has_hands: bool,
    analyses: AnalysisCache,
    slow_work: SlowWork,
}

impl RunSite {
    pub fn open(folder: &Path) -> Result<Self> {
        let pairs = ComparisonSet::open(folder)?;
        if pairs.is_none() && !folder.join(manifest::FILE_NAME).exists() {
            let problem = "is not a league, a run or a comparison, since it has no league.db and no run.json";
            return Err(Error::input(problem).in_file(folder));
        }
        let run = pairs.is_none().then(|| SavedRun::open(folder)).transpose()?;
        let has_hands = run.is_some_and(|run| run.manifest().hands_logged && run.games() > 0);
        Ok(Self {
            folder: folder.to_owned(),
            pairs,
            has_hands,
            analyses: AnalysisCache::default(),
            slow_work: SlowWork::default(),
        })
    }

    pub fn watch_path(&self) -> Option<String> {
        self.has_hands.then(|| SitePart::Top.page(PageKind::Watch(1)).path())
    }

    /// `None` for the top of a comparison of several bots.
    fn folder_of(&self, part: SitePart) -> Result<Option<PathBuf>, HttpError> {
        let unknown =
            || HttpError::not_found(format_args!("there is no {}", part.name().unwrap_or_default()));
        match (part, &self.pairs) {
            (SitePart::Top, pairs) => Ok(pairs.is_none().then(|| self.folder.clone())),
            (SitePart::Pair(number), Some(pairs)) => {
                Ok(Some(pairs.pair(number).ok_or_else(unknown)?.folder.clone()))
            }
            _ => Err(unknown()),
        }
    }
}

pub(super) fn routes(site: &Arc<RunSite>) -> Router {
    Router::new().route("/", get(page)).route("/{*path}", get(page)).with_state(site.clone())
}

async fn page(State(served): State<Arc<RunSite>>, uri: Uri) -> Result<Response, HttpError> {
    let (address, filter) = match PageRequest::of(&uri)? {
        PageRequest::Answered(response) => return Ok(response),
        PageRequest::Page(address, filter) => (address, filter),
    };
    let folder = served.folder.clone();
    let is_for_an_audience = matches!(address.subject, PageKind::Watch(_) | PageKind::WatchBatch(..));
    if !is_for_an_audience && run_blocking(move || Ok(is_held_final(&folder)?)).await? {
        let reason = "this final has not been revealed, so only its games can be watched, as at watch/1.html";
        return Err(HttpError::new(StatusCode::FORBIDDEN, reason));
    }
    let analysis = match served.folder_of(address.part)? {
        Some(folder) => Some(served.analyses.get(folder).await?),
        None => None,
    };
    served
        .clone()
        .slow_work
        .page(address.subject, move || {
            let site =
                Site { league: None, pairs: served.pairs.as_ref(), scope: SiteScope::Live { author: None } };
            page_reply(site.page(address, analysis.as_deref(), &filter)?, address, false)
        })
        .await
}
