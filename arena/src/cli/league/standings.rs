use holdem_league::league::{League, NightRow, SeasonReport, SeasonTable};
use holdem_runner::error::Result;
use holdem_runner::players::TimeShares;
use holdem_runner::text::{counted, grouped};
use holdem_sdk::Format;
use serde::Serialize;

use super::{LeagueFolder, NightReport, night_summary, show, shown_path};
use crate::cli::output::{self, Align};

/// Show the season's points and ratings, and write standings.csv
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: LeagueFolder,
    /// Show the results of this night instead of the season
    #[arg(long, value_name = "N")]
    night: Option<u32>,
}

#[derive(Serialize)]
struct OneNight<'a> {
    #[serde(flatten)]
    night: NightReport<'a>,
    format: &'a str,
    folder: String,
    standings: &'a [NightRow],
    costs: TimeShares,
    next: NightReport<'a>,
}

pub(super) fn execute(Arguments { folder, night }: &Arguments, json: bool) -> Result<()> {
    let league = folder.open()?;
    if let Some(number) = *night {
        return show_night(&league, folder, number, json);
    }
    let (table, league_state) = (league.standings()?, league.league_state()?);
    let report = SeasonReport::of(&table, &league_state);
    show(json, &report, || {
        let void_notes: String =
            report.void_nights.iter().map(|number| format!(" Night {number} is void.")).collect();
        match table.format {
            Some(format) => format!(
                "Standings after {}.{void_notes}{}\n\n{}",
                counted(table.nights as u64, "night"),
                champion_note(&table),
                describe_season(&table, format)
            ),
            None => format!("No night counts yet.{void_notes}"),
        }
    })
}

pub(super) fn show_night(league: &League, folder: &LeagueFolder, number: u32, json: bool) -> Result<()> {
    let (league_state, run) = (league.league_state()?, league.night_folder(number));
    let night = league_state.played_night(number)?;
    let (format, rows) = league.night_table(&league_state, night)?;
    let report = OneNight {
        night: NightReport::of(night),
        format: format.as_str(),
        folder: run.to_string_lossy().into_owned(),
        standings: &rows,
        costs: league.costs(&league_state, night)?,
        next: NightReport::of(league_state.open_night()),
    };
    let is_the_final = league_state.played_final().is_some_and(|played| played.number == number);
    let champion = is_the_final.then(|| league.standings()).transpose()?.map(|table| champion_note(&table));
    show(json, &report, || {
        let champion = champion.map(|note| format!("{}\n\n", note.trim_start())).unwrap_or_default();
        format!(
            "{champion}{}{}\n\n{}\n  Folder      {}\n\n{}\n\nSeason standings: {}",
            describe_night(&rows, format, night.as_final.is_none()),
            report.costs.summary().map(|summary| format!("\n{summary}")).unwrap_or_default(),
            night_summary(&report.night),
            shown_path(&run),
            night_summary(&report.next),
            folder.command("standings", &[])
        )
    })
}

/// A sentence after a space, if there is a champion.
pub(super) fn champion_note(table: &SeasonTable) -> String {
    match &table.champions[..] {
        [] => String::new(),
        [champion] => format!(" The champion is {champion}."),
        several => format!(" The joint champions are {}.", several.join(" and ")),
    }
}

fn describe_season(table: &SeasonTable, format: Format) -> String {
    let decimals = usize::from(format == Format::Cash);
    let rows = table.rows.iter().enumerate().map(|(index, row)| {
        let moved = match (row.rank, row.moved) {
            (Some(_), None) if table.nights > 1 => "new".to_owned(),
            (_, None | Some(0)) => String::new(),
            (_, Some(ranks)) => format!("{ranks:+}"),
        };
        let is_close = table.rows.get(index + 1).is_some_and(|next| row.close_to.contains(&next.player));
        vec![
            row.rank.map(|rank| rank.to_string()).unwrap_or_default(),
            moved,
            format!("{}{}", row.player, row.status.suffix()),
            row.author.clone().unwrap_or_else(|| "(house)".to_owned()),
            if row.competes { grouped(row.points as u64) } else { String::new() },
            row.nights.to_string(),
            row.version.to_string(),
            format!("{:.decimals$}", row.rating),
            interval(row.low, row.high, decimals),
            match row.skill_ranks {
                _ if !row.competes => String::new(),
                [best, worst] if best == worst => best.to_string(),
                [best, worst] => format!("{best}-{worst}"),
            },
            if is_close { "too close" } else { "" }.to_owned(),
        ]
    });
    let titles = [
        "Rank",
        "Moved",
        "Bot",
        "Author",
        "Points",
        "Nights",
        "Version",
        "Rating",
        "95% interval",
        "Skill rank",
        "To next",
    ];
    let rating = match format {
        Format::Cash => {
            "A rating is the bb/100 that the version shown would win against the other bots listed."
        }
        _ => "A rating is how much the version shown wins: 100 is average, and 200 is twice that.",
    };
    format!(
        "{}\n\n\
         Each night, a bot gets a point for every bot ranked below it. Luck affects points.\n\
         {rating}\n\
         That version is the last that has played.\n\
         Skill rank is the range of possible ranks by rating.\n\
         \"too close\" means that a rating is not yet clearly different from the next row's.{}",
        aligned(&titles, rows),
        too_few_games(table.rows.iter().any(|row| row.low.is_none()))
    )
}

fn describe_night(rows: &[NightRow], format: Format, gives_points: bool) -> String {
    let cells = rows.iter().map(|row| {
        vec![
            row.rank.map(|rank| rank.to_string()).unwrap_or_default(),
            row.player.clone(),
            row.version.to_string(),
            row.rank.filter(|_| gives_points).map(|_| row.points.to_string()).unwrap_or_default(),
            row.score.map(|score| format!("{score:.2}")).unwrap_or_default(),
            interval(row.low, row.high, 2),
            grouped(row.hands),
            grouped(row.faults),
        ]
    });
    let score = if format == Format::Cash { "bb/100" } else { "Mean prize" };
    format!(
        "{}\n\nWhere intervals overlap, the order may be due to luck.{}",
        aligned(&["Rank", "Bot", "Version", "Points", score, "95% interval", "Hands", "Faults"], cells),
        too_few_games(rows.iter().any(|row| row.low.is_none()))
    )
}

/// Formats a table, without its empty columns.
fn aligned(titles: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: Vec<_> = rows.collect();
    let shown: Vec<usize> =
        (0..titles.len()).filter(|&index| rows.iter().any(|row| !row[index].is_empty())).collect();
    let column = |&index: &usize| match titles[index] {
        title @ ("Bot" | "Author" | "To next") => (title, Align::Left),
        title => (title, Align::Right),
    };
    let columns: Vec<_> = shown.iter().map(column).collect();
    output::table(&columns, rows.iter().map(|row| shown.iter().map(|&index| row[index].clone()).collect()))
}

fn interval(low: Option<f64>, high: Option<f64>, decimals: usize) -> String {
    let width = decimals + 4;
    low.zip(high)
        .map(|(low, high)| format!("{low:.decimals$} to {high:>width$.decimals$}"))
        .unwrap_or_default()
}

fn too_few_games(applies: bool) -> &'static str {
    if applies { "\nAn interval needs 10 games a night. With fewer, a rank may be luck." } else { "" }
}
