//! `arena compare`.

mod arguments;
mod report;
mod text;

use std::path::{Path, PathBuf};

use holdem_runner::compare::{Design, GAMES_FOR_A_VERDICT, Matchup, Request, SequentialTest, Verdict};
use holdem_runner::error::Result;
use holdem_runner::event::BotSource;
use holdem_runner::players::Registry;
use holdem_runner::records::{comparison, write_atomically};
use holdem_runner::run::{LockedFolder, Run, draw_seed};
use holdem_runner::text::{counted, slug};

use super::output::{self, path_argument};
use super::progress::{self, ComparisonProgress};
use super::{RESULTS_FOLDER, Status};
pub(super) use arguments::Arguments;
use arguments::Requirement;
use report::{PairReport, TableReport};

const RISK: f64 = 0.05;

/// Where the runs go: one folder, or one for each pair inside it.
struct Folders {
    /// `None` until a default is made, so that a refused command leaves nothing.
    top: Option<PathBuf>,
    has_several: bool,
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
        settles_margin: matches!(arguments.require, Some(Requirement::NotWorse)),
    };
    let matchups = pairs
        .iter()
        .map(|pair| Matchup::new(pair.map(|bot| &bots[bot]), &request))
        .collect::<Result<Vec<_>>>()?;
    arguments.out.as_deref().map(LockedFolder::check_free).transpose()?;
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

    let (mut reports, mut folders) =
        (Vec::new(), Folders { top: arguments.out.clone(), has_several: pairs.len() > 1 });
    for (matchup, &pair) in matchups.iter().zip(&pairs) {
        reports.push(play(matchup, &seed, || folders.claim(matchup, pair), arguments, registry)?);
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
    claim: impl FnOnce() -> Result<LockedFolder>,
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

    let (path, test) = (folder.path().to_owned(), SequentialTest::new(matchup, folder.path()));
    let following =
        ComparisonProgress { stop_condition: &test, describe: &|| text::progress(matchup, &test.so_far()) };
    let complete = progress::play(&session, folder, Some(following))?.results.is_complete();
    let report = PairReport::new(matchup, &test.finish()?, complete, seed);
    let summary = serde_json::to_string_pretty(&report).expect("a report is plain data") + "\n";
    write_atomically(&path.join(comparison::SUMMARY_FILE_NAME), summary.as_bytes())?;
    Ok(PairReport { folder: path_argument(&path), ..report })
}

impl Folders {
    fn claim(&mut self, matchup: &Matchup, pair: [usize; 2]) -> Result<LockedFolder> {
        let top = match &mut self.top {
            Some(top) => top,
            none => none.insert(LockedFolder::next_free(Path::new(RESULTS_FOLDER), "compare")?),
        };
        let [a, b] =
            [0, 1].map(|bot| format!("{}-{}", pair[bot] + 1, slug(&matchup.event.entrants()[bot].name)));
        LockedFolder::at(&if self.has_several { top.join(format!("{a}-vs-{b}")) } else { top.clone() })
    }
}

/// The first `rivals` reports are the first bot's.
fn status(requirement: Option<Requirement>, reports: &[PairReport], rivals: usize) -> Status {
    if reports.iter().any(|report| !report.complete) {
        return Status::Interrupted;
    }
    let holds = |report: &PairReport| match requirement {
        None => true,
        Some(Requirement::Better) => report.verdict == Verdict::ABetter,
        Some(Requirement::NotWorse) => {
            report.games >= GAMES_FOR_A_VERDICT && report.low > Some(-report.margin)
        }
    };
    let Some(report) = reports[..rivals].iter().find(|report| !holds(report)) else { return Status::Done };
    let claim = if matches!(requirement, Some(Requirement::Better)) { "better" } else { "no worse" };
    output::note(format_args!("{} was not shown to be {claim} than {}.", report.a, report.b));
    Status::Mismatch
}

fn sources(arguments: &[String], registry: &Registry) -> Result<Vec<BotSource>> {
    arguments.iter().map(|argument| registry.source_of(argument)).collect()
}
