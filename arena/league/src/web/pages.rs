use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use holdem_runner::text::excerpt;
use holdem_sdk::HandId;
use serde::Deserialize;

use super::league_cache::night_of;
use super::{HttpError, Shared, run_blocking};
use crate::report::{ASSETS, PageAddress, PageKind, Site, SiteScope, way_up};

#[derive(Deserialize)]
pub(super) struct PageQuery {
    id: String,
}

pub(super) async fn page(State(shared): State<Shared>, uri: Uri) -> Result<Response, HttpError> {
    let path = uri.path().get(1..).unwrap_or_default();
    if let Some(asset) = ASSETS.iter().find(|asset| asset.path == path) {
        let headers = [(header::CONTENT_TYPE, asset.media_type), (header::CACHE_CONTROL, "max-age=600")];
        return Ok((headers, asset.text).into_response());
    }
    let address =
        PageAddress::parse(path).ok_or_else(|| HttpError::not_found("there is nothing at this address"))?;
    // Links are relative, so a page must be shown at its own depth.
    if way_up(path) != way_up(&address.path()) {
        return Ok(Redirect::to(&(way_up(path) + &address.path())).into_response());
    }
    let snapshot = shared.cache.snapshot();
    let analysis = match address.night {
        Some(number) if address.subject == PageKind::Overview && !snapshot.has_hands(number) => {
            night_of(&snapshot, number).map(|_| None)?
        }
        Some(number) => Some(shared.cache.analysis(&snapshot, number).await?),
        None => None,
    };
    let page = run_blocking(move || {
        Ok(Site { league: Some(&snapshot), scope: SiteScope::Live }.page(address, analysis.as_deref())?)
    });
    page.await?.map(|page| Html(page).into_response()).ok_or_else(|| not_found_error(address))
}

/// Where the form on a night's page leads.
pub(super) async fn find(
    Path(night): Path<u32>,
    Query(PageQuery { id }): Query<PageQuery>,
) -> Result<Redirect, HttpError> {
    let game =
        || id.trim().trim_start_matches(['g', 'G']).parse().ok().filter(|&game| game > 0).map(PageKind::Game);
    let subject = id.parse::<HandId>().ok().map(PageKind::Hand).or_else(game).ok_or_else(|| {
        let reason =
            format_args!("\"{}\" is not a hand ID such as g3t2h41, or a game ID such as g3", excerpt(&id));
        HttpError::new(StatusCode::BAD_REQUEST, reason)
    })?;
    Ok(Redirect::to(&format!("../../{}", PageAddress { night: Some(night), subject }.path())))
}

pub(super) async fn event_file(State(shared): State<Shared>) -> impl IntoResponse {
    (
        [(header::CONTENT_DISPOSITION, "attachment; filename=\"event.toml\"")],
        shared.cache.snapshot().event_text.clone(),
    )
}

pub(super) fn not_found_error(PageAddress { night, subject }: PageAddress) -> HttpError {
    let holder = night.map_or_else(|| "the league".to_owned(), |number| format!("night {number}"));
    HttpError::not_found(match subject {
        PageKind::Hand(_) | PageKind::Game(_) if night.is_none() => {
            "hands and games are found on their night's page".to_owned()
        }
        PageKind::Hand(id) => format!("{holder} has no hand {id}"),
        PageKind::Game(number) => format!("{holder} has no game {number}"),
        PageKind::Bot(index) => format!("{holder} has no bot {}", index + 1),
        PageKind::Overview | PageKind::Enter => {
            "this is a published copy of the league, which does not accept entries".to_owned()
        }
    })
}
