use holdem_runner::text::{counted, grouped, printable};

use super::comparison::verdict;
use super::{MAX_ROWS, Page, explained, kind_of, lead, name_of_run, par, run_sections, score_title};
use crate::report::RunAnalysis;
use crate::report::number_format::{percent, ranks};
use crate::report::parts::{Cell, Column, FactList, HtmlTable, IntervalScale, Section};
use crate::report::site::PageContext;

pub(in crate::report) fn run(ctx: PageContext<'_>, analysis: &RunAnalysis) -> Page {
    let (run, event) = (&analysis.run, analysis.run.event());
    let (entrants, games) = (counted(event.entrants().len() as u64, "entrant"), counted(run.games(), "game"));
    let unfinished = match run.manifest().complete {
        true => String::new(),
        false => {
            format!(" It is unfinished, with {} planned.", counted(run.manifest().games_planned, "game"))
        }
    };
    let subtitle = format!(
        "{}. {entrants}, {games}{}.{unfinished}",
        kind_of(event, analysis.ranked.len()),
        run_sections::and_hands(analysis)
    );
    Page::new(ctx, name_of_run(analysis), subtitle)
        .with(analysis.comparison.as_ref().map(verdict))
        .with([standings(ctx, analysis)])
        .with(run_sections::sections(ctx, analysis))
        .with([origin(analysis)])
}

fn standings(ctx: PageContext<'_>, analysis: &RunAnalysis) -> Section {
    let (format, all) = (analysis.standings.format(), analysis.standings.rows());
    let shown = &all[..all.len().min(MAX_ROWS)];
    let par = par(format, all.iter().map(|row| row.score));
    let estimates = IntervalScale::new(par, shown.iter().map(|row| (row.score, row.interval)));
    let columns = [
        Column::number("Rank"),
        Column::text("Bot"),
        Column::number(score_title(format)),
        Column::spans(),
        Column::number("Could be"),
        Column::number("Hands").wide(),
        Column::number("VPIP").wide(),
        Column::number("PFR").wide(),
        Column::number("Faults"),
    ];
    let rows = shown.iter().zip(&analysis.ranked).map(|(row, &entrant)| {
        let [score, span] = estimates.cells(row.score, row.interval);
        let share = |share: Option<f64>| Cell::from(share.map(|_| percent(share)));
        [
            row.rank.to_string().into(),
            ctx.entrant(&analysis.run, entrant).into(),
            score,
            span,
            row.interval.map(|_| ranks(row.possible_ranks.0, row.possible_ranks.1)).into(),
            grouped(row.hands).into(),
            share(row.rates.vpip),
            share(row.rates.pfr),
            (row.faults > 0).then(|| grouped(row.faults)).into(),
        ]
    });
    // A comparison has its verdict instead.
    let leader = all.first().filter(|row| row.score.is_some() && analysis.comparison.is_none());
    let lead =
        leader.map(|row| lead(&row.player, all[1].rank == 1, row.interval.map(|_| row.possible_ranks.1 - 1)));
    let section = Section::new("Standings").with_all(lead).with(HtmlTable::new(columns, rows));
    explained(section, format, shown.iter().any(|row| row.interval.is_none()))
        .note_if(
            analysis.comparison.is_some(),
            "These scores are not adjusted for luck, so rely on the verdict above.",
        )
        .note_if(all.len() > MAX_ROWS, format!("standings.csv has all {}.", grouped(all.len() as u64)))
        .note_if(
            analysis.profiled().len() < all.len(),
            "Not every bot has a page; `arena report --player NAME` adds one.",
        )
}

fn origin(analysis: &RunAnalysis) -> Section {
    let manifest = analysis.run.manifest();
    // The seed of an unfinished run would give away the cards that are still to come.
    let seed = manifest.complete.then(|| ("Seed", printable(&manifest.seed).into_owned()));
    let facts = seed.into_iter().chain([("Arena", printable(&manifest.arena_version).into_owned())]);
    Section::new("This run")
        .with(FactList(facts.collect()))
        .note("The same event, bots and seed always produce the same hands.")
}
