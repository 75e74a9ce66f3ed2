//! `arena league close`, `night` and `void`.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use indicatif::{DecimalBytes, HumanDuration};

use super::{Folder, NightReport, show, standings, warn};
use crate::cli::{Status, output, progress, signals};
use crate::error::{Error, Result};
use crate::league::{Beacon, League, Sitting, State};
use crate::players::Registry;
use crate::text::counted;

/// Close the entries, play the night and record it, or go on with one that was cut short
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// A public number, drawn after `close`, to mix into the seed
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    beacon: Option<String>,
    /// Play a night that was closed, though no beacon came
    #[arg(long, conflicts_with = "beacon")]
    no_beacon: bool,
    /// Play only if this night is the one due, and just show it if it has been played
    #[arg(long, value_name = "N", conflicts_with = "estimate")]
    night: Option<u32>,
    /// Only say how much time and disk the night will take
    #[arg(long, conflicts_with = "beacon")]
    estimate: bool,
    /// How many games to play at once; it never changes a result [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// Strike a night from the table, and leave it on record
#[derive(clap::Args)]
pub(in crate::cli) struct Void {
    #[command(flatten)]
    folder: Folder,
    /// The night's number
    #[arg(value_name = "N")]
    night: u32,
    /// Why; it is published
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let league = arguments.folder.open()?;
    if arguments.estimate {
        return estimate(&league, arguments, registry, json);
    }
    if let Some(number) = arguments.night {
        let book = league.book()?;
        let due = book.pending_night().unwrap_or(book.open_night()).number;
        if book.night(number)?.state == State::Played {
            output::note(format_args!("Night {number} has been played already."));
            return standings::show_night(&league, &arguments.folder, number, json).map(|()| Status::Done);
        } else if number != due {
            return Err(Error::input(format_args!("night {due} is due, not night {number}")));
        }
    }
    let unless_typed = if arguments.no_beacon { Beacon::None } else { Beacon::Unsaid };
    let beacon = arguments.beacon.as_deref().map_or(unless_typed, Beacon::Typed);
    let begin = || league.begin_night(registry, beacon, arguments.jobs);
    let mut sitting = output::while_busy("Loading the bots", begin)?;
    warn(&sitting.warnings);
    let number = sitting.number;
    let again = arguments.folder.command("night", &["--night", &number.to_string()]);
    if !play(&mut sitting)
        .map_err(|error| error.adding(format_args!("in a league, the way to resume is: {again}")))?
    {
        output::note(format_args!("Night {number} is unfinished, and does not count yet. To go on: {again}"));
        return Ok(Status::Interrupted);
    }
    league.finish_night(sitting)?;
    let shown = standings::show_night(&league, &arguments.folder, number, json);
    shown.map(|()| Status::Done).map_err(|error| error.adding(format_args!("night {number} is recorded")))
}

/// False if it was stopped.
fn play(sitting: &mut Sitting) -> Result<bool> {
    let Some((session, claim)) = sitting.games.take() else { return Ok(true) };
    warn(session.warnings());
    let (event, before, started) = (session.event(), session.already_played(), Instant::now());
    let resumed =
        if before.games == 0 { String::new() } else { format!(", going on after game {}", before.games) };
    let (entrants, games) =
        (counted(event.entrants().len() as u64, "entrant"), counted(event.games(), "game"));
    output::note(format_args!("Night {}: {entrants}, {games}{resumed}", sitting.number));
    let outcome = progress::play(&session, claim, None)?;
    let hands = counted(outcome.played.hands - before.hands, "hand");
    output::note(format_args!("Played {hands} in {:.1} s.", started.elapsed().as_secs_f64()));
    if outcome.games_at_max_rounds > 0 {
        let games = counted(outcome.games_at_max_rounds, "game");
        output::note(format_args!("warning: {games} reached max_rounds; rising blinds end games sooner"));
    }
    Ok(outcome.results.is_complete())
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
        format!(
            "Night {} has {} and {}. It will take about {} and {} of disk.\nThat is from {} on another seed. Nothing was recorded.",
            estimate.night,
            counted(estimate.entrants as u64, "entrant"),
            counted(estimate.games, "game"),
            HumanDuration(Duration::from_secs_f64(estimate.seconds.max(1.0))),
            DecimalBytes(estimate.bytes),
            counted(estimate.games_tried, "game"),
        )
    })?;
    Ok(Status::Done)
}

pub(super) fn close(folder: &Folder, registry: &Registry, json: bool) -> Result<()> {
    let league = folder.open()?;
    let number = output::while_busy("Loading the bots", || league.close(registry))?;
    let book = league.book()?;
    let (night, next) = (NightReport::of(book.night(number)?), NightReport::of(book.open_night()));
    show(json, &Closed { night: &night, next: &next }, || {
        format!(
            "{}\n\n{}\n\nGive the entrants these hashes before the beacon is drawn. Then: {}",
            night.describe(),
            next.describe(),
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
    let book = league.book()?;
    let night = NightReport::of(book.night(arguments.night)?);
    show(json, &night, || night.describe())
}
