//! `arena league publish`.

use std::path::PathBuf;

use serde_json::json;

use super::{Folder, show, shown_path};
use crate::cli::output;
use crate::error::Result;
use crate::text::counted;

/// Write what entrants may see: no unrevealed secrets, no bots' logs, and no bots
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// A new or empty folder, or an earlier copy to bring up to date
    #[arg(long, value_name = "PUBLIC")]
    out: PathBuf,
    /// Include the modules that have played
    #[arg(long)]
    with_bots: bool,
}

pub(super) fn execute(Arguments { folder, out, with_bots }: &Arguments, json: bool) -> Result<()> {
    let league = folder.open()?;
    let nights = output::while_busy("Copying", || league.publish(out, *with_bots))?;
    show(json, &json!({ "folder": out.to_string_lossy(), "nights": nights, "with_bots": with_bots }), || {
        format!(
            "Published {} to {}, {} the bots.\nAnyone can check it: {}",
            counted(nights as u64, "night"),
            shown_path(out),
            if *with_bots { "with" } else { "without" },
            Folder { path: out.clone() }.command("verify", &[])
        )
    })
}
