//! A comparison in words and tables.

use holdem_runner::compare::{CurrentEstimate, GAMES_FOR_A_VERDICT, Matchup, PairingMode, pairs_of};
use holdem_runner::records::comparison::{Breakdown, PairComparison, Verdict};
use holdem_runner::text::{counted, cut, grouped, printable, roughly};

use crate::cli::game_flags::game_in_words;
use crate::cli::output::Align::{Left, Right};
use crate::cli::output::{self, command_line};

/// Below this, the interval is many times the standard error.
const FEW_GAMES: u64 = 100;

pub(super) fn headline(matchup: &Matchup, seed: &str) -> String {
    let (event, names) =
        (&matchup.event, matchup.event.entrants().iter().map(|entrant| &*entrant.name).collect::<Vec<_>>());
    let (a, b, field, game) = (names[0], names[1], names[2..].join(", "), game_in_words(event));
    match matchup.design {
        PairingMode::HeadsUp => format!("{a} against {b}: duplicate {game}, seed {seed}"),
        _ => format!("{a} and {b} in turn against {}: {game}, seed {seed}", cut(&field, 80)),
    }
}

pub fn progress(matchup: &Matchup, known: &CurrentEstimate) -> String {
    let hands = counted(known.hands, "hand");
    match known.estimate.zip(known.interval) {
        Some((estimate, (low, high))) => {
            format!("{estimate:+.1} {} ({low:+.1} to {high:+.1}), {hands}", matchup.design.unit())
        }
        None => hands,
    }
}

pub fn pair(report: &PairComparison, design: PairingMode, has_log: bool) -> String {
    let mut sections = vec![verdict(report), figures(report, design)];
    if let Some(breakdown) = &report.breakdown {
        sections.push(parts(breakdown));
        sections.extend(
            Some(costliest(report, breakdown)).filter(|_| has_log && !breakdown.costliest.is_empty()),
        );
    }
    if has_log && !report.folder.is_empty() {
        let loser = if report.estimate > Some(0.0) { &report.b } else { &report.a };
        sections.push(format!(
            "To look for leaks: {}",
            command_line(["standings", &report.folder, "--bot", loser])
        ));
    }
    sections.extend(browser_hint(&report.folder));
    sections.push(seed_and_folder(&report.seed, &report.folder));
    format!("\n{}", sections.join("\n\n"))
}

pub fn verdict(report: &PairComparison) -> String {
    let PairComparison { a, b, margin, unit, .. } = report;
    let mut lines = vec![match report.verdict {
        Verdict::ABetter => format!("{a} is better than {b}."),
        Verdict::BBetter => format!("{b} is better than {a}."),
        Verdict::Equivalent => {
            format!("{a} and {b} are equivalent: any difference is under {margin:.2} {unit}.")
        }
        _ => {
            let reason = if report.games < GAMES_FOR_A_VERDICT {
                format!("A verdict takes {GAMES_FOR_A_VERDICT} games. ")
            } else {
                String::new()
            };
            let forecast = report.more_hands.map_or_else(
                || "More hands are unlikely to decide it.".to_owned(),
                |hands| {
                    format!(
                        "If the estimate is right, it would take about {} more hands.",
                        grouped(roughly(hands))
                    )
                },
            );
            format!(
                "Undecided between {a} and {b}. {reason}{}",
                if report.games > 1 { &forecast } else { "" }
            )
        }
    }];
    lines.extend(fault_warnings(report));
    lines.extend(stopped(report));
    lines.join("\n")
}

pub(in crate::cli) fn seed_and_folder(seed: &str, folder: &str) -> String {
    match folder {
        "" => format!("Seed    {seed}"),
        _ => format!("Seed    {seed}\nFolder  {}", printable(folder)),
    }
}

fn browser_hint(folder: &str) -> Option<String> {
    (cfg!(feature = "league") && !folder.is_empty())
        .then(|| format!("To see it all in a browser: {}", command_line(["serve", folder])))
}

fn stopped(report: &PairComparison) -> Option<String> {
    (!report.complete)
        .then(|| format!("The comparison was stopped during {} against {}.", report.a, report.b))
}

fn fault_warnings(report: &PairComparison) -> impl Iterator<Item = String> {
    report.fault_warnings().map(|warning| match &*report.folder {
        "" => warning,
        folder => format!("{warning} See {}/faults.csv.", printable(folder)),
    })
}

fn figures(report: &PairComparison, design: PairingMode) -> String {
    let PairComparison { a, b, unit, .. } = report;
    let (Some(estimate), Some(raw)) = (report.estimate, report.raw_estimate) else {
        return "No game was finished.".to_owned();
    };
    let confidence = (1e4 * report.confidence).round() / 100.0;
    let interval = report
        .low
        .zip(report.high)
        .map_or(String::new(), |(low, high)| format!(", {confidence}% interval {low:+.2} to {high:+.2}"));
    let subject =
        if design == PairingMode::HeadsUp { format!("{a} against {b}") } else { format!("{a} minus {b}") };
    let games = counted(report.games, if design == PairingMode::Tournament { "pair" } else { "game" });
    let mut lines = vec![
        format!("{subject}: {estimate:+.2} {unit}{interval}"),
        format!("Played {games} and {}.", counted(report.hands, "hand")),
    ];
    if report.verdict != Verdict::Undecided && report.games < FEW_GAMES {
        lines.push(
            "So early, the interval allows for much that has not happened yet. --no-stop plays on."
                .to_owned(),
        );
    }
    if let (Some(stderr), Some(raw_stderr), Some(plain_stderr)) =
        (report.stderr, report.raw_stderr, report.plain_stderr)
    {
        let gain = |other: f64| match (other > 0.0, stderr > 0.0) {
            (true, true) => format!("would take {:.1} times the hands", (other / stderr).powi(2)),
            _ => String::new(),
        };
        let row = |what: &str, figure: Option<f64>, error: f64, gain: String| {
            vec![
                what.to_owned(),
                figure.map(|figure| format!("{figure:+.2}")).unwrap_or_default(),
                format!("{error:.2}"),
                gain,
            ]
        };
        let method = if report.aivat { "Luck taken out by AIVAT" } else { "Luck taken out" };
        let mut rows = vec![row(method, Some(estimate), stderr, String::new())];
        rows.retain(|_| design != PairingMode::Tournament);
        rows.push(row(
            "As played, in pairs",
            Some(raw),
            raw_stderr,
            if rows.is_empty() { String::new() } else { gain(raw_stderr) },
        ));
        rows.push(row("Without pairing", None, plain_stderr, gain(plain_stderr)));
        lines.push(format!(
            "\n{}",
            output::table(&[("", Left), (unit, Right), ("Standard error", Right), ("", Left)], rows)
        ));
    }
    lines.join("\n")
}

fn parts(breakdown: &Breakdown) -> String {
    let groups = [
        ("Position", &breakdown.position),
        ("Ended on", &breakdown.street),
        ("Ended with", &breakdown.showdown),
    ];
    let rows = groups.into_iter().flat_map(|(group, parts)| {
        parts.iter().enumerate().map(move |(index, part)| {
            let group = if index == 0 { group } else { "" };
            vec![group.to_owned(), part.name.clone(), grouped(part.hands), format!("{:+.2}", part.adds)]
        })
    });
    let table = output::table(&[("", Left), ("", Left), ("Hands", Right), ("Adds bb/100", Right)], rows);
    format!(
        "This table shows where the difference comes from. It is descriptive only: any row may be due to luck.\n{table}"
    )
}

fn costliest(report: &PairComparison, breakdown: &Breakdown) -> String {
    let rows = breakdown.costliest.iter().map(|cost| {
        let replay = command_line(["replay", &report.folder, &cost.a_hand]);
        let [a_won, b_won] = [cost.a_won, cost.b_won].map(|won| format!("{won:+.1}"));
        vec![cost.a_hand.clone(), a_won, cost.b_hand.clone(), b_won, replay]
    });
    let [a_hand, b_hand] = [&report.a, &report.b].map(|bot| format!("{bot}'s hand"));
    let replay = format!("To see {a_hand}");
    let table = output::table(
        &[(&a_hand, Left), ("Won", Right), (&b_hand, Left), ("Won", Right), (&replay, Left)],
        rows,
    );
    let outputs = breakdown.costliest.iter().filter(|cost| !cost.a_output.is_empty()).map(|cost| {
        format!("\n\nThe last output of {} in {}:\n  {}", report.a, cost.a_hand, cost.a_output.join("\n  "))
    });
    format!(
        "These hands cost {} the most, compared with what {} won with the same cards (in big blinds):\n{table}{}",
        report.a,
        report.b,
        outputs.collect::<String>()
    )
}

pub(super) fn cross_table(bots: &[String], reports: &[PairComparison]) -> String {
    let mut cells = vec![vec![String::new(); bots.len()]; bots.len()];
    for ([a, b], report) in pairs_of(bots.len()).zip(reports) {
        let marks = match report.verdict {
            Verdict::ABetter => ['>', '<'],
            Verdict::BBetter => ['<', '>'],
            Verdict::Equivalent => ['='; 2],
            _ => ['?'; 2],
        };
        let spread = report
            .low
            .zip(report.high)
            .map_or(String::new(), |(low, high)| format!(" ±{:.1}", (high - low) / 2.0));
        let cell = |sign: f64, mark| {
            report
                .estimate
                .map(|lead| format!("{:+.1}{spread} {mark}", sign * lead + 0.0))
                .unwrap_or_default()
        };
        (cells[a][b], cells[b][a]) = (cell(1.0, marks[0]), cell(-1.0, marks[1]));
    }
    // Bots that differ only in their parameters are alike at the start.
    let shortened = |bot: &String| {
        let is_ambiguous = bots.iter().any(|other| other != bot && cut(other, 30) == cut(bot, 30));
        printable(&cut(bot, if is_ambiguous { usize::MAX } else { 30 })).into_owned()
    };
    let names: Vec<String> = bots.iter().map(shortened).collect();
    let titles: Vec<_> = [("", Left)].into_iter().chain(names.iter().map(|name| (&**name, Right))).collect();
    let table =
        output::table(&titles, names.iter().zip(cells).map(|(name, row)| [vec![name.clone()], row].concat()));
    let PairComparison { unit, margin, confidence, seed, folder, .. } = &reports[0];
    let mut lines = vec![
        format!("\n{table}\n"),
        format!(
            "Each cell is the row's lead over the column, in {unit}: > better, < worse, = within {margin:.2}, ? undecided."
        ),
        format!(
            "Each interval has {:.2}% confidence, so that all {} together have 95% confidence.",
            100.0 * confidence,
            pairs_of(bots.len()).count()
        ),
    ];
    lines.extend(reports.iter().flat_map(fault_warnings).chain(reports.iter().flat_map(stopped)));
    let parent =
        std::path::Path::new(folder).parent().map(|parent| parent.to_string_lossy()).unwrap_or_default();
    lines.extend(browser_hint(&parent).map(|hint| format!("\n{hint}")));
    lines.push(format!("\n{}", seed_and_folder(seed, &parent)));
    lines.join("\n")
}
