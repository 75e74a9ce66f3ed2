//! Accepting connections, with limits on their number and their idle time.

use std::net::SocketAddr;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{self, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};

use super::concurrency_limiter::ConcurrencyLimiter;
use super::middleware::client_key;

/// A class behind one router, at six connections a phone.
const MOST_FROM_ONE_ADDRESS: usize = 1_000;
const MOST_IN_ALL: usize = 8_000;
/// The longest wait for a request's headers, and between requests.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_HEADER_BYTES: usize = 64 << 10;
/// Longer than the slowest upload that is allowed. It ends a connection whose peer never reads.
const LIFETIME: Duration = Duration::from_secs(2 * 60 * 60);
const DRAIN_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) async fn accept(listener: TcpListener, routes: Router, is_behind_proxy: bool) {
    let most_each = if is_behind_proxy { MOST_IN_ALL } else { MOST_FROM_ONE_ADDRESS };
    let limiter = ConcurrencyLimiter::new(most_each, MOST_IN_ALL);
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // This is temporary, as with too many open files.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        if let Ok(permit) = limiter.take(client_key(peer.ip())) {
            let routes = routes.clone();
            tokio::spawn(async move {
                serve_connection(stream, peer, routes).await;
                drop(permit);
            });
        }
    }
}

async fn serve_connection(mut stream: TcpStream, peer: SocketAddr, routes: Router) {
    let _ = stream.set_nodelay(true);
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(|mut request: hyper::Request<_>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        routes.call(request)
    });
    let mut http = http1::Builder::new();
    // Without `half_close`, hyper drops a request whose client has gone, which cancels its check.
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT).max_buf_size(MAX_HEADER_BYTES);
    // A client that disconnects is not an error.
    let _ = timeout(LIFETIME, http.serve_connection(TokioIo::new(&mut stream), service)).await;
    // Closing with an upload still unread would reset the connection, and lose the error response.
    let _ = stream.shutdown().await;
    let _ = timeout(DRAIN_TIMEOUT, io::copy(&mut stream, &mut io::sink())).await;
}
