//! The JSON routes that need no token. Their fields are promised for good.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use holdem_runner::text::cards_text;
use holdem_sdk::host::actions_text;
use holdem_sdk::{Chips, HandId};
use serde::Serialize;
use serde_json::{Value, json};

use super::league_cache::night_of;
use super::page_request::not_found_error;
use super::{HttpError, Shared, run_blocking};
use crate::league::{
    Bot, NightProgress, NightReport, NightRow, ScheduleReport, SeasonReport, Snapshot, Status,
};
use crate::report::{PageKind, SitePart, checked_deal, find_hand};

#[derive(Serialize)]
pub(super) struct BotReport<'a> {
    id: usize,
    name: &'a str,
    author: Option<&'a str>,
    status: Status,
    version: usize,
    /// The finished nights that it has played.
    nights: Vec<u32>,
}

#[derive(Serialize)]
struct OneNight<'a> {
    #[serde(flatten)]
    night: NightReport<'a>,
    format: &'a str,
    progress: Option<NightProgress>,
    standings: &'a [NightRow],
}

pub(super) async fn league(State(shared): State<Shared>) -> Result<Json<Value>, HttpError> {
    let league = shared.cache.snapshot();
    run_blocking(move || {
        let league_state = &league.league_state;
        Ok(Json(json!({
            "name": league.name,
            "open_night": league_state.open_night().number,
            "bots_per_author": league_state.bots_per_author,
            "max_module_bytes": league.event.limits().module_mb << 20,
            "bots": Vec::from_iter(league_state.bots.iter().enumerate().map(|bot| BotReport::of(bot, &league))),
            "nights": Vec::from_iter(league_state.nights.iter().map(NightReport::of)),
            "schedule": ScheduleReport::of(league_state),
            "finished_at": league_state.finished_at,
        })))
    })
    .await
}

/// What an open page asks for, to know when it is out of date.
pub(super) async fn status(State(shared): State<Shared>) -> Result<Json<Value>, HttpError> {
    let league = shared.cache.snapshot();
    run_blocking(move || {
        let progress = league.league_state.pending_night().and_then(|night| league.progress(night));
        Ok(Json(json!({ "revision": league.revision(), "progress": progress })))
    })
    .await
}

pub(super) async fn standings(State(shared): State<Shared>) -> Result<Response, HttpError> {
    let league = shared.cache.snapshot();
    run_blocking(move || Ok(Json(SeasonReport::of(&league.table, &league.league_state)).into_response()))
        .await
}

pub(super) async fn night(
    State(shared): State<Shared>,
    Path(number): Path<u32>,
) -> Result<Response, HttpError> {
    let league = shared.cache.snapshot();
    run_blocking(move || {
        let night = night_of(&league, number)?;
        let (facts, progress) = (league.facts_of(night), league.progress(night));
        let report = OneNight {
            night: NightReport::of(night),
            format: facts.format.as_str(),
            progress,
            standings: &facts.rows,
        };
        Ok(Json(report).into_response())
    })
    .await
}

pub(super) async fn hand(
    State(shared): State<Shared>,
    Path((night, id)): Path<(u32, String)>,
) -> Result<Json<Value>, HttpError> {
    let id: HandId = id.parse().map_err(|cause| HttpError::new(StatusCode::BAD_REQUEST, cause))?;
    let analysis = shared.cache.analysis(&shared.cache.snapshot(), night).await?;
    run_blocking(move || {
        let unknown = || not_found_error(SitePart::Night(night).page(PageKind::Hand(id)), true);
        let hand = find_hand(&analysis.run, id)?.ok_or_else(unknown)?.hand;
        let (deal, end) = checked_deal(&hand, &analysis.run)?;
        let amounts = |stacks: &[Chips]| Vec::from_iter(stacks.iter().map(|stack| stack.0));
        Ok(Json(json!({
            "hand_id": id.to_string(),
            "deal_seed": hand.deal_seed.to_string(),
            "small_blind": hand.level.small_blind.0,
            "big_blind": hand.level.big_blind.0,
            "ante": hand.level.ante.0,
            "big_blind_ante": hand.level.big_blind_ante.0,
            "dead_small_blind": hand.dead_small_blind,
            "players": Vec::from_iter(hand.entrants.iter().map(|&entrant| &analysis.run.event().entrants()[entrant].name)),
            "stacks_before": amounts(&hand.before),
            "hole_cards": Vec::from_iter(hand.holes.iter().map(|hole| cards_text(hole, ""))),
            "board": cards_text(deal.board(end.street()), ""),
            "actions": actions_text(&hand.moves),
            "pot": hand.pot.0,
            "stacks_after": amounts(&hand.after),
        })))
    })
    .await
}

impl<'a> BotReport<'a> {
    pub fn of((id, bot): (usize, &'a Bot), league: &Snapshot) -> Self {
        let played = league
            .league_state
            .nights
            .iter()
            .filter(|night| night.state == crate::league::NightPhase::Played);
        Self {
            id: id + 1,
            name: &bot.name,
            author: bot.author.as_deref(),
            status: bot.status,
            version: bot.versions.len(),
            nights: played
                .filter(|night| night.entrant_of(bot).is_some())
                .map(|night| night.number)
                .collect(),
        }
    }
}
