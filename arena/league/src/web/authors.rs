//! What only a bot's author may read of a night.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use holdem_runner::records::logs;
use holdem_runner::saved::SavedRun;
use serde_json::{Value, json};

use super::api::BotReport;
use super::hands_csv::{self, Cards};
use super::league_cache::{hands_are_gone, night_of, run_folder};
use super::middleware::wants_text;
use super::sign_in::{holder_of, no_token, token_in};
use super::{HttpError, Shared, run_blocking};
use crate::league::Snapshot;
use crate::report::faults_of;

const MAX_FAULTS: usize = 1_000;

/// A handler that takes one is reached only with a token that works.
pub(super) struct Author {
    pub name: String,
    pub token: String,
    /// With every change up to this request, the author's own included.
    pub league: Arc<Snapshot>,
}

impl FromRequestParts<Shared> for Author {
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, shared: &Shared) -> Result<Self, HttpError> {
        let token = token_in(&parts.headers, &parts.method, shared).ok_or_else(no_token)?;
        let shared = shared.clone();
        run_blocking(move || {
            let name = holder_of(&token, &shared)?;
            // If the league cannot be read, the organiser is told why, and the last snapshot is used.
            let league = shared.cache.fresh_snapshot().unwrap_or_else(|_| shared.cache.snapshot());
            Ok(Self { name, token, league })
        })
        .await
    }
}

pub(super) async fn me(Author { name, league, .. }: Author) -> Json<Value> {
    let bots: Vec<_> = league.league_state.bots_of(&name).map(|bot| BotReport::of(bot, &league)).collect();
    Json(json!({ "author": name, "bots": bots }))
}

pub(super) async fn log(author: Author, Path(which): Path<(u32, usize)>) -> Result<String, HttpError> {
    run_blocking(move || log_text(author.own_entrant(which)?)).await
}

pub(super) async fn faults(
    author: Author,
    headers: HeaderMap,
    Path(which): Path<(u32, usize)>,
) -> Result<Response, HttpError> {
    run_blocking(move || faults_reply(author.own_entrant(which)?, &headers)).await
}

pub(super) async fn hands(
    State(shared): State<Shared>,
    author: Author,
    Path(which @ (night, _)): Path<(u32, usize)>,
) -> Result<Response, HttpError> {
    shared
        .clone()
        .slow_work
        .run(move || {
            let own = author.own_entrant(which)?;
            if !author.league.has_hands(night) {
                return Err(hands_are_gone(night));
            }
            hands_csv::reply(&shared, author.name, own, Cards::All, &format!("night-{night}"))
        })
        .await
}

pub(super) fn log_text((run, entrant): (SavedRun, usize)) -> Result<String, HttpError> {
    Ok(String::from_utf8_lossy(&logs::read(run.folder(), run.manifest(), entrant)?).into_owned())
}

pub(super) fn faults_reply(
    (run, entrant): (SavedRun, usize),
    headers: &HeaderMap,
) -> Result<Response, HttpError> {
    let mut faults = faults_of(&run, entrant, MAX_FAULTS + 1)?;
    let has_more = faults.drain(MAX_FAULTS.min(faults.len())..).next().is_some();
    if !wants_text(headers) {
        return Ok(Json(json!({ "faults": faults, "has_more": has_more })).into_response());
    }
    let lines = faults.iter().map(|fault| format!("{} {}: {}\n", fault.hand, fault.kind, fault.detail));
    Ok(lines.chain(has_more.then(|| "and more\n".to_owned())).collect::<String>().into_response())
}

impl Author {
    fn own_entrant(&self, (number, id): (u32, usize)) -> Result<(SavedRun, usize), HttpError> {
        let Some((_, bot)) = self.league.league_state.bots_of(&self.name).find(|&(index, _)| index + 1 == id)
        else {
            let reason = format_args!("bot {id} is not yours; /api/v1/me lists your bots");
            return Err(HttpError::new(StatusCode::FORBIDDEN, reason));
        };
        let run = SavedRun::open(&run_folder(&self.league, number)?)?;
        let entrant = night_of(&self.league, number)?.entrant_of(bot);
        let entrant = entrant
            .filter(|&index| run.event().entrants().get(index).is_some_and(|found| found.name == bot.name));
        Ok((
            run,
            entrant
                .ok_or_else(|| HttpError::not_found(format_args!("your bot did not play night {number}")))?,
        ))
    }
}
