//! From a request's address to the page that it asks for. A league's site and a run's share this.

use axum::extract::Query;
use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use holdem_runner::text::excerpt;
use holdem_sdk::HandId;
use serde::Deserialize;

use super::HttpError;
use crate::report::{ASSETS, HandFilter, PageAddress, PageKind, SitePart, way_up};

pub(super) enum PageRequest {
    /// An asset or a redirection.
    Answered(Response),
    Page(PageAddress, HandFilter),
}

/// As forms send it: a field that is left empty is there, and empty.
#[derive(Default, Deserialize)]
#[serde(default)]
struct PageQuery {
    id: String,
    bot: String,
    pot: String,
    fault: String,
    from: String,
}

impl PageRequest {
    pub fn of(uri: &Uri) -> Result<Self, HttpError> {
        if let Some(asset) = asset(uri) {
            return Ok(Self::Answered(asset));
        }
        let path = uri.path().get(1..).unwrap_or_default();
        let query = || {
            Query::<PageQuery>::try_from_uri(uri)
                .map_err(|cause| HttpError::new(StatusCode::BAD_REQUEST, cause))
        };
        let redirect = |to: String| Ok(Self::Answered(Redirect::to(&(way_up(path) + &to)).into_response()));
        // Where the form that finds a hand leads.
        let run = path.strip_suffix("find").and_then(PageAddress::parse);
        if let Some(run) = run.filter(|run| path == run.part.folder() + "find") {
            return redirect(run.part.page(found(&query()?.id)?).path());
        }
        let address = PageAddress::parse(path)
            .ok_or_else(|| HttpError::not_found("there is nothing at this address"))?;
        // Links are relative, so a page must be shown at its own depth.
        if way_up(path) != way_up(&address.path()) {
            return redirect(
                address.path() + &uri.query().map(|query| format!("?{query}")).unwrap_or_default(),
            );
        }
        let filter =
            if address.subject == PageKind::HandList { query()?.filter()? } else { HandFilter::default() };
        Ok(Self::Page(address, filter))
    }
}

impl PageQuery {
    fn filter(&self) -> Result<HandFilter, HttpError> {
        fn field<T>(
            name: &str,
            text: &str,
            read: impl Fn(&str) -> Option<T>,
        ) -> Result<Option<T>, HttpError> {
            let wrong = || {
                HttpError::new(
                    StatusCode::BAD_REQUEST,
                    format_args!("`{name}` cannot be \"{}\"", excerpt(text)),
                )
            };
            (!text.is_empty()).then(|| read(text.trim()).ok_or_else(wrong)).transpose()
        }
        Ok(HandFilter {
            bot: field("bot", &self.bot, |text| text.parse::<usize>().ok()?.checked_sub(1))?,
            pot: field("pot", &self.pot, |text| text.parse().ok().filter(|pot| (0.0..1e18).contains(pot)))?,
            has_fault: !self.fault.is_empty(),
            from: field("from", &self.from, |text| text.parse().ok())?,
        })
    }
}

pub(super) fn asset(uri: &Uri) -> Option<Response> {
    let asset = ASSETS.iter().find(|asset| uri.path().strip_prefix('/') == Some(asset.path))?;
    let headers = [(header::CONTENT_TYPE, asset.media_type), (header::CACHE_CONTROL, "max-age=600")];
    Some((headers, asset.text).into_response())
}

pub(super) fn page_reply(
    page: Option<String>,
    address: PageAddress,
    is_league: bool,
) -> Result<Response, HttpError> {
    let page = page.ok_or_else(|| not_found_error(address, is_league))?;
    Ok(match address.subject {
        PageKind::WatchBatch(..) => {
            ([(header::CONTENT_TYPE, "text/javascript; charset=utf-8")], page).into_response()
        }
        _ => Html(page).into_response(),
    })
}

pub(super) fn not_found_error(PageAddress { part, subject }: PageAddress, is_league: bool) -> HttpError {
    let holder = part.name().unwrap_or_else(|| if is_league { "the league" } else { "the run" }.to_owned());
    HttpError::not_found(match subject {
        PageKind::Hand(_) | PageKind::Game(_) if part == SitePart::Top && is_league => {
            "hands and games are found on their night's page".to_owned()
        }
        PageKind::Hand(id) => format!("{holder} has no hand {id}"),
        PageKind::Game(number) | PageKind::Watch(number) => format!("{holder} has no game {number} to show"),
        PageKind::Bot(index) => format!("{holder} has no bot {}", index + 1),
        PageKind::Log(_) => format!("{holder} has no such log of yours"),
        PageKind::Account if is_league => {
            "this is a published copy of the league, which does not accept entries".to_owned()
        }
        _ => "there is nothing at this address".to_owned(),
    })
}

fn found(id: &str) -> Result<PageKind, HttpError> {
    let game =
        || id.trim().trim_start_matches(['g', 'G']).parse().ok().filter(|&game| game > 0).map(PageKind::Game);
    id.parse::<HandId>().ok().map(PageKind::Hand).or_else(game).ok_or_else(|| {
        let reason =
            format_args!("\"{}\" is not a hand ID such as g3t2h41, or a game ID such as g3", excerpt(id));
        HttpError::new(StatusCode::BAD_REQUEST, reason)
    })
}
