//! `arena compare`.

mod report;
mod text;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use holdem_sdk::Betting;

use super::output::{self, path_argument};
use super::progress::{self, Following};
use super::{RESULTS_FOLDER, Status};
use crate::compare::{Design, GAMES_FOR_A_VERDICT, Judge, Matchup, Request, Verdict};
use crate::error::Result;
use crate::event::{BotSource, MAX_COUNT};
use crate::players::Registry;
use crate::records::{comparison, write_whole};
use crate::run::{Claim, Run, draw_seed};
use crate::text::{counted, slug, squashed};
use report::{PairReport, TableReport};

const RISK: f64 = 0.05;
const MAX_BOTS: usize = 20;

/// Find out which bot is better, in as few hands as an honest answer takes
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Two bots, or more for a table of all pairs: house bots' names, .wasm files or "cmd:COMMAND"
    #[arg(required = true, num_args = 2..=MAX_BOTS, value_name = "BOT")]
    bots: Vec<String>,
    /// Let each take the same seat against these opponents, instead of playing each other
    #[arg(long, value_name = "BOT,...", value_delimiter = ',')]
    field: Vec<String>,
    /// Play under this event's rules, and against its entrants unless there is a --field
    #[arg(long, value_name = "FILE", conflicts_with_all = ["stack", "betting"])]
    event: Option<PathBuf>,
    /// Everyone's stack, in big blinds [default: 100]
    #[arg(long, value_name = "BB", value_parser = stack, allow_negative_numbers = true)]
    stack: Option<f64>,
    /// no-limit, pot-limit or fixed-limit [default: no-limit]
    #[arg(long, value_name = "KIND", value_parser = betting)]
    betting: Option<Betting>,
    /// The most hands to play for each pair
    #[arg(long, value_name = "MAX", default_value = "1000000", value_parser = count, allow_negative_numbers = true)]
    hands: u64,
    /// A difference this small counts as none [default: 5 bb/100, or a tenth of the mean prize]
    #[arg(long, value_name = "BB100", value_parser = margin, allow_negative_numbers = true)]
    margin: Option<f64>,
    /// Deals in a game, through which a bot keeps its memory [default: 100, or the event's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_COUNT as i64))]
    deals: Option<u32>,
    /// Exit with 1 unless the first bot is shown to be this against each of the others
    #[arg(long, value_name = "CLAIM")]
    require: Option<Claimed>,
    /// Play all the hands, even after a verdict
    #[arg(long)]
    no_stop: bool,
    /// Text or a number that decides every card [default: the event's, or a random one]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,
    /// A new or empty folder for the hands [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many games to play at once; it never changes a result [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Leave out hands.csv
    #[arg(long)]
    no_log: bool,
    /// Let the event run its command bots, which have no sandbox
    #[arg(long)]
    allow_commands: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Claimed {
    /// Ahead, or behind by less than the margin
    NotWorse,
    Better,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let bots = sources(&arguments.bots, registry)?;
    let pairs: Vec<[usize; 2]> =
        (0..bots.len()).flat_map(|a| (a + 1..bots.len()).map(move |b| [a, b])).collect();
    let request = Request {
        field: sources(&arguments.field, registry)?,
        event_file: arguments.event.clone(),
        stack_in_big_blinds: arguments.stack,
        betting: arguments.betting,
        deals_per_game: arguments.deals,
        max_hands: arguments.hands,
        margin: arguments.margin,
        // Bonferroni's correction, which holds although the pairs share their cards.
        risk: RISK / pairs.len() as f64,
        stops_early: !arguments.no_stop,
        settles_margin: matches!(arguments.require, Some(Claimed::NotWorse)),
    };
    let matchups = pairs
        .iter()
        .map(|pair| Matchup::new(pair.map(|bot| &bots[bot]), &request))
        .collect::<Result<Vec<_>>>()?;
    arguments.out.as_deref().map(Claim::check_free).transpose()?;
    let seed = match (&arguments.seed, matchups[0].event.seed()) {
        (Some(seed), _) => seed.clone(),
        (None, Some(seed)) => seed.as_str().to_owned(),
        (None, None) => draw_seed()?.as_str().to_owned(),
    };
    output::while_busy("Loading the bots", || {
        bots.iter().try_for_each(|bot| matchups[0].check_starts(bot, registry))
    })?;
    if matchups[0].design != Design::Tournament && u64::from(matchups[0].event.games()) < GAMES_FOR_A_VERDICT
    {
        output::note(format_args!(
            "warning: --hands allows {}, and a verdict takes {GAMES_FOR_A_VERDICT}",
            counted(matchups[0].event.games(), "game")
        ));
    }

    let (mut reports, mut parent) = (Vec::new(), None);
    for (matchup, [a, b]) in matchups.iter().zip(&pairs) {
        let claim = || match (&arguments.out, pairs.len()) {
            (Some(path), 1) => Claim::at(path),
            (None, 1) => Claim::numbered(Path::new(RESULTS_FOLDER), "compare"),
            (out, _) => {
                let [a_name, b_name] = [0, 1].map(|bot| slug(&matchup.event.entrants()[bot].name));
                let parent: &PathBuf = match &parent {
                    Some(parent) => parent,
                    None => parent.insert(
                        out.clone()
                            .map_or_else(|| Claim::next_free(Path::new(RESULTS_FOLDER), "compare"), Ok)?,
                    ),
                };
                Claim::at(&parent.join(format!("{}-{a_name}-vs-{}-{b_name}", a + 1, b + 1)))
            }
        };
        reports.push(play(matchup, &seed, claim, arguments, registry)?);
        if reports.iter().any(|report| !report.complete) {
            break;
        }
    }

    match (&reports[..], json) {
        ([report], true) if pairs.len() == 1 => output::print_json(report)?,
        ([report], false) if pairs.len() == 1 => output::print(text::pair(report, !arguments.no_log))?,
        (_, true) => {
            output::print_json(&TableReport { bots: &arguments.bots, seed: &seed, pairs: &reports })?
        }
        (_, false) => output::print(text::cross_table(&arguments.bots, &pairs, &reports))?,
    }
    Ok(status(arguments.require, &reports, bots.len() - 1))
}

fn play(
    matchup: &Matchup,
    seed: &str,
    claim: impl FnOnce() -> Result<Claim>,
    arguments: &Arguments,
    registry: &Registry,
) -> Result<PairReport> {
    let run = Run::new(matchup.event.clone())
        .seed(seed)
        .log_hands(!arguments.no_log)
        .allow_commands(arguments.allow_commands);
    let session =
        output::while_busy("Loading the bots", || Run { jobs: arguments.jobs, ..run }.prepare(registry))?;
    session.warnings().for_each(|warning| output::note(format_args!("warning: {warning}")));
    let folder = claim()?;
    output::note(text::headline(matchup, seed));

    let (path, judge) = (folder.path().to_owned(), Judge::new(matchup, folder.path()));
    let following = Following { umpire: &judge, describe: &|| text::progress(matchup, &judge.so_far()) };
    let complete = progress::play(&session, folder, Some(following))?.results.is_complete();
    let report = PairReport::new(matchup, &judge.finish()?, complete, seed);
    let summary = serde_json::to_string_pretty(&report).expect("a report is plain data") + "\n";
    write_whole(&path.join(comparison::SUMMARY_FILE_NAME), summary.as_bytes())?;
    Ok(PairReport { folder: path_argument(&path), ..report })
}

/// The first `rivals` reports are the first bot's.
fn status(claimed: Option<Claimed>, reports: &[PairReport], rivals: usize) -> Status {
    if reports.iter().any(|report| !report.complete) {
        return Status::Interrupted;
    }
    let holds = |report: &PairReport| match claimed {
        None => true,
        Some(Claimed::Better) => report.verdict == Verdict::ABetter,
        Some(Claimed::NotWorse) => report.games >= GAMES_FOR_A_VERDICT && report.low > Some(-report.margin),
    };
    let Some(report) = reports[..rivals].iter().find(|report| !holds(report)) else { return Status::Done };
    let claim = if matches!(claimed, Some(Claimed::Better)) { "better" } else { "no worse" };
    output::note(format_args!("{} was not shown to be {claim} than {}.", report.a, report.b));
    Status::Mismatch
}

fn sources(arguments: &[String], registry: &Registry) -> Result<Vec<BotSource>> {
    arguments.iter().map(|argument| registry.source_of(argument)).collect()
}

fn betting(text: &str) -> Result<Betting, &'static str> {
    let known = Betting::ALL.iter().copied().find(|betting| squashed(betting.as_str()) == squashed(text));
    known.ok_or("use no-limit, pot-limit or fixed-limit")
}

fn stack(text: &str) -> Result<f64, &'static str> {
    let stack = text.to_lowercase().trim_end_matches("bb").trim().parse().ok();
    stack.filter(|stack| (0.5..=1e9).contains(stack)).ok_or("a stack is from 0.5 to 1,000,000,000 big blinds")
}

fn margin(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|margin| (0.0..f64::INFINITY).contains(margin))
        .ok_or("a margin is a number, 0 or more")
}

/// Also as `200,000`, `200_000` or `2e5`.
fn count(text: &str) -> Result<u64, &'static str> {
    let number = text.replace([',', '_'], "").parse::<f64>().ok();
    let whole = number.filter(|number| number.fract() == 0.0 && (1.0..=1e15).contains(number));
    whole.map(|number| number as u64).ok_or("give a whole number of hands, from 1 to 10^15")
}
