use std::num::NonZeroU32;

use holdem_league::league::{LeagueState, ScheduleChange, ScheduleReport};
use holdem_runner::error::Result;

use super::{LeagueFolder, show};
use crate::cli::output::{self, Align};

/// Set or show the deadlines at which `arena serve` closes and plays each night
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: LeagueFolder,
    /// When entries close, such as "2030-01-31 20:00". These replace the deadlines that are still to come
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
    /// Make the last date that of a final among the best N bots. It is held until `league reveal`
    #[arg(long, value_name = "N", requires = "times", value_parser = clap::value_parser!(u16).range(2..=1_000))]
    top: Option<u16>,
    /// Remove all deadlines, also one that has passed and whose night has not been closed
    #[arg(long)]
    clear: bool,
}

pub(super) fn execute(arguments: &Arguments, json: bool) -> Result<()> {
    let league = arguments.folder.open()?;
    let change = ScheduleChange {
        times: &arguments.times,
        final_top: arguments.top.map(usize::from),
        clears: arguments.clear,
        weeks: arguments.weeks,
        zone: arguments.zone.as_deref(),
        uses_beacon: (arguments.beacon || arguments.no_beacon).then_some(arguments.beacon),
    };
    if change.clears || !change.times.is_empty() || change.zone.is_some() || change.uses_beacon.is_some() {
        league.change_schedule(&change)?;
    }
    let league_state = league.league_state()?;
    let report = ScheduleReport::of(&league_state);
    show(json, &report, || describe(&report).unwrap_or_else(|| "No night has a deadline.".to_owned()))
}

/// `None` if there are no deadlines.
pub(super) fn describe(report: &ScheduleReport<'_>) -> Option<String> {
    let zone = report.time_zone.filter(|_| !report.deadlines.is_empty())?;
    let rows = report.deadlines.iter().map(|deadline| {
        let kind = deadline.top.map(|top| format!(", for the final of the top {top}")).unwrap_or_default();
        vec![deadline.night.to_string(), deadline.local_time.clone() + &kind]
    });
    let table =
        output::table(&[("Night", Align::Right), (&format!("Entries close ({zone})"), Align::Left)], rows);
    let rest = if report.uses_beacon {
        "and waits for you to give its beacon"
    } else {
        "and plays it, without a beacon"
    };
    Some(format!("{table}\n\nWhile `arena serve` runs, it closes each night {rest}."))
}

/// A night that is closed or voided before its deadline does not use that up, which could come as a surprise.
pub(super) fn note_next_deadline(league_state: &LeagueState, closed: u32) {
    let was_early = league_state.night(closed).is_ok_and(|night| night.deadline.is_none());
    if let Some((number, time)) = league_state.deadlines().next().filter(|_| was_early) {
        let time = league_state.local_time(time);
        output::note(format_args!(
            "The schedule still has {time}, now for night {number}. `arena league schedule` changes that."
        ));
    }
}
