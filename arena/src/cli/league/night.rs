use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use holdem_league::league::{Beacon, Final, League, NightLock, NightOptions, NightPhase};
use holdem_runner::error::{Error, Result};
use holdem_runner::players::{Registry, TimeShares};
use holdem_runner::run::SessionResult;
use holdem_runner::text::{counted, grouped};
use indicatif::{DecimalBytes, HumanDuration};

use super::{LeagueFolder, NightReport, night_summary, schedule, show, standings, warn};
use crate::cli::{Status, output, progress, signals};

/// Close the entries, play the night and record it, or resume a night that was interrupted
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: LeagueFolder,
    /// A public random number, such as a lottery result from after `close`, to mix into the seed
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    beacon: Option<String>,
    /// Play a closed night without a beacon
    #[arg(long, conflicts_with = "beacon")]
    no_beacon: bool,
    /// Play only if this is the next night to play. If it has been played already, show its results
    #[arg(long, value_name = "N", conflicts_with = "estimate")]
    night: Option<u32>,
    /// Restart a night that ran out of time, without this bot. Repeat the flag for more bots
    #[arg(long, value_name = "NAME", requires = "reason", conflicts_with = "estimate")]
    without: Vec<String>,
    /// The reason for leaving those bots out, which is published
    #[arg(long, value_name = "TEXT", requires = "without")]
    reason: Option<String>,
    #[command(flatten)]
    as_final: FinalFlags,
    /// Do not play the night. Estimate its time and disk space, and show the slowest bots
    #[arg(long, conflicts_with_all = ["beacon", "top"])]
    estimate: bool,
    /// How many games to play at once. This never changes the results [default: one per core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// Close the entries before the night is played, so that a beacon can be chosen afterwards
#[derive(clap::Args)]
pub(in crate::cli) struct Close {
    #[command(flatten)]
    folder: LeagueFolder,
    #[command(flatten)]
    as_final: FinalFlags,
}

#[derive(clap::Args)]
struct FinalFlags {
    /// Make it a final among the best N bots of the standings. Its winner is the champion, and it adds no points
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=1_000))]
    top: Option<u16>,
    /// Keep the final's result secret until `league reveal`
    #[arg(long, requires = "top")]
    hold: bool,
}

impl FinalFlags {
    fn get(&self) -> Option<Final> {
        self.top.map(|top| Final { top: top.into(), is_held: self.hold })
    }
}

/// Remove a night from the standings, but keep its record
#[derive(clap::Args)]
pub(in crate::cli) struct Void {
    #[command(flatten)]
    folder: LeagueFolder,
    /// The night's number
    #[arg(value_name = "N")]
    night: u32,
    /// The reason, which is published
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let league = arguments.folder.open()?;
    if arguments.estimate {
        return estimate(&league, arguments, registry, json);
    }
    if let Some(number) = arguments.night {
        let league_state = league.league_state()?;
        let due = league_state.pending_night().unwrap_or(league_state.open_night()).number;
        if league_state.night(number)?.state == NightPhase::Played {
            output::note(format_args!("Night {number} has been played already."));
            return standings::show_night(&league, &arguments.folder, number, json).map(|()| Status::Done);
        } else if number != due {
            return Err(Error::input(format_args!("the next night is {due}, not {number}")));
        }
    }
    let unless_typed = if arguments.no_beacon { Beacon::None } else { Beacon::Unspecified };
    let beacon = arguments.beacon.as_deref().map_or(unless_typed, Beacon::Typed);
    let without = arguments.reason.as_deref().map(|reason| (&arguments.without[..], reason));
    let options = NightOptions { beacon, jobs: arguments.jobs, as_final: arguments.as_final.get(), without };
    let mut night_lock = while_loading(|notify| league.begin_night(registry, options, notify))?;
    warn(&night_lock.warnings);
    let number = night_lock.number;
    let again = arguments.folder.command("night", &["--night", &number.to_string()]);
    let outcome = play(&league, &mut night_lock)
        .map_err(|error| error.adding(format_args!("to resume a league night, run: {again}")))?;
    if let Some(outcome) = outcome.filter(|outcome| !outcome.results.is_complete()) {
        if outcome.is_out_of_time {
            return report_overrun(&league, &arguments.folder, &night_lock, outcome.played.games, json);
        }
        output::note(format_args!(
            "Night {number} is unfinished, and does not count yet. To resume: {again}"
        ));
        return Ok(Status::Interrupted);
    }
    league.finish_night(night_lock)?;
    let league_state = league.league_state()?;
    schedule::note_next_deadline(&league_state, number);
    if league_state.night(number)?.is_waiting_for_reveal {
        return show_held_final(&league, &arguments.folder, number, json).map(|()| Status::Done);
    }
    let shown = standings::show_night(&league, &arguments.folder, number, json);
    shown.map(|()| Status::Done).map_err(|error| error.adding(format_args!("night {number} is recorded")))
}

fn show_held_final(league: &League, folder: &LeagueFolder, number: u32, json: bool) -> Result<()> {
    let league_state = league.league_state()?;
    let night = NightReport::of(league_state.night(number)?);
    let run = output::path_argument(&league.night_folder(number));
    show(json, &night, || {
        format!(
            "{}\n\nPlay a game of it for an audience:  {}\nThen make the result public:        {}",
            night_summary(&night),
            output::command_line(["serve", &run, "--port", "0"]),
            folder.command("reveal", &[])
        )
    })
}

/// Shows a spinner, and prints what `work` has to say meanwhile.
fn while_loading<T>(work: impl FnOnce(&dyn Fn(&str)) -> T) -> T {
    output::with_spinner("Loading the bots", |spinner| work(&|news| spinner.suspend(|| output::note(news))))
}

/// Plays the night's remaining games. Returns `None` if there were none.
fn play(league: &League, night_lock: &mut NightLock) -> Result<Option<SessionResult>> {
    let Some((session, claim)) = night_lock.games.take() else { return Ok(None) };
    warn(session.warnings());
    let (event, before, started) = (session.event(), session.already_played(), Instant::now());
    let resumed =
        if before.games == 0 { String::new() } else { format!(", resuming after game {}", before.games) };
    let (entrants, games) =
        (counted(event.entrants().len() as u64, "entrant"), counted(event.games(), "game"));
    output::note(format_args!("Night {}: {entrants}, {games}{resumed}", night_lock.number));
    let is_held = league.league_state()?.night(night_lock.number)?.is_held();
    let outcome = if is_held {
        progress::play_in_secret(&session, claim)
    } else {
        progress::play(&session, claim, None)
    }?;
    let hands = counted(outcome.played.hands - before.hands, "hand");
    output::note(format_args!("Played {hands} in {:.1} s.", started.elapsed().as_secs_f64()));
    if outcome.games_at_max_rounds > 0 {
        let games = counted(outcome.games_at_max_rounds, "game");
        output::warn(format_args!("{games} reached max_rounds; rising blinds end games sooner"));
    }
    league.add_costs(night_lock.number, &session)?;
    Ok(Some(outcome))
}

#[derive(serde::Serialize)]
struct TimeLimitReport<'a> {
    #[serde(flatten)]
    night: NightReport<'a>,
    games_played: u32,
    games_needed: u32,
    costs: &'a TimeShares,
}

/// Reports a night that ran out of time with too few games.
fn report_overrun(
    league: &League,
    folder: &LeagueFolder,
    night_lock: &NightLock,
    games_played: u32,
    json: bool,
) -> Result<Status> {
    let league_state = league.league_state()?;
    let night = league_state.night(night_lock.number)?;
    let costs = league.costs(&league_state, night)?;
    let games_needed = night_lock.time_limit.map_or(0, |limit| limit.min_games);
    let number = night.number.to_string();
    let without = format!("--without={}", costs.costliest().unwrap_or("NAME"));
    let lines = [
        format!(
            "error: night {number} reached `max_minutes` after {}, but it needs {} games to count. \
             Nothing was recorded.",
            counted(games_played, "game"),
            grouped(games_needed)
        ),
        costs.summary().unwrap_or_default(),
        format!("To continue for another `max_minutes`: {}", folder.command("night", &["--night", &number])),
        format!(
            "To start again without a bot:  {}",
            folder.command("night", &["--night", &number, &without, "--reason", "too slow"])
        ),
    ];
    lines.into_iter().for_each(output::note);
    if json {
        output::print_json(&TimeLimitReport {
            night: NightReport::of(night),
            games_played,
            games_needed,
            costs: &costs,
        })?;
    }
    Ok(Status::Mismatch)
}

fn estimate(league: &League, arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let cancel = signals::stop_requested()?;
    let Some(estimate) =
        output::while_busy("Trying a few games", || league.estimate(registry, arguments.jobs, cancel))?
    else {
        return Ok(Status::Interrupted);
    };
    warn(&estimate.warnings);
    show(json, &estimate, || {
        let (about, basis) = match estimate.is_lower_bound {
            true => ("more than", "No game finished during the trial, so it may take much more".to_owned()),
            false => ("about", format!("This is based on {}", counted(estimate.games_tried, "game"))),
        };
        format!(
            "Night {} has {} and {}. It will take {about} {} and {} of disk.\n{basis}. Nothing was recorded.\n{}",
            estimate.night,
            counted(estimate.entrants as u64, "entrant"),
            counted(estimate.games, "game"),
            HumanDuration(Duration::from_secs_f64(estimate.seconds.max(1.0))),
            DecimalBytes(estimate.bytes),
            estimate.costs.summary().unwrap_or_default(),
        )
    })?;
    Ok(Status::Done)
}

pub(super) fn close(Close { folder, as_final }: &Close, registry: &Registry, json: bool) -> Result<()> {
    let league = folder.open()?;
    let number = while_loading(|notify| league.close(as_final.get(), registry, notify))?;
    let league_state = league.league_state()?;
    let (night, next) =
        (NightReport::of(league_state.night(number)?), NightReport::of(league_state.open_night()));
    show(json, &Closed { night: &night, next: &next }, || {
        format!(
            "{}\n\n{}\n\nSend these hashes to the entrants before the beacon is drawn. Then run: {}",
            night_summary(&night),
            night_summary(&next),
            folder.command("night", &["--beacon", "TEXT"])
        )
    })
}

#[derive(serde::Serialize)]
struct Closed<'a> {
    #[serde(flatten)]
    night: &'a NightReport<'a>,
    next: &'a NightReport<'a>,
}

pub(super) fn void(arguments: &Void, json: bool) -> Result<()> {
    let league = arguments.folder.open()?;
    league.void(arguments.night, &arguments.reason)?;
    let league_state = league.league_state()?;
    let night = NightReport::of(league_state.night(arguments.night)?);
    if night.state != NightPhase::Played {
        schedule::note_next_deadline(&league_state, night.night);
    }
    show(json, &night, || night_summary(&night))
}
