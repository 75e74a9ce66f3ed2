//! `arena merge`.

use std::path::PathBuf;

use holdem_runner::error::Result;
use holdem_runner::merge::{MergeResult, merge};
use holdem_runner::platform::expand_wildcards;
use holdem_runner::records::logs;
use holdem_runner::records::manifest::Manifest;
use holdem_runner::text::counted;

use super::output::{self, path_argument};
use super::{Status, run, signals};

/// Join the shards of a run into one folder, as if the run had not been split
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The folder of every shard from `arena run --shard`, in any order
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    /// A new or empty folder for the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub(super) fn execute(Arguments { shards, out }: &Arguments, json: bool) -> Result<Status> {
    let shards = &expand_wildcards(shards);
    let stop = signals::stop_requested()?;
    let Some(MergeResult { hands, results }) = output::while_busy("Merging", || merge(shards, out, stop))?
    else {
        output::note("Stopped. The shards are unchanged. Run the same command again to merge them.");
        return Ok(Status::Interrupted);
    };
    output::note(format_args!(
        "Merged {} and {} from {}.",
        counted(results.games(), "game"),
        counted(hands, "hand"),
        counted(shards.len() as u64, "shard")
    ));
    if let Some(warning) = logs::full_warning(out, &Manifest::read(out)?) {
        output::warn(warning);
    }
    run::print_results(&path_argument(out), &results, Some(hands), None, json).map(|()| Status::Done)
}
