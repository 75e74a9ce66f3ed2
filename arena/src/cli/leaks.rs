//! One bot's figures and leaks in words, for `arena standings --bot`.

use std::path::Path;

use holdem_engine::rules::POSITIONS;
use holdem_runner::leaks::{Frequency, LeakReport, Part};
use holdem_runner::text::{capitalised, counted, excerpt, grouped, printable};
use holdem_sdk::{Format, Street};

use super::output::{self, Align};

/// More would not fit a terminal of 100 columns.
const POSITIONS_PER_TABLE: usize = 5;

pub(super) fn describe(report: &LeakReport, folder: &Path, format: Format) -> String {
    let name = printable(&excerpt(&report.player)).into_owned();
    let mut blocks = vec![format!(
        "{name} played {} in {}.",
        counted(report.hands, "hand"),
        counted(report.games, "game")
    )];
    if report.hands == 0 {
        return blocks.remove(0);
    }
    let streets = Vec::from_iter(Street::ALL[1..].iter().map(|street| street.as_str()));
    let figures = || report.figures.iter().filter(|figure| figure.overall.chances > 0);
    let by_street = figures().map(|figure| (figure.label, Some(figure.overall), &figure.by_street[..]));
    blocks.push(table("Figure", true, &streets, by_street));

    let is_used = |name: &&str| figures().any(|figure| Part::find(&figure.by_position, name).is_some());
    for positions in Vec::from_iter(POSITIONS.into_iter().filter(is_used)).chunks(POSITIONS_PER_TABLE) {
        let by_position = figures().map(|figure| (figure.label, None, &figure.by_position[..]));
        blocks.push(table("By position", false, positions, by_position));
    }
    if !report.bet_sizes.is_empty() {
        let sizes = report.bet_sizes.iter().map(|size| (size.label, None, &size.by_street[..]));
        blocks.push(table("Top pair or better, by bet size", false, &streets, sizes));
    }
    blocks.push(LeakReport::FIGURES_NOTE.replace(". ", ".\n"));
    blocks.push(leaks(report, folder, format));
    blocks.join("\n\n")
}

/// Each row is a label, the figure over all its parts, and the parts. `columns` names those to show.
fn table<'a>(
    title: &str,
    has_overall: bool,
    columns: &[&str],
    rows: impl Iterator<Item = (&'a str, Option<Frequency>, &'a [Part])>,
) -> String {
    let names =
        Vec::from_iter(has_overall.then_some("all").iter().chain(columns).map(|name| capitalised(name)));
    let titles = [(title, Align::Left)].into_iter().chain(names.iter().map(|name| (&**name, Align::Right)));
    let row = |(label, overall, parts): (&str, Option<Frequency>, &[Part])| {
        let parts = columns.iter().map(|name| Part::find(parts, name).map(cell).unwrap_or_default());
        [label.to_owned()].into_iter().chain(overall.map(cell)).chain(parts).collect()
    };
    output::table(&Vec::from_iter(titles), rows.map(row))
}

fn cell(frequency: Frequency) -> String {
    let ends = frequency.interval().map(|(low, high)| format!(" ({:.0}-{:.0})", 100.0 * low, 100.0 * high));
    let share = 100.0 * frequency.share.unwrap_or_default();
    format!("{share:.0}%{}\nof {}", ends.unwrap_or_default(), grouped(frequency.chances))
}

fn leaks(report: &LeakReport, folder: &Path, format: Format) -> String {
    let notes = report.leak_notes(format).join("\n");
    let Some(example) = report.leaks.first().and_then(|leak| leak.hands.first()) else { return notes };
    let mut text = "Leaks, worst first:\n".to_owned();
    for (number, leak) in (1..).zip(&report.leaks) {
        let hands = Vec::from_iter(leak.hands.iter().map(ToString::to_string)).join(", ");
        text += &format!("\n{number}. {}\n   {}\n", leak.summary, leak.evidence);
        text += &format!(
            "   Worth {:.1} bb/100 ({:.1} to {:.1}). See {hands}.\n",
            leak.worth, leak.low, leak.high
        );
    }
    let replay = output::command_line(["replay", &output::path_argument(folder), &example.to_string()]);
    format!("{text}\n{notes}\nTo see a hand: {replay}")
}
