//! `arena standings`, and the table that `arena run` ends with.

use std::path::PathBuf;

use holdem_sdk::Format;
use serde::Serialize;

use super::output::{self, Align};
use super::sources::Sources;
use super::{Status, verify};
use crate::error::{Error, Result};
use crate::records::phh::{FINE, PhhHand};
use crate::records::standings::{StandingRecord, records};
use crate::run::{SavedRun, doubts_about_pooling, pooled};
use crate::stats::{Measure, Sample, Scoreboard, Standing, Standings};
use crate::text::{counted, excerpt, grouped, printable};
use crate::verify::{Findings, Outcome};

/// Rank the players of a run, of several runs together, or of PHH hands
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Run folders, .phh and .phhs files, or folders of those files. Players are pooled by name
    #[arg(required = true, value_name = "RUN_OR_PHH")]
    sources: Vec<PathBuf>,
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

pub(super) fn execute(arguments: &Arguments, json: bool) -> Result<Status> {
    let sources = Sources::open(&arguments.sources)?;
    let runs = &sources.runs;
    let mut board = if runs.is_empty() { Scoreboard::new(Measure::BigBlindsPer100) } else { pooled(runs)? };
    if sources.has_histories() && runs.iter().any(|run| run.event().format() != Format::Cash) {
        return Err(Error::input(
            "PHH hands are scored in bb/100, and cannot be pooled with a tournament's prizes",
        ));
    }
    let (mut findings, mut scored) = (Findings::default(), 0);
    let score = |hand: &PhhHand, outcome: &Outcome| {
        for (player, &net) in hand.players.iter().zip(outcome.nets.iter().flatten()) {
            board.enter(player);
            board.add(player, Sample::of_winnings(net, hand.big_blind.0 * FINE as u64, 1), 1, 0);
        }
        scored += u64::from(outcome.nets.is_some());
    };
    output::while_busy("Checking hands", || sources.check_histories(&mut findings, score))?;
    findings.notes.iter().for_each(|note| output::note(format_args!("note: {note}")));
    if findings.failed > 0 {
        if json {
            output::print_json(&findings)?
        } else {
            output::print(verify::describe(&findings))?
        }
        return Ok(Status::Mismatch);
    }
    if scored < findings.hands {
        output::note(format_args!(
            "note: {} left out, for want of a known result",
            counted(findings.hands - scored, "hand")
        ));
    }
    runs.iter().for_each(warn_if_incomplete);
    doubts_about_pooling(runs).iter().for_each(|doubt| output::note(format_args!("warning: {doubt}")));

    let standings = board.standings();
    if json {
        let games = scored + runs.iter().map(|run| u64::from(run.games())).sum::<u64>();
        output::print_json(&Report::new(&standings, games, runs.iter().all(|run| run.manifest().complete)))?;
    } else {
        output::print(describe(&standings, usize::MAX, !runs.is_empty()))?;
    }
    Ok(Status::Done)
}

pub(super) fn warn_if_incomplete(run: &SavedRun) {
    if !run.manifest().complete {
        let (folder, planned) = (run.folder().display(), counted(run.manifest().games_planned, "game"));
        output::note(format_args!(
            "warning: {folder} is incomplete: it has {} of {planned}",
            grouped(run.games())
        ));
    }
}

/// The table, cut to `max_rows`, and what its figures mean. PHH hands come in no games.
pub(super) fn describe(standings: &Standings, max_rows: usize, has_games: bool) -> String {
    let rows = standings.rows();
    let (has_intervals, has_faults) =
        (rows.iter().any(|row| row.interval.is_some()), rows.iter().any(|row| row.faults > 0));
    let figure = |figure: f64| format!("{figure:.2}");
    let high_width = rows.iter().filter_map(|row| Some(figure(row.interval?.1).len())).max().unwrap_or(0);
    let score = if standings.format() == Format::Cash { "bb/100" } else { "Mean prize" };

    type Column<'a> = (&'a str, Align, bool, &'a dyn Fn(&Standing) -> String);
    let columns: [Column<'_>; 7] = [
        ("Rank", Align::Right, true, &|row| row.rank.to_string()),
        ("Player", Align::Left, true, &|row| printable(&excerpt(&row.player)).into_owned()),
        (score, Align::Right, true, &|row| row.score.map(figure).unwrap_or_default()),
        ("95% interval", Align::Right, has_intervals, &|row| {
            row.interval
                .map(|(low, high)| format!("{} to {:>high_width$}", figure(low), figure(high)))
                .unwrap_or_default()
        }),
        ("Games", Align::Right, has_games, &|row| grouped(row.games)),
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
    text + "\n\n" + &caveats(standings, has_games, has_faults).join("\n")
}

fn caveats(standings: &Standings, has_games: bool, has_faults: bool) -> Vec<String> {
    let (rows, min_games) = (standings.rows(), Standings::MIN_GAMES);
    let mut lines = Vec::new();
    if standings.format() == Format::Cash {
        lines.push("bb/100 is big blinds won in 100 hands.".to_owned());
    }
    if rows.iter().any(|row| row.interval.is_some()) {
        lines.push("Where two intervals overlap, the order of those players may be luck.".to_owned());
    }
    if rows.iter().any(|row| row.interval.is_none()) {
        let (unit, advice) = if has_games { ("games", ": play more with --games") } else { ("hands", "") };
        lines.push(format!(
            "An interval takes {min_games} {unit}. Without one, a rank may well be luck{advice}."
        ));
    }
    if has_faults {
        lines.push("faults.csv says what each fault was.".to_owned());
    }
    lines
}
