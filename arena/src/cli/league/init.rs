use std::num::NonZeroU32;
use std::path::PathBuf;

use holdem_league::league::{League, Rules};
use holdem_runner::error::Result;
use holdem_sdk::Format;
use serde_json::json;

use super::{LeagueFolder, NightReport, night_summary, show, shown_path, warn};

/// Create a league in a new or empty folder
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: LeagueFolder,
    /// Start from a copy of this event file [default: 1,000 tournaments a night]
    #[arg(long, value_name = "FILE")]
    event: Option<PathBuf>,
    /// Play duplicate cash games instead of tournaments
    #[arg(long, conflicts_with = "event")]
    cash: bool,
    /// How many bots each author may have in the league at once
    #[arg(long, value_name = "N", default_value = "1")]
    bots_per_author: NonZeroU32,
    /// Let house bots without an author take ranks and points, as the authors' bots do
    #[arg(long)]
    rank_baselines: bool,
}

pub(super) fn execute(
    Arguments { folder, event, cash, bots_per_author, rank_baselines }: &Arguments,
    json: bool,
) -> Result<()> {
    let rules = match event {
        Some(file) => Rules::read(file)?,
        None => Rules::built_in(if *cash { Format::Cash } else { Format::Tournament }),
    };
    let league = League::create(&folder.path, &rules, *bots_per_author, *rank_baselines)?;
    warn(&rules.warnings());
    let league_state = league.league_state()?;
    let night = NightReport::of(league_state.open_night());
    show(json, &json!({ "folder": folder.path.to_string_lossy(), "next": night }), || {
        format!(
            "Created a league. Its rules are in {}, which you may edit.\n\n\
             {}\n\n\
             Send the commitment to the entrants now, so that they can check the night's seed later.\n\n\
             Enter a bot:        {}\n\
             Enter a baseline:   {}\n\
             Play the night:     {}",
            shown_path(&league.event_file()),
            night_summary(&night),
            folder.command("submit", &["bot.py", "--name", "NAME", "--author", "AUTHOR"]),
            folder.command("submit", &["textbook"]),
            folder.command("night", &[]),
        )
    })
}
