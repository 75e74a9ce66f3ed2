mod coach;
mod commentary;
mod keyboard;
mod layout;
mod prompt;
mod reply;
mod screen;
mod seat;
mod summary;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use holdem_engine::TournamentRules;
use holdem_runner::error::{Error, Result};
use holdem_runner::event::{EntrantOverrides, Event};
use holdem_runner::executor::RunHooks;
use holdem_runner::players::Registry;
use holdem_runner::run::{LockedFolder, PreparedRun, Run};

use super::unsandboxed::Unsandboxed;
use super::{Status, output, signals};
use keyboard::Keyboard;
use prompt::Prompt;
use screen::Screen;
use seat::TerminalPlayer;
use summary::Summary;

/// Who is seated when no bot is named. A smaller table takes the first of them.
const HOUSE_TABLE: [&str; 5] = ["adaptive", "textbook", "shark", "equity", "rock"];
const MAX_BOTS: usize = 8;
/// The human's place among the entrants.
const YOU: usize = 0;

/// Play poker yourself, against your own bots or the house bots
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Up to 8 opponents: house bots' names, folders, .py, .onnx, .zip or .wasm files, or "cmd:COMMAND" [default: house bots]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    /// Show your made hand, outs, equity and pot odds at each decision
    #[arg(long)]
    coach: bool,
    /// Seconds for each decision, after which you check or fold automatically. Use 0 for no time limit
    #[arg(long, value_name = "N", default_value = "30", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Duration,
    /// Your name in the run's files
    #[arg(long, default_value = "human")]
    name: String,
    /// Play under this event's rules, and against its entrants unless you name a BOT
    #[arg(long, value_name = "FILE")]
    event: Option<PathBuf>,
    /// The seed for the cards, as text or a number [default: the event's, or a random one]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,
    /// A new or empty folder for the hands [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Allow the event's command bots to run. They are not sandboxed
    #[arg(long)]
    allow_commands: bool,
    #[command(flatten)]
    unsandboxed: Unsandboxed,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let registry = &arguments.unsandboxed.applied_to(registry, false);
    let session = prepare(arguments, registry)?;
    session.warnings().for_each(output::warn);
    // Before there is a folder, so that no signal can leave half of one.
    let signalled = signals::leave_requested()?;
    let clock = Some(arguments.seconds).filter(|clock| !clock.is_zero());
    let prompt = Prompt::new(Keyboard::listen(signalled.clone())?, Screen::new(json), clock);
    let folder = LockedFolder::chosen_or_new(arguments.out.as_deref(), "play")?;

    let path = folder.path().to_owned();
    let seat = Mutex::new(TerminalPlayer::new(session.event().clone(), prompt, arguments.coach));
    // A signal does not stop the run. The human leaves the table, and that ends it after the hand.
    let on_progress = &|_| {
        if signalled.load(Ordering::Relaxed) {
            session.hurry();
        }
    };
    let hooks =
        RunHooks { on_progress, stop: &AtomicBool::new(false), stop_condition: None, human: Some(&seat) };
    let results = session.play(folder, &hooks)?.results;

    let notes = seat.into_inner().unwrap_or_else(PoisonError::into_inner).into_notes();
    let summary = Summary { event: session.event(), notes: &notes, results: &results, folder: &path };
    let printed = if json { output::print_json(&summary.report()) } else { output::print(summary.text()) };
    // A terminal that was closed cannot be written to, and that is no failure.
    if signalled.load(Ordering::Relaxed) { Ok(Status::Interrupted) } else { printed.map(|()| Status::Done) }
}

/// Validates the input and loads the bots. It writes nothing.
fn prepare(arguments: &Arguments, registry: &Registry) -> Result<PreparedRun> {
    let run = Run {
        seed: arguments.seed.clone(),
        ..Run::new(event(arguments, registry)?).games(1).allow_commands(arguments.allow_commands)
    };
    arguments.out.as_deref().map(LockedFolder::check_free).transpose()?;
    output::while_busy("Loading the bots", || {
        run.prepare(registry).and_then(|session| session.check_starts().map(|()| session))
    })
}

fn event(arguments: &Arguments, registry: &Registry) -> Result<Event> {
    if arguments.bots.len() > MAX_BOTS {
        return Err(Error::input(format_args!(
            "a table has room for you and {MAX_BOTS} bots, not {}",
            arguments.bots.len()
        )));
    }
    let bots = arguments.bots.iter().map(|bot| registry.spec_of(bot)).collect::<Result<_>>()?;
    let house = HOUSE_TABLE.iter().map(|bot| registry.spec_of(bot)).collect::<Result<_>>()?;
    let overrides = EntrantOverrides::with_human(arguments.name.trim(), bots, house)?;
    let Some(path) = &arguments.event else {
        return Event::builder(TournamentRules::default()).overrides(&overrides).build();
    };
    let mut event = Event::from_file_with(path, &overrides)?;
    let (seats, bots) = (event.config().seats(), event.entrants().len() - 1);
    if bots >= seats {
        return Err(Error::input(format_args!(
            "has {seats} seats per table, which is too few for you and {bots} bots; give at most {} \
             bots as arguments",
            seats - 1
        ))
        .in_file(path));
    }
    // At a second table the human would know everyone's cards.
    event.config_mut().cash_rules_mut().into_iter().for_each(|rules| rules.duplicate = false);
    Ok(event)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse::<f64>().ok();
    let seconds = seconds.filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds up to 86400, or 0 for no time limit")
}
