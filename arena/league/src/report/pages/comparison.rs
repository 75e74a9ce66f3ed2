//! The verdict of one pair of bots, and the cross-table of several.

use holdem_runner::compare::GAMES_FOR_A_VERDICT;
use holdem_runner::records::comparison::{PairComparison, Verdict, fault_warning};
use holdem_runner::text::{counted, grouped, printable};

use super::{Page, against, site_name};
use crate::report::analysis::{Comparison, SavedPair};
use crate::report::names::isolated;
use crate::report::number_format::{figure, interval, places_for, short};
use crate::report::parts::{
    Cell, Column, Duel, HeadlineFigures, HeatMap, HtmlTable, Line, LineChart, Link, Section, Warning,
};
use crate::report::site::PageContext;
use crate::report::{ComparisonSet, PageKind, SitePart};

pub(in crate::report) fn cross_table(
    ctx: PageContext<'_>,
    ComparisonSet { bots, pairs }: &ComparisonSet,
) -> Page {
    let names =
        Vec::from_iter(bots.iter().map(|name| Link { text: printable(name).into_owned(), href: None }));
    let duel = |row: usize, column: usize| {
        let pair = pairs.iter().find(|pair| pair.bots == [row.min(column), row.max(column)])?;
        let (summary, ends) = (&pair.summary, pair.summary.low.zip(pair.summary.high));
        Some(Duel {
            lead: summary.estimate.map(|lead| if row < column { lead } else { -lead }),
            interval: ends.map(|(low, high)| if row < column { (low, high) } else { (-high, -low) }),
            is_clear: matches!(summary.verdict, Verdict::ABetter | Verdict::BBetter),
            hands: summary.hands,
        })
    };
    let (unit, confidence) = (printable(&pairs[0].summary.unit), short(100.0 * pairs[0].summary.confidence));
    let table = Section::new("Cross-table")
        .with_all(faults_in_all(bots, pairs))
        .with_all(pairs.iter().filter_map(|pair| stopped(&pair.summary)))
        .with(HeatMap::new(&names, &unit, duel))
        .note(format!("A square shows the lead of the row over the column, in {unit}."))
        .note("It is shaded and marked ▲ or ▼ only if the pair has a verdict.")
        .note(format!("Each interval has {confidence}% confidence, so that all together have 95%."));
    let rows = pairs.iter().zip(1..).map(|(pair, number)| {
        let summary = &pair.summary;
        let ((verdict, remark), (lead, ends)) = (in_words(summary), lead_of(summary));
        [
            ctx.link(against(&summary.a, &summary.b), SitePart::Pair(number).page(PageKind::Overview)).into(),
            Cell::from(verdict).over(remark),
            Cell::from(lead).over(ends),
            grouped(summary.hands).into(),
        ]
    });
    let columns = [
        Column::text("Pair"),
        Column::text("Verdict"),
        Column::number(&unit),
        Column::number("Hands").wide(),
    ];
    let hands = pairs.iter().map(|pair| u128::from(pair.summary.hands)).sum::<u128>();
    let subtitle = format!("{}, {}.", counted(pairs.len() as u64, "pair"), counted(hands, "hand"));
    Page::new(ctx, site_name(ctx), subtitle)
        .with([table, Section::new("Pairs").with(HtmlTable::new(columns, rows))])
}

pub(super) fn verdict(Comparison { summary, curve }: &Comparison) -> Section {
    let [a, b] = [&summary.a, &summary.b].map(|name| isolated(&printable(name)).into_owned());
    let (unit, confidence) = (printable(&summary.unit), short(100.0 * summary.confidence));
    let ((verdict, remark), (lead, ends)) = (in_words(summary), lead_of(summary));
    let tiles = HeadlineFigures(vec![
        ("Verdict", verdict, remark),
        (
            "Lead of the first bot",
            lead,
            if ends.is_empty() { unit.to_string() } else { format!("{unit}, {ends}") },
        ),
        ("Hands", grouped(summary.hands), String::new()),
    ]);
    let section = Section::new("Comparison")
        .with_all(warnings(summary))
        .with(tiles)
        .note_if(summary.aivat, "Luck is taken out by AIVAT, which knows the strategy of `blueprint`.");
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
        .note_if(
            summary.verdict != Verdict::Undecided,
            "It allows for a look after every game, so it was fair to stop at the verdict.",
        )
}

/// The verdict, and a remark on it.
fn in_words(summary: &PairComparison) -> (String, String) {
    let better = |name: &str| (format!("{} is better", isolated(&printable(name))), String::new());
    match summary.verdict {
        Verdict::ABetter => better(&summary.a),
        Verdict::BBetter => better(&summary.b),
        Verdict::Equivalent => (
            "Equivalent".to_owned(),
            format!("within {} {}", short(summary.margin), printable(&summary.unit)),
        ),
        _ if summary.games < GAMES_FOR_A_VERDICT => {
            ("Undecided".to_owned(), format!("a verdict takes {GAMES_FOR_A_VERDICT} games"))
        }
        _ => ("Undecided".to_owned(), "more hands are needed".to_owned()),
    }
}

/// The estimate, and its interval.
fn lead_of(summary: &PairComparison) -> (String, String) {
    let places = places_for(summary.estimate.unwrap_or_default().abs());
    let ends = summary.low.zip(summary.high).map(|ends| interval(ends, places));
    (summary.estimate.map_or_else(|| "–".to_owned(), figure), ends.unwrap_or_default())
}

fn warnings(summary: &PairComparison) -> impl Iterator<Item = Warning> {
    summary.fault_warnings().map(|warning| Warning(printable(&warning).into_owned())).chain(stopped(summary))
}

fn stopped(summary: &PairComparison) -> Option<Warning> {
    (!summary.complete)
        .then(|| Warning(format!("{} was stopped before its end.", against(&summary.a, &summary.b))))
}

/// One warning for each bot that had faults in any pair, and one for the field.
fn faults_in_all(bots: &[String], pairs: &[SavedPair]) -> Vec<Warning> {
    let mut faults = vec![0_u64; bots.len() + 1];
    for SavedPair { bots: [a, b], summary: PairComparison { faults: counts, .. }, .. } in pairs {
        for (side, count) in [(*a, counts.a), (*b, counts.b), (bots.len(), counts.field)] {
            faults[side] = faults[side].saturating_add(count);
        }
    }
    let sides =
        bots.iter().map(String::as_str).chain(["the field"]).zip(faults).filter(|&(_, faults)| faults > 0);
    sides.map(|(name, faults)| Warning(fault_warning(&isolated(&printable(name)), faults))).collect()
}
