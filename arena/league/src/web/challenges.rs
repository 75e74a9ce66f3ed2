//! The routes of challenges. To anyone but its two authors, a challenge does not exist.

use std::time::Duration;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use holdem_runner::saved::SavedRun;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::authors::{Author, faults_reply, log_text};
use super::hands_csv::{self, Cards};
use super::{HttpError, Shared, run_blocking};
use crate::league::challenges::{Challenge, ChallengeQueue, QueueRefusal};

const QUEUE_RETRY: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
pub(super) struct ChallengeQuery {
    #[serde(default)]
    opponent: String,
    bot: Option<String>,
}

/// A challenge in which the author has a bot.
#[derive(Serialize)]
pub(super) struct OwnChallenge {
    #[serde(flatten)]
    pub challenge: Challenge,
    /// The index of their own among its bots.
    pub you: usize,
}

pub(super) async fn add(
    State(shared): State<Shared>,
    author: Author,
    Query(ChallengeQuery { opponent, bot }): Query<ChallengeQuery>,
) -> Result<Response, HttpError> {
    if opponent.trim().is_empty() {
        return Err(HttpError::new(StatusCode::BAD_REQUEST, "name the bot to play, as in `?opponent=shark`"));
    }
    run_blocking(move || {
        let sides = author.league.league_state.challenge_sides(
            &author.name,
            bot.as_deref(),
            &opponent,
            &shared.registry,
        );
        let sides = sides.map_err(|error| HttpError::new(StatusCode::UNPROCESSABLE_ENTITY, error.cause()))?;
        let per_day = shared.settings.challenges_per_day;
        let added = ChallengeQueue::open_or_create(&shared.cache.folder)?.add(&sides, per_day)?;
        let challenge = added.map_err(|refusal| match refusal {
            QueueRefusal::Full => {
                HttpError::too_many("too many challenges are waiting; try again soon", QUEUE_RETRY)
            }
            QueueRefusal::TooManyWaiting => HttpError::too_many(
                "your earlier challenges are still waiting; try again after them",
                QUEUE_RETRY,
            ),
            QueueRefusal::Quota(wait) => {
                let minutes = wait.as_secs() / 60 + 1;
                HttpError::too_many(
                    format_args!("the limit is {per_day} challenges in 24 hours; wait {minutes} min"),
                    wait,
                )
            }
        })?;
        Ok((StatusCode::ACCEPTED, Json(OwnChallenge { challenge, you: 0 })).into_response())
    })
    .await
}

pub(super) async fn list(State(shared): State<Shared>, author: Author) -> Result<Json<Value>, HttpError> {
    run_blocking(move || {
        let own =
            |challenge: Challenge| Some(OwnChallenge { you: challenge.side_of(&author.name)?, challenge });
        let challenges = Vec::from_iter(latest(&shared, &author.name)?.into_iter().filter_map(own));
        Ok(Json(json!({ "challenges": challenges })))
    })
    .await
}

pub(super) async fn one(
    State(shared): State<Shared>,
    author: Author,
    Path(id): Path<u32>,
) -> Result<Json<OwnChallenge>, HttpError> {
    run_blocking(move || Ok(Json(find(&shared, &author.name, id)?.0))).await
}

pub(super) async fn log(
    State(shared): State<Shared>,
    author: Author,
    Path(id): Path<u32>,
) -> Result<String, HttpError> {
    run_blocking(move || log_text(own_run(&shared, &author.name, id)?)).await
}

pub(super) async fn faults(
    State(shared): State<Shared>,
    author: Author,
    headers: HeaderMap,
    Path(id): Path<u32>,
) -> Result<Response, HttpError> {
    run_blocking(move || faults_reply(own_run(&shared, &author.name, id)?, &headers)).await
}

pub(super) async fn hands(
    State(shared): State<Shared>,
    author: Author,
    Path(id): Path<u32>,
) -> Result<Response, HttpError> {
    shared
        .clone()
        .slow_work
        .run(move || {
            let own = own_run(&shared, &author.name, id)?;
            hands_csv::reply(&shared, author.name, own, Cards::AsSeen, &format!("challenge-{id}"))
        })
        .await
}

pub(super) fn latest(shared: &Shared, author: &str) -> Result<Vec<Challenge>, HttpError> {
    Ok(ChallengeQueue::open(&shared.cache.folder)?
        .map(|queue| queue.of_author(author))
        .transpose()?
        .unwrap_or_default())
}

/// Every route to a challenge goes through here. Its run comes with it, while that is kept.
pub(super) fn find(
    shared: &Shared,
    author: &str,
    id: u32,
) -> Result<(OwnChallenge, Option<SavedRun>), HttpError> {
    let unknown = || HttpError::not_found(format_args!("you have no challenge {id}"));
    let queue = ChallengeQueue::open(&shared.cache.folder)?.ok_or_else(unknown)?;
    let challenge = queue.get(id)?.ok_or_else(unknown)?;
    let you = challenge.side_of(author).ok_or_else(unknown)?;
    let folder = Some(queue.run_folder(id)).filter(|folder| challenge.has_hands && folder.exists());
    Ok((OwnChallenge { challenge, you }, folder.as_deref().map(SavedRun::open).transpose()?))
}

fn own_run(shared: &Shared, author: &str, id: u32) -> Result<(SavedRun, usize), HttpError> {
    match find(shared, author, id)? {
        (own, Some(run)) => Ok((run, own.you)),
        (own, None) if own.challenge.is_waiting() => {
            Err(HttpError::new(StatusCode::FORBIDDEN, format_args!("challenge {id} has not finished")))
        }
        _ => {
            Err(HttpError::not_found(format_args!("challenge {id} has no hands, or they are no longer kept")))
        }
    }
}
