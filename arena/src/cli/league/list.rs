use holdem_league::league::{LeagueState, ScheduleReport, Status};
use holdem_runner::error::Result;
use holdem_runner::records::manifest::BotRecord;
use holdem_runner::text::{cut, printable};
use serde::Serialize;

use super::{LeagueFolder, NightReport, night_summary, schedule, show};
use crate::cli::output::{self, Align};

const HASH_CHARS_SHOWN: usize = 12;

#[derive(Serialize)]
struct ListReport<'a> {
    bots_per_author: usize,
    bots: Vec<BotReport<'a>>,
    nights: Vec<NightReport<'a>>,
    schedule: ScheduleReport<'a>,
    finished_at: Option<&'a str>,
}

#[derive(Serialize)]
struct BotReport<'a> {
    name: &'a str,
    author: Option<&'a str>,
    status: Status,
    reason: Option<&'a str>,
    versions: Vec<VersionReport<'a>>,
}

#[derive(Serialize)]
struct VersionReport<'a> {
    version: usize,
    sha256: Option<&'a str>,
    house_bot: Option<&'a str>,
    submitted_at: &'a str,
}

pub(super) fn execute(folder: &LeagueFolder, json: bool) -> Result<()> {
    let league_state = folder.open()?.league_state()?;
    let report = report(&league_state);
    show(json, &report, || {
        let bots = if report.bots.is_empty() {
            "No bot has been entered yet.".to_owned()
        } else {
            table(&report.bots)
        };
        // The open night of a finished season takes no entries.
        let nights = &report.nights[..report.nights.len() - usize::from(report.finished_at.is_some())];
        let outlook = report
            .finished_at
            .map(|_| "The season is over.".to_owned())
            .or_else(|| schedule::describe(&report.schedule));
        [bots]
            .into_iter()
            .chain(nights.iter().map(night_summary))
            .chain(outlook)
            .collect::<Vec<_>>()
            .join("\n\n")
    })
}

fn report(league_state: &LeagueState) -> ListReport<'_> {
    let version = |&id: &usize| {
        let version = &league_state.versions[id];
        let (sha256, house_bot) = match &version.code {
            BotRecord::Wasm { sha256 } => (Some(&**sha256), None),
            BotRecord::Compiled { bot, .. } => (None, Some(&**bot)),
            BotRecord::Command { .. } | BotRecord::Human => (None, None),
        };
        VersionReport { version: version.number, sha256, house_bot, submitted_at: &version.submitted_at }
    };
    let bots = league_state.bots.iter().map(|bot| BotReport {
        name: &bot.name,
        author: bot.author.as_deref(),
        status: bot.status,
        reason: bot.reason.as_deref(),
        versions: bot.versions.iter().map(version).collect(),
    });
    ListReport {
        bots_per_author: league_state.bots_per_author,
        bots: bots.collect(),
        nights: league_state.nights.iter().map(NightReport::of).collect(),
        schedule: ScheduleReport::of(league_state),
        finished_at: league_state.finished_at.as_deref(),
    }
}

fn table(bots: &[BotReport<'_>]) -> String {
    let rows = bots.iter().map(|bot| {
        let newest = bot.versions.last().expect("a bot has a version");
        let code = newest
            .sha256
            .map_or(newest.house_bot.unwrap_or_default().into(), |hash| cut(hash, HASH_CHARS_SHOWN));
        let status = match bot.status {
            Status::Entered => "entered".to_owned(),
            Status::Withdrawn => "withdrawn".to_owned(),
            Status::Disqualified => format!("disqualified: {}", bot.reason.unwrap_or_default()),
        };
        [
            bot.name,
            bot.author.unwrap_or("(house)"),
            &newest.version.to_string(),
            &code,
            newest.submitted_at,
            &status,
        ]
        .map(|cell| printable(cell).into_owned())
        .into()
    });
    let titles = ["Bot", "Author", "Version", "Code", "Submitted", "Status"];
    output::table(
        &titles.map(|title| (title, if title == "Version" { Align::Right } else { Align::Left })),
        rows,
    )
}
