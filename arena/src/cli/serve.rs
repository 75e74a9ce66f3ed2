use std::net::{SocketAddr, TcpListener};
use std::num::NonZeroU32;
use std::path::PathBuf;

use holdem_league::league::League;
use holdem_league::web::{Server, ServerSettings};
use holdem_runner::error::{Error, Result};
use holdem_runner::players::Registry;
use holdem_runner::text::excerpt;
use serde_json::json;

use super::{output, signals};

/// Serve every page of a run, a comparison or a league. A league's site also takes uploads and challenges, and
/// plays its scheduled nights
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A run folder, the folder of a comparison, or a league's folder
    #[arg(value_name = "RUN_OR_LEAGUE")]
    source: PathBuf,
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
    /// The limit on challenges for each author
    #[arg(long, value_name = "N", default_value = "20")]
    challenges_per_day: NonZeroU32,
    /// The disk space for the hands and logs of challenges. The oldest are removed first
    #[arg(long, value_name = "MB", default_value = "1000")]
    challenges_mb: NonZeroU32,
    /// Show nothing of a league without a token
    #[arg(long)]
    private: bool,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<()> {
    let &Arguments { ref source, ref host, port, behind_proxy, .. } = arguments;
    let settings = ServerSettings {
        requests_per_second: arguments.requests_per_second,
        uploads_per_hour: arguments.uploads_per_hour,
        challenges_per_day: arguments.challenges_per_day,
        challenges_mb: arguments.challenges_mb,
        is_behind_proxy: behind_proxy,
        is_private: arguments.private,
    };
    let server = Server::open(source, settings, registry, |news| output::note(news))?;
    let (stop, is_league) = (signals::stop_requested()?, League::is_at(source));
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
        let watch = server
            .watch_path()
            .map(|path| format!("\nTo play game 1 for an audience, before any result is seen: {url}{path}"));
        let what = if is_league { "league" } else { "results" };
        format!("Serving the {what} at {url} (press Ctrl-C to stop){}", watch.unwrap_or_default())
    })?;
    if is_league && !address.ip().is_loopback() && !behind_proxy {
        output::warn(
            "other machines can connect, and their tokens are sent unencrypted; on a \
             network that you do not trust, use a TLS proxy",
        );
    }
    server.serve(listener, stop)
}

/// The address to show. A browser cannot open 0.0.0.0, so that becomes localhost.
fn reachable(address: SocketAddr) -> String {
    if address.ip().is_unspecified() { format!("localhost:{}", address.port()) } else { address.to_string() }
}
