//! What every request passes on its way in, and every reply on its way out.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::Arc;

use axum::Json;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};

use holdem_runner::text::capitalised;

use super::{HttpError, Notifier, ServerSettings};
use crate::report::{error_page, sign_in_page, way_up};

const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(10).unwrap();
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub(super) struct Middleware {
    requests: DefaultKeyedRateLimiter<IpAddr>,
    pub is_behind_proxy: bool,
    notify: Notifier,
    site_name: SiteName,
}

/// What an error's page calls the site.
type SiteName = Box<dyn Fn() -> String + Send + Sync>;

impl Middleware {
    pub fn new(settings: ServerSettings, notify: Notifier, site_name: SiteName) -> Self {
        let rate = settings.requests_per_second;
        let quota = Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS));
        Self {
            requests: DefaultKeyedRateLimiter::keyed(quota),
            is_behind_proxy: settings.is_behind_proxy,
            notify,
            site_name,
        }
    }

    pub fn forget_idle_clients(&self) {
        self.requests.retain_recent();
    }

    fn admit(&self, request: &Request, peer: IpAddr) -> Result<(), HttpError> {
        let visitor = forwarded_for(request.headers()).filter(|_| self.is_behind_proxy).unwrap_or(peer);
        self.requests.check_key(&client_key(visitor)).map_err(|not_until| {
            let wait = not_until.wait_time_from(self.requests.clock().now());
            HttpError::too_many("too many requests from your address; wait a moment", wait)
        })?;
        match request.uri().path().to_ascii_lowercase().replace("%2e", ".").contains("..") {
            true => Err(HttpError::new(StatusCode::BAD_REQUEST, "a path may not contain `..`")),
            false => Ok(()),
        }
    }
}

pub(super) async fn guard(
    State(middleware): State<Arc<Middleware>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let (path, as_text) = (request.uri().path().to_owned(), wants_text(request.headers()));
    let method = request.method().clone();
    let (mut head, mut body) = match middleware.admit(&request, peer.ip()) {
        Ok(()) => next.run(request).await,
        Err(error) => error.into_response(),
    }
    .into_parts();

    // The router's own errors come without a reason, or with one in a form of their own.
    let routers = match head.status {
        StatusCode::METHOD_NOT_ALLOWED => {
            Some(HttpError::new(head.status, format_args!("this path does not accept {method}")))
        }
        StatusCode::BAD_REQUEST => {
            Some(HttpError::new(head.status, "the path or the query is not valid for this route"))
        }
        _ => None,
    };
    if let Some(HttpError { status, reason, cause, .. }) = head.extensions.remove().or(routers) {
        cause.inspect(|cause| (middleware.notify)(&format!("error: {cause}")));
        let worded = match path.starts_with("/api/") || path == "/session" {
            true if as_text => (sentence(&reason) + "\n").into_response(),
            true => Json(serde_json::json!({ "error": reason })).into_response(),
            false => {
                let (top, title) = (
                    way_up(path.get(1..).unwrap_or_default()),
                    status.canonical_reason().unwrap_or_default(),
                );
                Html(match status {
                    StatusCode::UNAUTHORIZED => sign_in_page(top),
                    _ => error_page(top, &(middleware.site_name)(), title, &sentence(&reason)),
                })
                .into_response()
            }
        };
        let (worded, words) = worded.into_parts();
        head.headers.remove(header::CONTENT_LENGTH);
        head.headers.extend(worded.headers);
        body = words;
    }
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The big screen's hands are scripts, which another site could otherwise load with a reader's cookie.
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        head.headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
    Response::from_parts(head, body)
}

/// Whether the first choice of `Accept` is plain text.
pub(super) fn wants_text(headers: &HeaderMap) -> bool {
    headers.get(header::ACCEPT).is_some_and(|accept| accept.as_bytes().starts_with(b"text/plain"))
}

/// The key for limits by address. One home or phone has a whole /64 of IPv6 addresses.
pub(super) fn client_key(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}

/// The proxy adds the last address. The visitor may have made up the others.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    headers
        .get_all("x-forwarded-for")
        .iter()
        .next_back()?
        .to_str()
        .ok()?
        .rsplit(',')
        .next()?
        .trim()
        .parse()
        .ok()
}

fn sentence(reason: &str) -> String {
    capitalised(reason) + "."
}
