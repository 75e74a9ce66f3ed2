use std::net::{SocketAddr, TcpListener};
use std::num::NonZeroU32;
use std::path::PathBuf;

use holdem_league::web::{Server, ServerSettings};
use holdem_runner::error::{Error, Result};
use holdem_runner::players::Registry;
use holdem_runner::text::excerpt;
use serde_json::json;

use super::{output, signals};

/// Serve a league's website, and accept uploads from invited authors
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The league's folder
    league: PathBuf,
    /// The address to listen on. Use 0.0.0.0 to let other machines connect
    #[arg(long, value_name = "H", default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on. Use 0 for any free port
    #[arg(long, value_name = "P", default_value_t = 8080)]
    port: u16,
    /// Read each visitor's address from the X-Forwarded-For header that your proxy adds
    #[arg(long)]
    behind_proxy: bool,
    /// The request limit for each address. A burst may be ten times this number
    #[arg(long, value_name = "N", default_value = "100")]
    requests_per_second: NonZeroU32,
    /// The upload limit for each author
    #[arg(long, value_name = "N", default_value = "30")]
    uploads_per_hour: NonZeroU32,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<()> {
    let &Arguments { ref league, ref host, port, behind_proxy, requests_per_second, uploads_per_hour } =
        arguments;
    let settings = ServerSettings { requests_per_second, uploads_per_hour, is_behind_proxy: behind_proxy };
    let (server, stop) =
        (Server::open(league, &settings, |news| output::note(news))?, signals::stop_requested()?);
    let bound = TcpListener::bind((host.trim_matches(['[', ']']), port))
        .and_then(|listener| Ok((listener.local_addr()?, listener)));
    let (address, listener) = bound.map_err(|cause| {
        Error::input(format_args!(
            "cannot listen on {}, port {port}: {cause}; choose another --host or --port",
            excerpt(host)
        ))
    })?;
    let url = format!("http://{}/", reachable(address));
    output::show(json, &json!({ "url": url, "port": address.port() }), || {
        format!("Serving the league at {url} (press Ctrl-C to stop)")
    })?;
    if !address.ip().is_loopback() && !behind_proxy {
        output::warn(
            "other machines can connect, and their tokens are sent unencrypted; on a \
             network that you do not trust, use a TLS proxy",
        );
    }
    server.serve(listener, registry, stop)
}

/// The address to show. A browser cannot open 0.0.0.0, so that becomes localhost.
fn reachable(address: SocketAddr) -> String {
    if address.ip().is_unspecified() { format!("localhost:{}", address.port()) } else { address.to_string() }
}
