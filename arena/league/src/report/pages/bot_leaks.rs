//! The sections of a bot's page that show its leaks and a tracker's figures.

use holdem_engine::rules::POSITIONS;
use holdem_runner::leaks::{Figure, Frequency, LeakReport, Part};
use holdem_runner::text::{counted, grouped};
use holdem_sdk::{HandId, Street};

use crate::report::number_format::{decimal, interval, percent};
use crate::report::parts::{Cell, Column, HeadlineFigures, HtmlTable, LeakItem, LeakList, Section};
use crate::report::site::PageContext;
use crate::report::{PageKind, RunAnalysis};

pub(super) fn leaks(ctx: PageContext<'_>, analysis: &RunAnalysis, report: &LeakReport) -> Section {
    let hand = |id: HandId| ctx.nearby(id.to_string(), PageKind::Hand(id));
    let items = report.leaks.iter().map(|leak| LeakItem {
        summary: leak.summary.clone(),
        evidence: leak.evidence.clone(),
        worth: format!("{} bb/100 ({})", decimal(leak.worth, 1), interval((leak.low, leak.high), 1)),
        hands: leak.hands.iter().copied().map(hand).collect(),
    });
    let section = Section::new("Leaks");
    let section = if report.leaks.is_empty() { section } else { section.with(LeakList(items.collect())) };
    let lacks_pages = report.leaks.iter().flat_map(|leak| &leak.hands).any(|&id| hand(id).href.is_none());
    section
        .note(report.leak_notes(analysis.standings.format()).join(" "))
        .note_if(lacks_pages, "`arena replay RUN HAND` shows a hand that has no link.")
        .note_if(
            analysis.leak_games < analysis.run.games(),
            format!(
                "The leaks and the tracker figures are from the run's first {}, with {} of this bot. \
             `arena standings RUN --bot NAME` reads every game.",
                counted(analysis.leak_games, "game"),
                counted(report.hands, "hand")
            ),
        )
}

pub(super) fn figures(report: &LeakReport) -> Vec<Section> {
    if report.hands == 0 {
        return Vec::new();
    }
    let figures = Vec::from_iter(report.figures.iter().filter(|figure| figure.overall.chances > 0));
    let (of_hands, of_streets): (Vec<&Figure>, _) = figures.iter().partition(|it| it.by_street.is_empty());
    let tiles = of_hands.iter().map(|it| (it.label, percent(it.overall.share), precision(it.overall, " ")));
    let streets = of_streets.iter().map(|it| (it.label, Some(it.overall), &it.by_street[..]));
    let sizes = report.bet_sizes.iter().map(|size| (size.label, None, &size.by_street[..]));
    vec![
        Section::new("Tracker figures").with(HeadlineFigures(tiles.collect())).note(LeakReport::FIGURES_NOTE),
        by_street("Figures by street", "Figure", streets.collect()),
        by_street("Strength by bet size", "Size", sizes.collect()).note(
            "This is how often the bot had top pair or better when it chose a size for the first bet of a \
             street, against one opponent.",
        ),
        by_position(&figures),
    ]
}

/// Each row is a label, the figure over all streets, and the figure on each.
fn by_street(title: &str, first_column: &str, rows: Vec<(&str, Option<Frequency>, &[Part])>) -> Section {
    let section = Section::new(title).half();
    if rows.is_empty() {
        return section.note("None.");
    }
    let rows = rows.into_iter().map(|(label, overall, parts)| {
        let [_, flop, turn, river] = Street::ALL.map(|street| cell(Part::find(parts, street.as_str())));
        [label.to_owned().into(), cell(overall), flop, turn, river]
    });
    let [all, flop, turn, river] = ["All", "Flop", "Turn", "River"].map(Column::number);
    section.with(HtmlTable::new([Column::label(first_column), all, flop, turn, river], rows))
}

fn by_position(figures: &[&Figure]) -> Section {
    let columns: [Column; 1 + POSITIONS.len()] = std::array::from_fn(|index| match index {
        0 => Column::label("Figure"),
        _ => Column::number(POSITIONS[index - 1]),
    });
    let rows = figures.iter().map(|figure| {
        std::array::from_fn(|index| match index {
            0 => figure.label.to_owned().into(),
            _ => cell(Part::find(&figure.by_position, POSITIONS[index - 1])),
        })
    });
    Section::new("Figures by position").with(HtmlTable::new(columns, rows))
}

fn cell(frequency: Option<Frequency>) -> Cell {
    frequency.map(|it| Cell::from(percent(it.share)).over(precision(it, "\n"))).into()
}

/// The interval, if there is one, and then the number of chances.
fn precision(frequency: Frequency, separator: &str) -> String {
    let ends =
        frequency.interval().map(|(low, high)| format!("{:.0}–{:.0}%{separator}", 100.0 * low, 100.0 * high));
    format!("{}of {}", ends.unwrap_or_default(), grouped(frequency.chances))
}
