//! The pages of a run or a comparison, with every hand and game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::Uri;
use axum::response::Response;
use axum::routing::get;
use holdem_runner::error::{Error, Result};
use holdem_runner::records::manifest;
use holdem_runner::saved::SavedRun;

use super::analysis_cache::AnalysisCache;
use super::page_request::{PageRequest, page_reply};
use super::{HttpError, run_blocking};
use crate::report::{ComparisonSet, PageKind, Site, SitePart, SiteScope};

pub(super) struct RunSite {
    folder: PathBuf,
    /// As they were when the server started.
    pairs: Option<ComparisonSet>,
    has_hands: bool,
    analyses: AnalysisCache,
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
        Ok(Self { folder: folder.to_owned(), pairs, has_hands, analyses: AnalysisCache::default() })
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
    let analysis = match served.folder_of(address.part)? {
        Some(folder) => Some(served.analyses.get(folder).await?),
        None => None,
    };
    run_blocking(move || {
        let site =
            Site { league: None, pairs: served.pairs.as_ref(), scope: SiteScope::Live { author: None } };
        let whole = if served.pairs.is_some() { "the comparison's first page" } else { "the run" };
        page_reply(site.page(address, analysis.as_deref(), &filter)?, address, whole)
    })
    .await
}
