//! `arena standings`, and the table that `arena run` ends with.

use std::path::PathBuf;

use holdem_sdk::Format;
use serde::Serialize;

use super::output::{self, Align};
use crate::error::Result;
use crate::records::standings::{StandingRecord, records};
use crate::run::{SavedRun, pooled_standings};
use crate::stats::{Standing, Standings};
use crate::text::{counted, grouped};

/// Rank the players of a run, or of several runs together
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Run folders. Players with one name in several are pooled
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
}

#[derive(Serialize)]
pub(super) struct Report<'a> {
    format: &'static str,
    games: u64,
    complete: bool,
    standings: Vec<StandingRecord<'a>>,
}

impl<'a> Report<'a> {
    pub fn new(standings: &'a Standings, games: u64, complete: bool) -> Self {
        Self { format: standings.format().as_str(), games, complete, standings: records(standings) }
    }
}

pub(super) fn execute(arguments: &Arguments, json: bool) -> Result<()> {
    let runs = arguments.runs.iter().map(|folder| SavedRun::open(folder)).collect::<Result<Vec<_>>>()?;
    let standings = pooled_standings(&runs)?;
    warn_about(&runs);
    if json {
        let games = runs.iter().map(|run| u64::from(run.games())).sum();
        return output::print_json(&Report::new(
            &standings,
            games,
            runs.iter().all(|run| run.manifest().complete),
        ));
    }
    output::print(describe(&standings, usize::MAX))
}

fn warn_about(runs: &[SavedRun]) {
    for (index, run) in runs.iter().enumerate() {
        let (folder, manifest) = (run.folder().display(), run.manifest());
        if !manifest.complete {
            let planned = counted(manifest.games_planned, "game");
            output::note(format_args!(
                "warning: {folder} is incomplete: it has {} of {planned}",
                grouped(run.games())
            ));
        }
        if let Some(twin) = runs[..index].iter().find(|earlier| earlier.manifest().seed == manifest.seed) {
            let twin = twin.folder().display();
            output::note(format_args!(
                "warning: {twin} and {folder} share a seed and so their cards; intervals may be too narrow"
            ));
        }
    }
}

/// The table, cut to `max_rows`, and what its figures mean.
pub(super) fn describe(standings: &Standings, max_rows: usize) -> String {
    let rows = standings.rows();
    let (has_intervals, has_faults) =
        (rows.iter().any(|row| row.interval.is_some()), rows.iter().any(|row| row.faults > 0));
    let figure = |figure: f64| format!("{figure:.2}");
    let high_width = rows.iter().filter_map(|row| Some(figure(row.interval?.1).len())).max().unwrap_or(0);
    let score = if standings.format() == Format::Cash { "bb/100" } else { "Mean prize" };

    type Column<'a> = (&'a str, Align, bool, &'a dyn Fn(&Standing) -> String);
    let columns: [Column<'_>; 7] = [
        ("Rank", Align::Right, true, &|row| row.rank.to_string()),
        ("Player", Align::Left, true, &|row| row.player.clone()),
        (score, Align::Right, true, &|row| row.score.map(figure).unwrap_or_default()),
        ("95% interval", Align::Right, has_intervals, &|row| {
            row.interval
                .map(|(low, high)| format!("{} to {:>high_width$}", figure(low), figure(high)))
                .unwrap_or_default()
        }),
        ("Games", Align::Right, true, &|row| grouped(row.games)),
        ("Hands", Align::Right, true, &|row| grouped(row.hands)),
        ("Faults", Align::Right, has_faults, &|row| grouped(row.faults)),
    ];
    let shown = || columns.iter().filter(|(_, _, is_shown, _)| *is_shown);
    let titles: Vec<_> = shown().map(|&(title, align, ..)| (title, align)).collect();
    let mut text = output::table(
        &titles,
        rows.iter().take(max_rows).map(|row| shown().map(|(.., cell)| cell(row)).collect()),
    );
    if rows.len() > max_rows {
        text += &format!("\n... and {} more in standings.csv", grouped((rows.len() - max_rows) as u64));
    }
    text + "\n\n" + &caveats(standings, has_faults).join("\n")
}

fn caveats(standings: &Standings, has_faults: bool) -> Vec<String> {
    let (rows, min_games) = (standings.rows(), Standings::MIN_GAMES);
    let mut lines = Vec::new();
    if standings.format() == Format::Cash {
        lines.push("bb/100 is big blinds won in 100 hands.".to_owned());
    }
    if rows.iter().any(|row| row.interval.is_some()) {
        lines.push("Where two intervals overlap, the order of those players may be luck.".to_owned());
    }
    if rows.iter().any(|row| row.interval.is_none()) {
        lines.push(format!("An interval takes {min_games} games. Without one, a rank may well be luck: play more with --games."));
    }
    if has_faults {
        lines.push("faults.csv says what each fault was.".to_owned());
    }
    lines
}
