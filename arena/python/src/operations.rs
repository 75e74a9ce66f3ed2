//! The operations behind the commands. Each gives the document that `--json` prints, and the terminal's text.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use holdem_arena::cli::views;
use holdem_runner::compare::{CompareSettings, ComparisonPlan, GameSettings, Requirement, SequentialTest};
use holdem_runner::equity::{EquityQuestion, calculate};
use holdem_runner::error::{Error, Result};
use holdem_runner::event::{EntrantOverrides, Event};
use holdem_runner::executor::{Progress, StopCondition};
use holdem_runner::exploit::{ExploitPlan, ExploitSettings};
use holdem_runner::players::Registry;
use holdem_runner::records::logs;
use holdem_runner::replay::{ReplayedHand, Swap, parse_hand_id};
use holdem_runner::run::{LockedFolder, PreparedRun, Run, SessionResult};
use holdem_runner::saved::{Results, SavedRun};
use holdem_runner::text::{counted, grouped};
use holdem_runner::verify::{Findings, Verify};
use pyo3::prelude::*;
use serde::Serialize;

use crate::bots::Bots;
use crate::errors::exception;
use crate::job::Job;
use crate::rules::betting_named;

const LOADING: &str = "Loading the bots";
/// Formatting a status for each hand would take longer than checking the hand.
const HANDS_PER_STATUS: u64 = 256;

type JsonAndText = (String, String);
/// With each pair's verdict and whole text, and whether the requirement is met.
type Compared = (JsonAndText, Vec<[String; 2]>, Option<bool>);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct PlayOptions {
    event: Option<PathBuf>,
    bots: Vec<String>,
    seed: Option<String>,
    out: Option<PathBuf>,
    save: bool,
    jobs: Option<NonZeroUsize>,
    no_log: bool,
    allow_commands: bool,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct GameOptions {
    stack: Option<f64>,
    betting: Option<String>,
    deals: Option<u32>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ExploitOptions {
    hands: u64,
    twins: Option<usize>,
    reuse: bool,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct CompareOptions {
    field: Vec<String>,
    hands: u64,
    margin: Option<f64>,
    require: Option<String>,
    no_stop: bool,
    reuse: bool,
}

/// A run's stop condition, with the status to show.
type Following<'a> = (&'a dyn StopCondition, &'a dyn Fn(Progress) -> String);

impl GameOptions {
    fn settings(&self, event_file: Option<PathBuf>) -> Result<GameSettings> {
        let betting = self.betting.as_deref().map(betting_named).transpose()?;
        Ok(GameSettings { event_file, stack_in_big_blinds: self.stack, betting, deals_per_game: self.deals })
    }
}

/// `settings` has an event file's keys as JSON, or is `None` for the event file or the built-in event.
#[pyfunction]
pub fn run(
    py: Python<'_>,
    job: &Job,
    bots: &Bots,
    options: PlayOptions,
    settings: Option<String>,
    games: Option<u32>,
) -> PyResult<JsonAndText> {
    let registry = bots.registry(job);
    let PlayOptions { event: file, bots, seed, out, save, jobs, no_log, allow_commands } = options;
    without_gil(py, || {
        let bots = bots.iter().map(|bot| registry.spec_of(bot)).collect::<Result<Vec<_>>>()?;
        let overrides = EntrantOverrides::before_the_listed(bots);
        let event = match (&file, &settings) {
            (Some(file), _) => Event::from_file_with(file, &overrides),
            (None, Some(settings)) => Event::from_json_with(settings, &overrides),
            (None, None) => Event::from_toml_with(views::BUILT_IN_EVENT, &overrides),
        }?;
        out.as_deref().map(LockedFolder::check_free).transpose()?;
        let run = Run { seed, games, jobs, log_hands: save && !no_log, allow_commands, ..Run::new(event) };
        let session = prepare(run, &registry, job)?;
        session.check_source_starts()?;
        let stem = views::folder_stem(file.as_deref());
        let folder = save.then(|| LockedFolder::chosen_or_new(out.as_deref(), &stem)).transpose()?;
        let path = folder.as_ref().map(|folder| folder.path().to_owned()).unwrap_or_default();
        let SessionResult { results, played, .. } = play(&session, folder, None, job)?;
        Ok(run_report(&path, &results, Some(played.hands)))
    })
}

#[pyfunction]
pub fn read_run(py: Python<'_>, folder: PathBuf) -> PyResult<JsonAndText> {
    without_gil(py, || {
        let run = SavedRun::open(&folder)?;
        Ok(run_report(&folder, &Results::of(&run)?, run.hands()?))
    })
}

#[pyfunction]
pub fn compare(
    py: Python<'_>,
    job: &Job,
    bots: &Bots,
    options: PlayOptions,
    game: GameOptions,
    more: CompareOptions,
) -> PyResult<Compared> {
    let registry = bots.registry(job);
    without_gil(py, || {
        let has_log = options.save && !options.no_log;
        let requirement = more.require.as_deref().map(requirement_named).transpose()?;
        let settings = CompareSettings {
            bots: options.bots,
            field: more.field,
            game: game.settings(options.event)?,
            max_hands: more.hands,
            margin: more.margin,
            requirement,
            stops_early: !more.no_stop,
            seed: options.seed,
            folder: options.out,
            jobs: options.jobs,
            log_hands: has_log,
            allow_commands: options.allow_commands,
            reuse: more.reuse,
        };
        job.show(LOADING);
        let plan = ComparisonPlan::new(settings, &registry)?;
        plan.warning.iter().for_each(|warning| log::warn!("{warning}"));
        let prepare = |run| prepare(run, &registry, job);
        let follow = |session: &PreparedRun, folder, test: &SequentialTest<'_>| {
            play(session, folder, Some((test, &|_| views::estimate(test.matchup, &test.so_far()))), job)
        };
        let comparison = match options.save {
            true => plan.play(prepare, |session, folder, test| follow(session, Some(folder), test)),
            false => plan.play_in_memory(prepare, |session, test| follow(session, None, test)),
        }?;
        let design = plan.matchups[0].design;
        let text = views::comparison(&comparison, design, has_log);
        let pairs = comparison
            .pairs
            .iter()
            .map(|pair| [views::verdict(pair), views::pair(pair, design, has_log)])
            .collect();
        Ok((both(&comparison, text), pairs, requirement.map(|claim| comparison.meets(claim))))
    })
}

#[pyfunction]
pub fn exploit(
    py: Python<'_>,
    job: &Job,
    bots: &Bots,
    options: PlayOptions,
    game: GameOptions,
    more: ExploitOptions,
) -> PyResult<JsonAndText> {
    let registry = bots.registry(job);
    without_gil(py, || {
        let PlayOptions { event, bots, seed, out, save, jobs, no_log, .. } = options;
        let ExploitOptions { hands, twins, reuse } = more;
        let (bot, game, log_hands) = (bots.concat(), game.settings(event)?, save && !no_log);
        out.as_deref().map(LockedFolder::check_free).transpose()?;
        job.show(LOADING);
        let settings = ExploitSettings { bot, game, hands, twins, seed, jobs, log_hands, reuse };
        let plan = ExploitPlan::new(settings, &registry)?;
        plan.warnings().for_each(|warning| log::warn!("{warning}"));
        let folder = save.then(|| LockedFolder::chosen_or_new(out.as_deref(), "exploit")).transpose()?;
        let path = folder.as_ref().map(|folder| folder.path().to_owned());
        let result = plan.play(path.as_deref(), |tally| {
            let status = |progress| {
                format!("{}, {}", games_done(&plan.session, progress), views::winnings(&tally.so_far()))
            };
            play(&plan.session, folder, Some((tally, &status)), job)
        })?;
        views::exploit_warnings(&result).for_each(|warning| log::warn!("{warning}"));
        Ok(both(&result, views::exploitation(&result, log_hands)))
    })
}

#[pyfunction]
pub fn replay(
    py: Python<'_>,
    job: &Job,
    bots: &Bots,
    folder: PathBuf,
    hand_id: &str,
    swap: Option<(String, String)>,
) -> PyResult<JsonAndText> {
    let registry = bots.registry(job);
    without_gil(py, || {
        job.show("Playing up to the hand");
        let run = SavedRun::open(&folder)?;
        let id = parse_hand_id(&run, hand_id)?;
        let swap = swap.map(|(player, bot)| Swap::new(run.event(), &player, &bot)).transpose()?;
        let trace = holdem_runner::replay::replay(&run, &registry, id, swap.as_ref())?;
        Ok(both(&ReplayedHand::new(run.event(), &trace), views::replay(run.event(), &trace, swap.as_ref())))
    })
}

#[pyfunction]
pub fn verify(
    py: Python<'_>,
    job: &Job,
    bots: &Bots,
    paths: Vec<PathBuf>,
    rerun: bool,
) -> PyResult<JsonAndText> {
    let registry = bots.registry(job);
    without_gil(py, || {
        let next_status = Cell::new(1);
        let on_hand = |hands| {
            if hands >= next_status.get() {
                next_status.set(hands + HANDS_PER_STATUS);
                job.show(format!("{} checked", counted(hands, "hand")));
            }
            job.token.check()
        };
        let mut findings = Findings::default();
        Verify::new(paths).rerun(rerun).check_into(&registry, &mut findings, &on_hand)?;
        Ok(both(&findings, views::findings(&findings, rerun)))
    })
}

#[pyfunction]
pub fn equity(
    py: Python<'_>,
    hands: Vec<String>,
    board: String,
    opponents: Option<u8>,
    samples: Option<u32>,
) -> PyResult<JsonAndText> {
    let report = without_gil(py, || calculate(&EquityQuestion { hands, board, opponents, samples }))?;
    Ok(both(&report, views::equity(&report)))
}

pub fn without_gil<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    py.detach(work).map_err(exception)
}

fn prepare(run: Run, registry: &Registry, job: &Job) -> Result<PreparedRun> {
    job.show(LOADING);
    let session = run.prepare(registry)?;
    session.warnings().for_each(|warning| log::warn!("{warning}"));
    Ok(session)
}

fn play(
    session: &PreparedRun,
    folder: Option<LockedFolder>,
    following: Option<Following<'_>>,
    job: &Job,
) -> Result<SessionResult> {
    let show = |progress: Progress| match following {
        Some((_, status)) => job.show(status(progress)),
        None => job.show(format!("{}, {}", games_done(session, progress), counted(progress.hands, "hand"))),
    };
    let path = folder.as_ref().map(|folder| folder.path().to_owned());
    let result =
        job.token.follow(
            &show,
            following.map(|(stop_condition, _)| stop_condition),
            |hooks| match folder {
                Some(folder) => session.play(folder, hooks),
                None => session.play_in_memory(hooks),
            },
        )?;
    let full_logs = path.as_ref().and_then(|path| logs::full_warning(path, session.manifest()));
    result.warning().into_iter().chain(full_logs).for_each(|warning| log::warn!("{warning}"));
    if let Some(path) = path.filter(|_| !result.results.is_complete()) {
        log::info!(
            "Stopped after {}. They are in {}",
            counted(result.results.games(), "game"),
            path.display()
        );
    }
    Ok(result)
}

fn games_done(session: &PreparedRun, progress: Progress) -> String {
    format!("{} of {}", grouped(progress.games), counted(session.manifest().games_due(), "game"))
}

fn requirement_named(name: &str) -> Result<Requirement> {
    match name {
        "better" => Ok(Requirement::Better),
        "not-worse" | "not_worse" => Ok(Requirement::NotWorse),
        _ => Err(Error::input(r#"`require` must be "better" or "not-worse""#)),
    }
}

fn run_report(folder: &Path, results: &Results, hands: Option<u64>) -> JsonAndText {
    let report = views::RunReport { folder: &folder.to_string_lossy(), hands, results };
    both(&report, views::standings(results.standings(), views::MAX_ROWS_SHOWN, true))
}

fn both(document: &impl Serialize, text: String) -> JsonAndText {
    (serde_json::to_string(document).expect("a report is plain data"), text)
}
