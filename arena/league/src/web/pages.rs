//! A league's pages and files.

use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::league_cache::night_of;
use super::page_request::{PageRequest, page_reply};
use super::sign_in::{holder_of, no_token, token_in};
use super::{HttpError, Shared, challenges};
use crate::report::{OwnChallenges, PRACTICE_FILE, PageAddress, PageKind, Site, SitePart, SiteScope};

pub(super) async fn page(
    State(shared): State<Shared>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, HttpError> {
    let (address, filter) = match PageRequest::of(&uri)? {
        PageRequest::Answered(response) => return Ok(response),
        PageRequest::Page(address, filter) => (address, filter),
    };
    let token = token_in(&headers, &Method::GET, &shared);
    let snapshot = shared.cache.snapshot();
    let analysis = match address.part {
        SitePart::Night(number) if address.subject == PageKind::Overview && !snapshot.has_hands(number) => {
            night_of(&snapshot, number).map(|_| None)?
        }
        SitePart::Night(number) => Some(shared.cache.analysis(&snapshot, number).await?),
        _ => None,
    };
    shared
        .clone()
        .slow_work
        .page(address.subject, move || {
            let author = author_for(address, token, &shared)?;
            // An author must see their own last upload.
            let fresh =
                (address == PageAddress::ACCOUNT).then(|| shared.cache.fresh_snapshot().ok()).flatten();
            let league = fresh.unwrap_or(snapshot);
            let site = Site {
                league: Some(&league),
                pairs: None,
                scope: SiteScope::Live { author: author.as_deref() },
            };
            let page = match (address.part, address.subject, &author) {
                (SitePart::Challenge(id), _, Some(author)) => {
                    let (own, run) = challenges::find(&shared, author, id)?;
                    site.challenge_page(address, (&own.challenge, own.you), run.as_ref(), &filter)?
                }
                (_, PageKind::Account, Some(author)) => site.account_page(&OwnChallenges {
                    latest: challenges::latest(&shared, author)?,
                    opponents: league.league_state.opponents(&shared.registry),
                }),
                (_, PageKind::Account, None) => site.account_page(&OwnChallenges::default()),
                _ => site.page(address, analysis.as_deref(), &filter)?,
            };
            page_reply(page, address, true)
        })
        .await
}

/// Who is reading, if the page depends on that. Fails if it is only for an author, and nobody is signed in.
fn author_for(
    address: PageAddress,
    token: Option<String>,
    shared: &Shared,
) -> Result<Option<String>, HttpError> {
    let author = || holder_of(&token.ok_or_else(no_token)?, shared);
    match (address.part, address.subject) {
        (SitePart::Challenge(_), _) | (_, PageKind::Log(_)) => author().map(Some),
        (_, PageKind::Account | PageKind::Hand(_)) => match author() {
            Err(error) if error.status == StatusCode::UNAUTHORIZED => Ok(None),
            author => author.map(Some),
        },
        _ => Ok(None),
    }
}

pub(super) async fn event_file(State(shared): State<Shared>) -> impl IntoResponse {
    attachment("event.toml", shared.cache.snapshot().event_text.clone())
}

pub(super) async fn practice_file(State(shared): State<Shared>) -> impl IntoResponse {
    attachment(PRACTICE_FILE, shared.cache.snapshot().practice_event_text.clone())
}

fn attachment(name: &str, text: String) -> impl IntoResponse + use<> {
    ([(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))], text)
}
