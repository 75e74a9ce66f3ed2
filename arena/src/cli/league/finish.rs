use holdem_league::league::SeasonReport;
use holdem_runner::error::Result;

use super::{LeagueFolder, show, standings};

/// End the season. It then takes no more entries, nights or challenges
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: LeagueFolder,
    /// Open a finished season again
    #[arg(long)]
    undo: bool,
}

pub(super) fn execute(Arguments { folder, undo }: &Arguments, json: bool) -> Result<()> {
    let league = folder.open()?;
    league.set_finished(!undo)?;
    let (table, league_state) = (league.standings()?, league.league_state()?);
    show(json, &SeasonReport::of(&table, &league_state), || match undo {
        true => format!(
            "The season is open again, and takes entries for night {}.",
            league_state.open_night().number
        ),
        false => format!(
            "The season is over.{}\nGrades: {}",
            standings::champion_note(&table),
            folder.command("grades", &[])
        ),
    })
}

pub(super) fn reveal(folder: &LeagueFolder, json: bool) -> Result<()> {
    let league = folder.open()?;
    standings::show_night(&league, folder, league.reveal()?, json)
}
