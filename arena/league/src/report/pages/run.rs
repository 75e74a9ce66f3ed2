use holdem_runner::records::comparison::Verdict;
use holdem_runner::text::{counted, grouped, printable};

use super::{MAX_ROWS, Page, explained, kind_of, name_of_run, par, run_sections, score_title};
use crate::report::RunAnalysis;
use crate::report::analysis::Comparison;
use crate::report::number_format::{figure, interval, percent, places_for, ranks, short};
use crate::report::parts::{
    Cell, Column, FactList, HeadlineFigures, HtmlTable, IntervalScale, Line, LineChart, Link, Section,
};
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
    Page::new(ctx, Some(analysis), name_of_run(analysis), subtitle)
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
        Column::number("Could be").wide(),
        Column::number("Hands").wide(),
        Column::number("VPIP").wide(),
        Column::number("PFR").wide(),
        Column::number("Faults").wide(),
    ];
    let rows = shown.iter().zip(&analysis.ranked).map(|(row, &entrant)| {
        let [score, span] = estimates.cells(row.score, row.interval);
        let share = |share: Option<f64>| Cell::from(share.map(|_| percent(share)));
        [
            row.rank.to_string().into(),
            ctx.entrant(analysis, entrant).into(),
            score,
            span,
            row.interval.map(|_| ranks(row.possible_ranks.0, row.possible_ranks.1)).into(),
            grouped(row.hands).into(),
            share(row.rates.vpip),
            share(row.rates.pfr),
            (row.faults > 0).then(|| grouped(row.faults)).into(),
        ]
    });
    let section = Section::new("Standings").with(HtmlTable::new(columns, rows));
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

fn verdict(Comparison { summary, curve }: &Comparison) -> Section {
    let (a, b, unit) = (printable(&summary.a), printable(&summary.b), printable(&summary.unit));
    let (margin, confidence) = (short(summary.margin), short(100.0 * summary.confidence));
    let (verdict, remark) = match summary.verdict {
        Verdict::ABetter => (format!("{a} is better"), String::new()),
        Verdict::BBetter => (format!("{b} is better"), String::new()),
        Verdict::Equivalent => ("Equivalent".to_owned(), format!("within {margin} {unit}")),
        _ => ("Undecided".to_owned(), "more hands are needed".to_owned()),
    };
    let places = places_for(summary.estimate.unwrap_or_default().abs());
    let ends = summary.low.zip(summary.high).map(|ends| format!("{unit}, {}", interval(ends, places)));
    let tiles = HeadlineFigures(vec![
        ("Verdict", verdict, remark),
        (
            "Lead of the first bot",
            summary.estimate.map_or_else(|| "–".to_owned(), figure),
            ends.unwrap_or_default(),
        ),
        ("Hands", grouped(summary.hands), String::new()),
    ]);
    let section = Section::new("Comparison").with(tiles);
    let points: Vec<(f64, [f64; 3])> = curve.points().collect();
    let [_, .., (all_hands, _)] = points[..] else { return section };
    // The first intervals are so wide that they would flatten the rest.
    let later = points.iter().filter(|&&(hands, _)| hands >= all_hands / 6.0);
    let heights: Vec<f64> = later.flat_map(|&(_, figures)| figures).collect();
    let line = Line {
        name: Link { text: format!("The lead of {a} over {b}, with its interval"), href: None },
        points: points.iter().map(|&(hands, [estimate, ..])| (hands, estimate)).collect(),
        band: points.iter().map(|&(_, [_, low, high])| (low, high)).collect(),
        ..Line::default()
    };
    section
        .with(LineChart::showing(&heights, "Hands", unit, vec![line]))
        .note(format!("The band is the {confidence}% interval."))
        .note("It allows for a look after every game, so play can stop as soon as there is a verdict.")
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
