//! `arena run`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use holdem_sdk::Format;
use serde::Serialize;

use super::output::{self, command_line, path_argument};
use super::{RESULTS_FOLDER, Status, progress, standings, table};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::players::Registry;
use crate::run::{Claim, Outcome, Results, Resumption, Run, SavedRun, Session, resume};
use crate::text::{counted, grouped, printable, slug};

const BUILT_IN_EVENT: &str = include_str!("../../assets/default.toml");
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
    /// Go on with the incomplete run in --out, from its last whole game
    #[arg(long, requires = "out")]
    resume: bool,
    /// Let the event run its command bots, which have no sandbox
    #[arg(long)]
    allow_commands: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    seed: &'a str,
    folder: String,
    hands: Option<u64>,
    #[serde(flatten)]
    standings: standings::Report<'a>,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let (session, folder) = match arguments.out.as_deref().filter(|_| arguments.resume) {
        None => start(arguments, registry)?,
        Some(folder) => {
            check_same_run(arguments, &SavedRun::open(folder)?)?;
            let event = arguments.event.as_ref().map(Event::from_file).transpose()?;
            match resume(folder, event, registry, arguments.jobs, arguments.allow_commands)? {
                Resumption::Ready { session, claim, lost } => {
                    if lost > 0 {
                        output::note(format_args!(
                            "warning: the files of {} are cut short or changed; playing again",
                            counted(lost, "finished game")
                        ));
                    }
                    (*session, claim)
                }
                Resumption::Complete { hands } => {
                    output::note("The run is complete, so there is nothing to resume.");
                    return report(arguments, folder, &Results::read(folder)?, hands, json);
                }
            }
        }
    };
    let (path, before) = (folder.path().to_owned(), session.already_played());
    for warning in session.warnings() {
        output::note(format_args!("warning: {warning}"));
    }
    output::note(headline(&session));

    let started = Instant::now();
    let Outcome { played, results, games_at_max_rounds } = progress::play(&session, folder, None)?;
    let (games, hands) =
        (counted(played.games - before.games, "game"), counted(played.hands - before.hands, "hand"));
    output::note(format_args!("Played {games} and {hands} in {:.1} s.", started.elapsed().as_secs_f64()));
    if games_at_max_rounds > 0 {
        let games = counted(games_at_max_rounds, "game");
        output::note(format_args!(
            "warning: {games} reached max_rounds, and survivors were placed by chips; rising blinds end games sooner"
        ));
    }
    report(arguments, &path, &results, Some(played.hands), json)
}

fn start(arguments: &Arguments, registry: &Registry) -> Result<(Session, Claim)> {
    let event =
        arguments.event.as_ref().map_or_else(|| Event::from_toml(BUILT_IN_EVENT), Event::from_file)?;
    // Before the bots are compiled, which can take a while.
    arguments.out.as_deref().map(Claim::check_free).transpose()?;
    let run = Run {
        event,
        seed: arguments.seed.clone(),
        games: arguments.games,
        jobs: arguments.jobs,
        log_hands: !arguments.no_log,
        allow_commands: arguments.allow_commands,
    };
    let session = output::while_busy("Loading the bots", || run.prepare(registry))?;
    let folder = match &arguments.out {
        Some(path) => Claim::at(path)?,
        None => Claim::numbered(Path::new(RESULTS_FOLDER), &folder_stem(arguments))?,
    };
    Ok((session, folder))
}

/// The folder is all that resuming needs. The first command's other arguments may be repeated.
fn check_same_run(arguments: &Arguments, run: &SavedRun) -> Result<()> {
    let manifest = run.manifest();
    let clashes = [
        (arguments.seed.as_ref().is_some_and(|seed| *seed != manifest.seed), "another seed"),
        (arguments.games.is_some_and(|games| games != manifest.games_planned), "another number of games"),
        (arguments.no_log && manifest.hands_logged, "its log on"),
    ];
    match clashes.into_iter().find(|&(clashes, _)| clashes) {
        Some((_, what)) => Err(Error::input(format_args!(
            "was started with {what}; to resume it, give only --resume and --out"
        ))
        .in_file(run.folder())),
        None => Ok(()),
    }
}

fn report(
    arguments: &Arguments,
    folder: &Path,
    results: &Results,
    hands: Option<u64>,
    json: bool,
) -> Result<Status> {
    let (seed, path) = (results.seed(), path_argument(folder));
    if json {
        let standings =
            standings::Report::new(results.standings(), results.games().into(), results.is_complete());
        output::print_json(&Report { seed, folder: path.clone(), hands, standings })?;
    } else if results.is_complete() {
        let (table, next) =
            (table::describe(results.standings(), MAX_ROWS_SHOWN, true), next_steps(arguments, seed, &path));
        output::print(format_args!("\n{table}\n\nSeed    {seed}\nFolder  {}\n\n{next}", printable(&path)))?;
    }
    if results.is_complete() {
        return Ok(Status::Done);
    }
    let command =
        command_line(["run", "--resume", "--out", &path].into_iter().chain(commands_flag(arguments)));
    output::note(format_args!("Stopped after {}. To go on: {command}", counted(results.games(), "game")));
    Ok(Status::Interrupted)
}

fn commands_flag(arguments: &Arguments) -> Option<&'static str> {
    arguments.allow_commands.then_some("--allow-commands")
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
    let resumed = match session.already_played().games {
        0 => String::new(),
        games => format!(", going on after game {games}"),
    };
    format!(
        "{title}{entrants} entrants, {}, seed {}{resumed}",
        counted(event.games(), &kind),
        session.seed().as_str()
    )
}

fn next_steps(arguments: &Arguments, seed: &str, folder: &str) -> String {
    let event = arguments.event.as_deref().map(path_argument);
    let (games, seed_flag) = (arguments.games.map(|games| games.to_string()), format!("--seed={seed}"));
    let mut again = vec!["run"];
    again.extend(event.as_deref());
    again.extend(if seed.starts_with('-') { vec![&*seed_flag] } else { vec!["--seed", seed] });
    again.extend(games.iter().flat_map(|games| ["--games", games]));
    again.extend(arguments.no_log.then_some("--no-log"));
    again.extend(commands_flag(arguments));
    let steps = [
        Some(("See this table again", vec!["standings", folder])),
        // Table 1 has a first hand in every kind of event.
        Some(("Watch a hand", vec!["replay", folder, "g1t1h1"])),
        Some(("Check every result", vec!["verify", folder, "--rerun"])),
        (!arguments.resume).then_some(("Play the same hands again", again)),
    ];
    let lines = steps
        .into_iter()
        .flatten()
        .map(|(purpose, words)| format!("{:<28}{}", format!("{purpose}:"), command_line(words)));
    lines.collect::<Vec<_>>().join("\n")
}
