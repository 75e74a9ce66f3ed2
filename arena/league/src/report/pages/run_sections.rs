//! How a run's play went. A run's first page and a night's share these sections.

use holdem_runner::text::{counted, grouped};
use holdem_sdk::Format;

use super::{game, hand_list};
use crate::report::analysis::{LEADERS, LoggedHand};
use crate::report::names::name_of;
use crate::report::number_format::{chips, chips_won};
use crate::report::parts::{
    Buttons, Cards, Cell, Column, HeatMap, HtmlTable, Line, LineChart, Link, Section, Statement,
};
use crate::report::site::PageContext;
use crate::report::{PageAddress, PageKind, RunAnalysis, SiteScope};

/// More lines would be unreadable.
pub(super) const MAX_LINES: usize = 30;
const FINAL_TABLE: usize = 9;

pub(super) fn sections(ctx: PageContext<'_>, analysis: &RunAnalysis) -> Vec<Section> {
    let leaders = &analysis.ranked[..analysis.ranked.len().min(MAX_LINES)];
    let has_hands = analysis.run.manifest().hands_logged && analysis.run.games() > 0;
    let finder = (has_hands && ctx.is_live()).then(|| hand_list::finder(ctx));
    let mut sections = Vec::from_iter(finder.into_iter().chain(timeline(ctx, analysis, leaders)));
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
    sections.extend(contents(ctx, analysis));
    sections
}

/// In a static report: the pages that were asked for, and what has no page.
fn contents(ctx: PageContext<'_>, analysis: &RunAnalysis) -> Option<Section> {
    let SiteScope::Only { pages, added } = ctx.site.scope else { return None };
    let is_here = |address: &&PageAddress| address.part == ctx.address.part;
    let links = added.iter().filter(is_here).filter_map(|&address| {
        let text = match address.subject {
            PageKind::Hand(id) => format!("Hand {id}"),
            PageKind::Game(number) => format!("Game {number}"),
            PageKind::Watch(number) => format!("Game {number} on the big screen"),
            PageKind::Bot(entrant) => name_of(&analysis.run, entrant).to_owned(),
            _ => return None,
        };
        Some(ctx.link(text, address))
    });
    let count = |is_counted: fn(PageKind) -> bool| {
        grouped(pages.iter().filter(is_here).filter(|address| is_counted(address.subject)).count() as u64)
    };
    let all_hands = analysis.hands.map_or_else(|| "its hands".to_owned(), |hands| counted(hands, "hand"));
    let section = Section::new("What this report has").with(Statement(format!(
        "It has pages for {} of {all_hands}, {} of {}, and {} of {}.",
        count(|kind| matches!(kind, PageKind::Hand(_))),
        count(|kind| matches!(kind, PageKind::Game(_))),
        counted(analysis.run.games(), "game"),
        count(|kind| matches!(kind, PageKind::Bot(_))),
        counted(analysis.ranked.len() as u64, "bot"),
    )));
    let note = "`arena serve` shows all the rest, and `arena report` adds more with `--hand`, `--game` and `--player`.";
    Some(section.with(Buttons(links.collect())).note(note))
}

pub(super) fn timeline(ctx: PageContext<'_>, analysis: &RunAnalysis, entrants: &[usize]) -> Option<Section> {
    let line = |&entrant: &usize| {
        let points = analysis.timelines[analysis.slot_of(entrant)?].clone();
        Some(Line {
            name: ctx.entrant(&analysis.run, entrant),
            style: ctx.line_style(analysis, entrant),
            points,
            ..Line::default()
        })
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

pub(super) fn biggest_winner(hand: &LoggedHand) -> usize {
    (0..hand.entrants.len())
        .max_by_key(|&player| (hand.net(player), !hand.has_folded(player)))
        .unwrap_or_default()
}

fn head_to_head(ctx: PageContext<'_>, analysis: &RunAnalysis) -> Section {
    let names: Vec<Link> =
        analysis.ranked.iter().take(LEADERS).map(|&entrant| ctx.entrant(&analysis.run, entrant)).collect();
    Section::new("Head to head")
        .with(HeatMap::new(&names, "bb/100", |row, column| Some(analysis.counts.duel(row, column).into())))
        .note("A square shows the big blinds that the row wins from the column, per 100 shared hands.")
        .note("A square is shaded and marked ▲ or ▼ only if its 95% interval does not include zero.")
        .note("About 1 in 20 evenly matched pairs gets a mark by luck.")
        .note_if(analysis.ranked.len() > LEADERS, format!("Only the best {LEADERS} are shown."))
}

fn largest_pots(ctx: PageContext<'_>, analysis: &RunAnalysis) -> Section {
    let rows = analysis.counts.pots.hands().map(|hand| {
        let best = biggest_winner(hand);
        let won = if hand.net(best) > 0 { chips_won(hand.net(best).into()) } else { "split".to_owned() };
        let winner = Cell::from(ctx.entrant(&analysis.run, hand.entrants[best])).over(won);
        [hand_link(ctx, hand), winner, Cards::of(&hand.holes[best]).into(), chips(hand.pot.0).into()]
    });
    let columns =
        [Column::text("Hand"), Column::text("Won most"), Column::text("With"), Column::number("Pot")];
    Section::new("Largest pots").with(HtmlTable::new(columns, rows))
}
