//! `arena run`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use holdem_sdk::Format;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use signal_hook::consts::TERM_SIGNALS;

use super::output::{self, command_line};
use super::{Status, standings};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::players::Registry;
use crate::run::{NewFolder, Outcome, Progress, Run, Session, Watcher};
use crate::text::{counted, grouped, printable, slug};

const BUILT_IN_EVENT: &str = include_str!("../../assets/default.toml");
const RESULTS_FOLDER: &str = "results";
const MAX_ROWS_SHOWN: usize = 200;

/// Play an event, log every hand and rank the bots
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// An event file [default: a built-in tournament of house bots]
    event: Option<PathBuf>,
    /// Text or a number that decides every card [default: the event's, or a random one]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,
    /// How many games to play [default: the event's]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// A new or empty folder for the results [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many games to play at once; it never changes a result [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Leave out hands.csv
    #[arg(long)]
    no_log: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    seed: &'a str,
    folder: String,
    hands: u64,
    #[serde(flatten)]
    standings: standings::Report<'a>,
}

pub(super) fn execute(arguments: Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let session = prepare(&arguments, registry)?;
    let folder = match &arguments.out {
        Some(path) => NewFolder::at(path)?,
        None => NewFolder::numbered(Path::new(RESULTS_FOLDER), &folder_stem(&arguments))?,
    };
    let path = folder.path().to_string_lossy().into_owned();
    output::note(headline(&session));

    let started = Instant::now();
    let Outcome { played, standings } = play(&session, folder)?;
    let (games, hands) = (counted(played.games, "game"), counted(played.hands, "hand"));
    if played.games < session.event().games() {
        output::note(format_args!(
            "Stopped after {games}. To rank those: {}",
            command_line(["standings", &path])
        ));
        return Ok(Status::Interrupted);
    }
    output::note(format_args!("Played {games} and {hands} in {:.1} s.", started.elapsed().as_secs_f64()));

    let seed = session.seed().as_str();
    if json {
        let standings = standings::Report::new(&standings, played.games.into(), true);
        output::print_json(&Report { seed, folder: path, hands: played.hands, standings })?;
    } else {
        let table = standings::describe(&standings, MAX_ROWS_SHOWN);
        let next = next_steps(&arguments, seed, &path);
        output::print(format_args!("\n{table}\n\nSeed    {seed}\nFolder  {}\n\n{next}", printable(&path)))?;
    }
    Ok(Status::Done)
}

fn prepare(arguments: &Arguments, registry: &Registry) -> Result<Session> {
    let event =
        arguments.event.as_ref().map_or_else(|| Event::from_toml(BUILT_IN_EVENT), Event::from_file)?;
    // Before the bots are compiled, which can take a while.
    arguments.out.as_deref().map(NewFolder::check_free).transpose()?;
    let mut run = Run::new(event).log_hands(!arguments.no_log);
    run = arguments.seed.iter().fold(run, Run::seed);
    run = arguments.games.into_iter().fold(run, Run::games);
    run = arguments.jobs.into_iter().fold(run, Run::jobs);
    let session = run.prepare(registry)?;
    for warning in session.event().warnings() {
        output::note(format_args!("warning: {warning}"));
    }
    Ok(session)
}

fn folder_stem(arguments: &Arguments) -> String {
    let stem = arguments.event.as_deref().and_then(Path::file_stem).map(|stem| slug(&stem.to_string_lossy()));
    stem.filter(|stem| !stem.is_empty()).unwrap_or_else(|| "run".to_owned())
}

fn headline(session: &Session) -> String {
    let event = session.event();
    let kind = match event.format() {
        Format::Cash => format!("{} cash game", event.structure().betting()),
        _ => format!("{} tournament", event.structure().betting()),
    };
    let title = event.name().map_or_else(String::new, |name| format!("{name}: "));
    let entrants = grouped(event.entrants().len() as u64);
    format!("{title}{entrants} entrants, {}, seed {}", counted(event.games(), &kind), session.seed().as_str())
}

/// With a progress bar on a terminal, and a clean stop on Ctrl-C.
fn play(session: &Session, folder: NewFolder) -> Result<Outcome> {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games  {msg}  {eta} left");
    let bar =
        ProgressBar::new(session.event().games().into()).with_style(style.expect("the template is valid"));
    let show = |progress: Progress| {
        bar.set_position(progress.games.into());
        bar.set_message(counted(progress.hands, "hand"));
    };
    let mut watcher = Watcher { on_progress: None, stop: stop_on_signals()? };
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
        watcher.on_progress = Some(&show);
    }
    let outcome = session.play(folder, &watcher);
    bar.finish_and_clear();
    outcome
}

/// The first signal asks the run to stop, and a second ends the process.
fn stop_on_signals() -> Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    let register = || {
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register_conditional_default(signal, stop.clone())?;
            signal_hook::flag::register(signal, stop.clone())?;
        }
        // With a handler, passing a file size limit is a failed write and not the end of the process.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::new(AtomicBool::new(false)))?;
        Ok(())
    };
    register()
        .map_err(|cause: std::io::Error| Error::host(format_args!("signals cannot be handled: {cause}")))?;
    Ok(stop)
}

fn next_steps(arguments: &Arguments, seed: &str, folder: &str) -> String {
    let event = arguments.event.as_ref().map(|path| path.to_string_lossy());
    let (games, seed_flag) = (arguments.games.map(|games| games.to_string()), format!("--seed={seed}"));
    let mut again = vec!["run"];
    again.extend(event.as_deref());
    again.extend(if seed.starts_with('-') { vec![&*seed_flag] } else { vec!["--seed", seed] });
    again.extend(games.iter().flat_map(|games| ["--games", games]));
    let steps = [
        ("See this table again", command_line(["standings", folder])),
        ("Play the same hands again", command_line(again)),
        ("List the house bots", command_line(["bot", "list"])),
    ];
    steps.map(|(purpose, command)| format!("{:<28}{command}", format!("{purpose}:"))).join("\n")
}
