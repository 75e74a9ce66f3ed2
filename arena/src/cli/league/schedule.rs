use std::num::NonZeroU32;

use holdem_league::league::{ScheduleChange, ScheduleReport};
use holdem_runner::error::Result;

use super::{LeagueFolder, show};
use crate::cli::output::{self, Align};

/// Set or show the deadlines at which `arena serve` closes and plays each night
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: LeagueFolder,
    /// When entries close, such as "2030-01-31 20:00". These replace all deadlines that have not closed a night
    #[arg(value_name = "TIME")]
    times: Vec<String>,
    /// The time zone, such as Europe/Oslo or America/New_York. It is remembered
    #[arg(long, value_name = "ZONE")]
    zone: Option<String>,
    /// Have each time come once a week, for this many weeks in all
    #[arg(long, value_name = "N", default_value = "1", requires = "times")]
    weeks: NonZeroU32,
    /// Only close each night on time, and wait for `league night --beacon`. It is remembered
    #[arg(long)]
    beacon: bool,
    /// Play each night as soon as it has closed. It is remembered
    #[arg(long, conflicts_with = "beacon")]
    no_beacon: bool,
    /// Remove all deadlines that have not closed a night
    #[arg(long, conflicts_with = "times")]
    clear: bool,
}

pub(super) fn execute(arguments: &Arguments, json: bool) -> Result<()> {
    let league = arguments.folder.open()?;
    let change = ScheduleChange {
        times: (arguments.clear || !arguments.times.is_empty()).then_some(&arguments.times),
        weeks: arguments.weeks,
        zone: arguments.zone.as_deref(),
        uses_beacon: (arguments.beacon || arguments.no_beacon).then_some(arguments.beacon),
    };
    if change.times.is_some() || change.zone.is_some() || change.uses_beacon.is_some() {
        league.change_schedule(&change)?;
    }
    let league_state = league.league_state()?;
    let report = ScheduleReport::of(&league_state);
    show(json, &report, || describe(&report).unwrap_or_else(|| "No night has a deadline.".to_owned()))
}

/// `None` if there are no deadlines.
pub(super) fn describe(report: &ScheduleReport<'_>) -> Option<String> {
    let zone = report.time_zone.filter(|_| !report.deadlines.is_empty())?;
    let rows =
        report.deadlines.iter().map(|deadline| vec![deadline.night.to_string(), deadline.local_time.clone()]);
    let table =
        output::table(&[("Night", Align::Right), (&format!("Entries close ({zone})"), Align::Left)], rows);
    let rest = if report.uses_beacon {
        "and waits for you to give its beacon"
    } else {
        "and plays it, without a beacon"
    };
    Some(format!("{table}\n\nWhile `arena serve` runs, it closes each night {rest}."))
}
