use holdem_league::league::{CollusionReport, League, Pair, Pattern};
use holdem_runner::error::Result;
use holdem_runner::text::grouped;
use serde::Serialize;

use super::{LeagueFolder, show, warn};
use crate::cli::output::{self, Align};

const CAVEAT: &str =
    "Honest pairs stand out too, and some pair is always first. This is not proof, and penalises nobody.";
const LEGEND: &str = "Times is how often the first bot did this against the second.\n\
    Expected is based on what it does against other bots in the same situations.\n\
    Stands out is the gap between the two, roughly in standard deviations.";

/// List the ten pairs with the strongest signs of chip dumping or soft play, with example hands
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: LeagueFolder,
    /// Read only this night [default: all the nights that count, together]
    #[arg(long, value_name = "N")]
    night: Option<u32>,
}

#[derive(Serialize)]
struct CollusionOutput<'a> {
    #[serde(flatten)]
    findings: &'a CollusionReport,
    caveat: &'a str,
}

pub(super) fn execute(arguments: &Arguments, json: bool) -> Result<()> {
    let league = arguments.folder.open()?;
    let findings = output::while_busy("Reading the hands", || league.collusion(arguments.night))?;
    warn(findings.skipped.iter().map(|night| &night.reason));
    show(json, &CollusionOutput { findings: &findings, caveat: CAVEAT }, || describe(&findings, &league))
}

fn describe(findings: &CollusionReport, league: &League) -> String {
    let numbers: Vec<String> = findings.nights.iter().map(u32::to_string).collect();
    let title = format!("{} {}", if numbers.len() == 1 { "Night" } else { "Nights" }, numbers.join(", "));
    let Some(example) = findings.pairs.iter().flat_map(|pair| &pair.examples).next() else {
        return format!("{title}\n\nNo pair stands out.");
    };
    let columns = [
        ("From", Align::Left),
        ("To", Align::Left),
        ("Pattern", Align::Left),
        ("Stands out", Align::Right),
        ("Times", Align::Right),
        ("Expected", Align::Right),
        ("Chances", Align::Right),
        ("Hands to look at (night:hand)", Align::Left),
    ];
    let run = output::path_argument(&league.night_folder(example.night));
    format!(
        "{title}\n\n{}\n\n{CAVEAT}\n{LEGEND}\n\nLook at a hand: {}",
        output::table(&columns, findings.pairs.iter().map(cells)),
        output::command_line(["replay", &run, &example.hand]),
    )
}

fn cells(pair: &Pair) -> Vec<String> {
    let pattern = match pair.pattern {
        Pattern::BetAndFold => "puts chips in, then folds",
        Pattern::WeakCall => "calls with a weak hand",
        Pattern::WeakBet => "bets with a weak hand",
        Pattern::FoldGoodHand => "folds a good hand",
        Pattern::SoftPlay => "does not bet a good hand",
    };
    let examples: Vec<String> =
        pair.examples.iter().map(|example| format!("{}:{}", example.night, example.hand)).collect();
    vec![
        pair.from.clone(),
        pair.to.clone(),
        pattern.to_owned(),
        format!("{:.1}", pair.stands_out),
        grouped(pair.times),
        format!("{:.1}", pair.expected_times),
        grouped(pair.chances),
        examples.join(" "),
    ]
}
