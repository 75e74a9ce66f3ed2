//! `arena run`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use holdem_runner::error::{Error, Result};
use holdem_runner::event::Event;
use holdem_runner::players::Registry;
use holdem_runner::records::manifest::Shard;
use holdem_runner::resume::{ResumePlan, resume};
use holdem_runner::run::{LockedFolder, PreparedRun, Run, SessionResult};
use holdem_runner::saved::{Results, SavedRun};
use holdem_runner::text::{counted, grouped, printable, slug};
use holdem_sdk::Format;
use serde::Serialize;
use serde_json::json;

use super::output::{self, command_line, path_argument};
use super::unsandboxed::Unsandboxed;
use super::{Status, progress, table};

/// What is played when no event is named.
pub const BUILT_IN_EVENT: &str = include_str!("../../assets/default.toml");
/// How much of a run's standings is printed.
pub const MAX_ROWS_SHOWN: usize = 200;

/// Play an event, log every hand and rank the bots
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// An event file [default: a built-in tournament of house bots]
    event: Option<PathBuf>,
    /// The seed for the cards, as text or a number [default: the event's, or a random one]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,
    /// How many games to play [default: the event's]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// A new or empty folder for the results [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many games to play at once. This never changes the results [default: one per core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Do not write hands.csv
    #[arg(long)]
    no_log: bool,
    /// Continue the incomplete run in --out, after its last finished game
    #[arg(long, requires = "out")]
    resume: bool,
    /// Play only part I of N parts of the games, to join later with `arena merge`. The seed must be given
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Check the event and write its run.json and bots/, but play nothing until --resume
    #[arg(long, conflicts_with_all = ["resume", "shard"])]
    plan: bool,
    /// Allow the event's command bots to run. They are not sandboxed
    #[arg(long)]
    allow_commands: bool,
    #[command(flatten)]
    unsandboxed: Unsandboxed,
}

/// What `--json` prints.
#[derive(Serialize)]
pub struct RunReport<'a> {
    pub folder: &'a str,
    pub hands: Option<u64>,
    #[serde(flatten)]
    pub results: &'a Results,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let registry = &arguments.unsandboxed.applied_to(registry, false);
    let (session, folder) = match arguments.out.as_deref().filter(|_| arguments.resume) {
        None if arguments.plan => return plan(arguments, registry, json),
        None => start(arguments, registry)?,
        Some(folder) => {
            check_same_run(arguments, &SavedRun::open_run_or_shard(folder)?)?;
            let event = arguments.event.as_ref().map(Event::from_file).transpose()?;
            match resume(folder, event, registry, arguments.jobs, arguments.allow_commands)? {
                ResumePlan::Ready { session, claim, lost } => {
                    if lost > 0 {
                        output::warn(format_args!(
                            "the files of {} are cut short or changed, so that part of the run will be played again",
                            counted(lost, "finished game")
                        ));
                    }
                    (*session, claim)
                }
                ResumePlan::Complete { hands } => {
                    output::note("The run is complete, so there is nothing to resume.");
                    let run = SavedRun::open_run_or_shard(folder)?;
                    return report(arguments, folder, run.manifest().shard, &Results::of(&run)?, hands, json);
                }
            }
        }
    };
    let (path, before) = (folder.path().to_owned(), session.already_played());
    announce(&session);

    let started = Instant::now();
    let result = progress::play(&session, folder, None)?;
    let SessionResult { played, results, .. } = &result;
    let (games, hands) =
        (counted(played.games - before.games, "game"), counted(played.hands - before.hands, "hand"));
    output::note(format_args!("Played {games} and {hands} in {:.1} s.", started.elapsed().as_secs_f64()));
    session.costs().summary().into_iter().for_each(output::note);
    result.warning().into_iter().for_each(output::warn);
    report(arguments, &path, session.manifest().shard, results, Some(played.hands), json)
}

/// Prints the standings of a run, and what to do next. `again` is the command that repeats the run.
pub(super) fn print_results(
    folder: &str,
    results: &Results,
    hands: Option<u64>,
    again: Option<String>,
    json: bool,
) -> Result<()> {
    let seed = results.seed();
    if json {
        output::print_json(&RunReport { folder, hands, results })?;
    } else if results.is_complete() {
        let (table, next) =
            (table::describe(results.standings(), MAX_ROWS_SHOWN, true), next_steps(folder, again));
        output::print(format_args!("\n{table}\n\nSeed    {seed}\nFolder  {}\n\n{next}", printable(folder)))?;
    }
    Ok(())
}

fn plan(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let (session, folder) = start(arguments, registry)?;
    announce(&session);
    session.plan(&folder)?;
    let (seed, path) = (session.seed().as_str(), path_argument(folder.path()));
    if json {
        let seed_drawn = !states_seed(arguments, session.event());
        output::print_json(&json!({ "seed": seed, "seed_drawn": seed_drawn, "folder": path }))?;
    } else {
        let (shown, command) = (printable(&path), resume_command(arguments, &path));
        output::print(format_args!("Seed    {seed}\nFolder  {shown}\n\nPlay it:  {command}"))?;
    }
    Ok(Status::Done)
}

fn announce(session: &PreparedRun) {
    session.warnings().for_each(output::warn);
    if session.event().time_limit().is_some() {
        output::warn("`max_minutes` has no effect: it is only for a league's nights");
    }
    output::note(headline(session));
}

fn states_seed(arguments: &Arguments, event: &Event) -> bool {
    arguments.seed.is_some() || event.seed().is_some()
}

fn start(arguments: &Arguments, registry: &Registry) -> Result<(PreparedRun, LockedFolder)> {
    let event =
        arguments.event.as_ref().map_or_else(|| Event::from_toml(BUILT_IN_EVENT), Event::from_file)?;
    if arguments.shard.is_some() && !states_seed(arguments, &event) {
        return Err(Error::input(
            "--shard needs a stated seed, or each shard would draw its own; give them all the same --seed, or set `seed` in the event",
        ));
    }
    // The folder is checked first, since compiling the bots can take a while.
    arguments.out.as_deref().map(LockedFolder::check_free).transpose()?;
    let run = Run {
        seed: arguments.seed.clone(),
        games: arguments.games,
        jobs: arguments.jobs,
        log_hands: !arguments.no_log,
        allow_commands: arguments.allow_commands,
        ..Run::new(event)
    };
    let load = || run.prepare(registry).and_then(|session| session.check_source_starts().map(|()| session));
    let session = output::while_busy("Loading the bots", load)?.sharded(arguments.shard);
    Ok((
        session,
        LockedFolder::chosen_or_new(arguments.out.as_deref(), &folder_stem(arguments.event.as_deref()))?,
    ))
}

/// The folder is all that resuming needs. The first command's other arguments may be repeated.
fn check_same_run(arguments: &Arguments, run: &SavedRun) -> Result<()> {
    let manifest = run.manifest();
    let clashes = [
        (arguments.seed.as_ref().is_some_and(|seed| *seed != manifest.seed), "another seed"),
        (arguments.games.is_some_and(|games| games != manifest.games_planned), "another number of games"),
        (arguments.no_log && manifest.hands_logged, "the hand log on"),
        (arguments.shard.is_some() && arguments.shard != manifest.shard, "another share of the games"),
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
    shard: Option<Shard>,
    results: &Results,
    hands: Option<u64>,
    json: bool,
) -> Result<Status> {
    let path = path_argument(folder);
    match shard {
        Some(shard) => print_shard(&path, shard, results, hands, json)?,
        None => {
            let again = (!arguments.resume).then(|| same_command(arguments, results.seed()));
            print_results(&path, results, hands, again, json)?;
        }
    }
    if results.is_complete() {
        return Ok(Status::Done);
    }
    let command = resume_command(arguments, &path);
    output::note(format_args!("Stopped after {}. To continue: {command}", counted(results.games(), "game")));
    Ok(Status::Interrupted)
}

fn print_shard(folder: &str, shard: Shard, results: &Results, hands: Option<u64>, json: bool) -> Result<()> {
    let (seed, games, complete) = (results.seed(), results.games(), results.is_complete());
    if json {
        output::print_json(&json!({
            "seed": seed, "folder": folder, "shard": shard,
            "games": games, "hands": hands.unwrap_or(0), "complete": complete,
        }))?;
    } else if complete {
        output::print(format_args!(
            "Shard   {shard}\nSeed    {seed}\nFolder  {}\n\nWhen all shards are finished:  {} SHARD... --out DIR",
            printable(folder),
            command_line(["merge"])
        ))?;
    }
    Ok(())
}

fn resume_command(arguments: &Arguments, folder: &str) -> String {
    // A run records its unsandboxed bots as commands.
    let flag = (arguments.allow_commands || arguments.unsandboxed.is_set).then_some("--allow-commands");
    command_line(["run", "--resume", "--out", folder].into_iter().chain(flag))
}

/// What a new run's folder is named after.
pub fn folder_stem(event_file: Option<&Path>) -> String {
    let stem = event_file.and_then(Path::file_stem).map(|stem| slug(&stem.to_string_lossy()));
    stem.filter(|stem| !stem.is_empty()).unwrap_or_else(|| "run".to_owned())
}

fn headline(session: &PreparedRun) -> String {
    let event = session.event();
    let kind = match event.format() {
        Format::Cash => format!("{} cash game", event.structure().betting()),
        _ => format!("{} tournament", event.structure().betting()),
    };
    let title = event.name().map_or_else(String::new, |name| format!("{name}: "));
    let entrants = grouped(event.entrants().len() as u64);
    let manifest = session.manifest();
    let share = match (manifest.shard, manifest.share().into_inner()) {
        (None, _) => String::new(),
        (Some(shard), (first, last)) if first > last => format!(", shard {shard} with no games"),
        (Some(shard), (first, last)) => format!(", shard {shard} with games {first} to {last}"),
    };
    let resumed = match session.already_played().games {
        0 => String::new(),
        games => format!(", continuing after game {}", manifest.games_skipped() + games),
    };
    format!(
        "{title}{entrants} entrants, {}, seed {}{share}{resumed}",
        counted(event.games(), &kind),
        session.seed().as_str()
    )
}

fn same_command(arguments: &Arguments, seed: &str) -> String {
    let event = arguments.event.as_deref().map(path_argument);
    let (games, seed_flag) = (arguments.games.map(|games| games.to_string()), format!("--seed={seed}"));
    let mut again = vec!["run"];
    again.extend(event.as_deref());
    again.extend(if seed.starts_with('-') { vec![&*seed_flag] } else { vec!["--seed", seed] });
    again.extend(games.iter().flat_map(|games| ["--games", games]));
    again.extend(arguments.no_log.then_some("--no-log"));
    again.extend(arguments.allow_commands.then_some("--allow-commands"));
    again.extend(arguments.unsandboxed.is_set.then_some("--unsandboxed"));
    command_line(again)
}

fn next_steps(folder: &str, again: Option<String>) -> String {
    let steps = [
        Some(("See this table again", command_line(["standings", folder]))),
        // Table 1 has a first hand in every kind of event.
        Some(("Watch a hand", command_line(["replay", folder, "g1t1h1"]))),
        cfg!(feature = "league").then(|| ("See it all in a browser", command_line(["serve", folder]))),
        Some(("Check every result", command_line(["verify", folder, "--rerun"]))),
        again.map(|command| ("Play the same hands again", command)),
    ];
    let lines = steps
        .into_iter()
        .flatten()
        .map(|(purpose, command)| format!("{:<28}{command}", format!("{purpose}:")));
    lines.collect::<Vec<_>>().join("\n")
}
