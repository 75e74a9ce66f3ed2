use std::path::PathBuf;

use holdem_runner::error::Result;
use holdem_runner::text::counted;
use serde_json::json;

use super::{LeagueFolder, show, shown_path};
use crate::cli::output;

/// Write each author's source into a folder of its own, as for a plagiarism check
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: LeagueFolder,
    /// A new or empty folder
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    /// Write the versions that were entered for this night [default: each bot's newest]
    #[arg(long, value_name = "N")]
    night: Option<u32>,
}

pub(super) fn execute(Arguments { folder, out, night }: &Arguments, json: bool) -> Result<()> {
    let league = folder.open()?;
    let rows = output::while_busy("Writing", || league.write_sources(out, *night))?;
    for (row, problem) in rows.iter().filter_map(|row| Some((row, row.problem.as_ref()?))) {
        output::warn(format_args!("there is no source for {} (by {}): {problem}", row.bot, row.author));
    }
    show(json, &json!({ "folder": out.to_string_lossy(), "sources": rows }), || {
        let written = rows.iter().filter(|row| row.folder.is_some()).count();
        let bots = counted(rows.len() as u64, "bot");
        format!(
            "Wrote the source of {written} of {bots} to {}. Its index.csv says which is whose.",
            shown_path(out)
        )
    })
}
