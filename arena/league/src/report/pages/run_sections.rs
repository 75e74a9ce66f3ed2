//! How a run's play went. A run's first page and a night's share these sections.

use holdem_runner::text::counted;
use holdem_sdk::Format;

use super::game;
use crate::report::analysis::{LEADERS, LoggedHand};
use crate::report::number_format::{chips, chips_won};
use crate::report::parts::{
    Buttons, Cards, Cell, Column, HeatMap, HtmlTable, Line, LineChart, Link, Section,
};
use crate::report::site::PageContext;
use crate::report::{PageKind, RunAnalysis};

/// More lines would be unreadable.
pub(super) const MAX_LINES: usize = 30;
const FINAL_TABLE: usize = 9;

pub(super) fn sections(ctx: PageContext<'_>, analysis: &RunAnalysis) -> Vec<Section> {
    let leaders = &analysis.ranked[..analysis.ranked.len().min(MAX_LINES)];
    let mut sections = Vec::from_iter(timeline(ctx, analysis, leaders));
    if !analysis.run.manifest().hands_logged {
        let note =
            "This run was played with `--no-log`, so it has no hands. Run its seed again without that flag.";
        sections.push(Section::new("Hands").note(note));
    } else if analysis.run.games() > 0 {
        sections.push(head_to_head(ctx, analysis));
        if let Some(progress) = &analysis.first_game {
            let all = Buttons(vec![ctx.nearby("All of game 1", PageKind::Game(1))]);
            sections.push(game::chart(ctx, analysis, progress));
            sections.push(game::finishers(ctx, analysis, progress, FINAL_TABLE).with(all).half());
        }
        sections.push(Section { is_half: analysis.first_game.is_some(), ..largest_pots(ctx, analysis) });
    }
    sections
}

pub(super) fn timeline(ctx: PageContext<'_>, analysis: &RunAnalysis, entrants: &[usize]) -> Option<Section> {
    let line = |&entrant: &usize| {
        let points = analysis.timelines[analysis.slot_of(entrant)?].clone();
        Some(Line { name: ctx.entrant(analysis, entrant), points, ..Line::default() })
    };
    let unit =
        if analysis.standings.format() == Format::Cash { "Big blinds won" } else { "Prize points won" };
    let games = || entrants.iter().map(|&entrant| analysis.standing_of(entrant).games);
    let is_uneven = games().max() > games().min().map(|fewest| fewest + 1);
    (analysis.run.games() > 1).then(|| {
        Section::new("Winnings over time")
            .with(LineChart::new("Games", unit, entrants.iter().filter_map(line).collect()))
            .note("These running totals are not adjusted for luck.")
            .note_if(is_uneven, "Some bots played fewer games than others, so their totals grow more slowly.")
            .note_if(entrants.len() == MAX_LINES, format!("Only the best {MAX_LINES} are shown."))
    })
}

/// The end of a list of counts, as in `, 500 hands`. It is empty if the run has no journal.
pub(super) fn and_hands(analysis: &RunAnalysis) -> String {
    analysis.hands.map(|hands| format!(", {}", counted(hands, "hand"))).unwrap_or_default()
}

pub(super) fn hand_link(ctx: PageContext<'_>, hand: &LoggedHand) -> Cell {
    ctx.nearby(hand.id.to_string(), PageKind::Hand(hand.id)).into()
}

fn head_to_head(ctx: PageContext<'_>, analysis: &RunAnalysis) -> Section {
    let names: Vec<Link> =
        analysis.ranked.iter().take(LEADERS).map(|&entrant| ctx.entrant(analysis, entrant)).collect();
    Section::new("Head to head")
        .with(HeatMap::new(&names, |row, column| analysis.counts.duel(row, column)))
        .note("A square shows the big blinds that the row wins from the column, per 100 shared hands.")
        .note("A square is shaded and marked ▲ or ▼ only if its 95% interval does not include zero.")
        .note("About 1 in 20 evenly matched pairs gets a mark by luck.")
        .note_if(analysis.ranked.len() > LEADERS, format!("Only the best {LEADERS} are shown."))
}

fn largest_pots(ctx: PageContext<'_>, analysis: &RunAnalysis) -> Section {
    let rows = analysis.counts.pots.hands().map(|hand| {
        let best = (0..hand.entrants.len())
            .max_by_key(|&player| (hand.net(player), !hand.has_folded(player)))
            .unwrap_or_default();
        let won = if hand.net(best) > 0 { chips_won(hand.net(best).into()) } else { "split".to_owned() };
        let winner = Cell::from(ctx.entrant(analysis, hand.entrants[best])).over(won);
        [hand_link(ctx, hand), winner, Cards::of(&hand.holes[best]).into(), chips(hand.pot.0).into()]
    });
    let columns =
        [Column::text("Hand"), Column::text("Won most"), Column::text("With"), Column::number("Pot")];
    Section::new("Largest pots").with(HtmlTable::new(columns, rows))
}
