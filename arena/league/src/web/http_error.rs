//! Why a request failed. The middleware renders it as a page, as JSON or as text.

use std::fmt::Display;
use std::time::Duration;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use holdem_runner::error::Error;
use holdem_runner::text::printable;

#[derive(Clone)]
pub(super) struct HttpError {
    pub status: StatusCode,
    pub reason: String,
    /// What went wrong on the server. It may name files, so it is for the organiser alone.
    pub cause: Option<String>,
    retry_after: Option<Duration>,
}

impl HttpError {
    pub fn new(status: StatusCode, reason: impl Display) -> Self {
        Self { status, reason: printable(&reason.to_string()).into_owned(), cause: None, retry_after: None }
    }

    pub fn not_found(reason: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, reason)
    }

    pub fn too_many(reason: impl Display, wait: Duration) -> Self {
        Self { retry_after: Some(wait), ..Self::new(StatusCode::TOO_MANY_REQUESTS, reason) }
    }
}

/// An error that a handler does not explain is the server's own.
impl From<Error> for HttpError {
    fn from(error: Error) -> Self {
        let reason = "the site could not do this; the organiser's terminal says why";
        Self { cause: Some(error.to_string()), ..Self::new(StatusCode::INTERNAL_SERVER_ERROR, reason) }
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        let mut response = self.status.into_response();
        if let Some(wait) = self.retry_after {
            response.headers_mut().insert(header::RETRY_AFTER, (wait.as_secs() + 1).into());
        }
        if self.status == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, header::HeaderValue::from_static("Bearer"));
        }
        // Only the middleware knows which form the request calls for, so the body is left to it.
        response.extensions_mut().insert(self);
        response
    }
}
