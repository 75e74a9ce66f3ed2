//! Whose token a request has. Programs send it in a header, and a browser keeps it in a cookie that no script
//! can read. It is looked up for each request, so a revoked token stops working at once.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::page_request::asset;
use super::{HttpError, Shared, run_blocking};
use crate::league::Invites;

/// The longest that browsers allow.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;
/// Another site cannot make a browser add a header, so a cookie changes nothing without this one.
const OWN_PAGE_HEADER: &str = "x-requested-with";

pub(super) async fn sign_in(State(shared): State<Shared>, headers: HeaderMap) -> Result<Response, HttpError> {
    let token = bearer_token(&headers).ok_or_else(no_token)?.to_owned();
    run_blocking(move || {
        holder_of(&token, &shared)?;
        Ok(set_cookie(&shared, &token, COOKIE_SECONDS, &headers))
    })
    .await
}

pub(super) async fn sign_out(State(shared): State<Shared>, headers: HeaderMap) -> Response {
    // Without a cookie there is nothing to remove, and its name is not for strangers.
    match cookie_token(&headers, &shared) {
        Some(_) => set_cookie(&shared, "", 0, &headers),
        None => StatusCode::NO_CONTENT.into_response(),
    }
}

/// With `--private`, lets through only a token that works. The styles and scripts are the same in every league.
pub(super) async fn keep_private(
    State(shared): State<Shared>,
    request: Request,
    next: Next,
) -> Result<Response, HttpError> {
    if shared.settings.is_private && asset(request.uri()).is_none() {
        let token = token_in(request.headers(), request.method(), &shared).ok_or_else(no_token)?;
        run_blocking(move || holder_of(&token, &shared)).await?;
    }
    Ok(next.run(request).await)
}

pub(super) fn token_in(headers: &HeaderMap, method: &Method, shared: &Shared) -> Option<String> {
    let may_use_cookie = method.is_safe() || headers.contains_key(OWN_PAGE_HEADER);
    bearer_token(headers)
        .or_else(|| cookie_token(headers, shared).filter(|_| may_use_cookie))
        .map(str::to_owned)
}

pub(super) fn no_token() -> HttpError {
    HttpError::new(
        StatusCode::UNAUTHORIZED,
        "this needs your token, in the header `Authorization: Bearer TOKEN`",
    )
}

/// The author whom a token speaks for.
pub(super) fn holder_of(token: &str, shared: &Shared) -> Result<String, HttpError> {
    let reason = "that token is not known, or has been revoked; ask the organiser for a new one";
    let invites = Invites::of(&shared.cache.folder)?;
    invites
        .author_of(token)
        .map(str::to_owned)
        .ok_or_else(|| HttpError::new(StatusCode::UNAUTHORIZED, reason))
}

fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

fn cookie_token<'a>(headers: &'a HeaderMap, shared: &Shared) -> Option<&'a str> {
    let start = cookie_name(shared) + "=";
    let lines =
        headers.get_all(header::COOKIE).into_iter().filter_map(|line| str::from_utf8(line.as_bytes()).ok());
    lines.flat_map(|line| line.split(';')).find_map(|cookie| cookie.trim().strip_prefix(&start))
}

/// Cookies ignore ports, so two leagues on one machine need two names.
fn cookie_name(shared: &Shared) -> String {
    let league = shared.cache.snapshot();
    let commitment = league.league_state.nights[0].commitment.chars().filter(char::is_ascii_hexdigit);
    format!("arena-{}", String::from_iter(commitment.take(8)))
}

fn set_cookie(shared: &Shared, token: &str, seconds: u32, headers: &HeaderMap) -> Response {
    let is_https = headers.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let secure = if is_https { "; Secure" } else { "" };
    let cookie =
        format!("{}={token}; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}", cookie_name(shared));
    (StatusCode::NO_CONTENT, [(header::SET_COOKIE, cookie)]).into_response()
}
