use std::num::NonZeroUsize;

use holdem_runner::error::Result;

use super::{LeagueFolder, show};

/// Print CSV with a row for each student: their team's points by night, and the house bots that it beat
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: LeagueFolder,
    /// Count only each team's best N nights in its points
    #[arg(long, value_name = "N")]
    best: Option<NonZeroUsize>,
}

pub(super) fn execute(Arguments { folder, best }: &Arguments, json: bool) -> Result<()> {
    let grades = folder.open()?.grades(*best)?;
    show(json, &grades, || String::from_utf8_lossy(grades.to_csv().trim_ascii_end()).into_owned())
}
