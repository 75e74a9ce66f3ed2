use std::path::PathBuf;

use holdem_runner::error::Result;
use holdem_runner::text::counted;
use serde_json::json;

use super::{LeagueFolder, show, shown_path};
use crate::cli::output;

/// Write a public copy of the league, without bots, logs, fault details or unrevealed secrets
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: LeagueFolder,
    /// A new or empty folder, or an earlier copy to update
    #[arg(long, value_name = "PUBLIC")]
    out: PathBuf,
    /// Include the modules that have played. This publishes the source code of Python and JavaScript bots
    #[arg(long)]
    with_bots: bool,
}

pub(super) fn execute(Arguments { folder, out, with_bots }: &Arguments, json: bool) -> Result<()> {
    let league = folder.open()?;
    let published = output::while_busy("Copying", || league.publish(out, *with_bots))?;
    let nights = published.nights;
    for path in &published.missing {
        output::warn(format_args!(
            "{} is missing or empty, so the copy does not have it, and `verify` will report that night as failed",
            path.display()
        ));
    }
    if *with_bots {
        output::warn(
            "this copy reveals the bots' source code. Anyone can read a Python bot's source \
             in its module, with its comments, and a JavaScript bot's with some of its comments. To \
             remove the modules, publish again without --with-bots.",
        );
    }
    let missing: Vec<_> = published.missing.iter().map(|path| path.to_string_lossy()).collect();
    let report = json!({ "folder": out.to_string_lossy(), "nights": nights, "with_bots": with_bots, "missing": missing });
    show(json, &report, || {
        format!(
            "Published {} to {}, {} the bots.\nAnyone can check it: {}",
            counted(nights as u64, "night"),
            shown_path(out),
            if *with_bots { "with" } else { "without" },
            LeagueFolder { path: out.clone() }.command("verify", &[])
        )
    })
}
