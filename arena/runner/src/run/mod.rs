//! Playing an event into a run folder.

mod folder;
mod monitor;
mod score_keeper;
mod session;
mod writer;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use holdem_engine::GameRules;
use holdem_engine::seeds::RunSeed;

use crate::error::{Error, Result};
use crate::event::{CommandLine, Entrant, Event, check_games};
use crate::executor::{Progress, ThreadCount};
use crate::players::{Field, Identity, Registry, WASMTIME_VERSION};
use crate::records::manifest::{
    BotRecord, EntrantRecord, EventRecord, FORMAT_VERSION, Manifest, PLAY_VERSION, ScheduleKind,
};
use crate::saved::Results;
pub use folder::LockedFolder;
pub use monitor::{CancelToken, ProgressHooks};
pub use session::{PreparedRun, SessionResult, TimeLimit};

/// An event about to be played.
///
/// ```
/// # use holdem_runner::{event::Event, players::Registry, run::Run};
/// let event = Event::from_toml(r#"entrants = [{ bot = "textbook" }, { bot = "call" }]"#)?;
/// # let scratch = tempfile::tempdir().unwrap();
/// # let folder = scratch.path();
/// let results = Run::new(event).seed("friday").games(50).play(&Registry::house(), folder)?;
/// assert_eq!(results.standings().rows()[0].player, "textbook");
/// # Ok::<(), holdem_runner::error::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Run {
    #[doc(hidden)]
    pub event: Event,
    #[doc(hidden)]
    pub seed: Option<String>,
    #[doc(hidden)]
    pub games: Option<u32>,
    #[doc(hidden)]
    pub jobs: Option<NonZeroUsize>,
    #[doc(hidden)]
    pub log_hands: bool,
    #[doc(hidden)]
    pub allow_commands: bool,
    #[doc(hidden)]
    pub monitor: ProgressHooks,
}

impl Run {
    /// By default the event is played as it is described, on every core.
    pub fn new(event: Event) -> Self {
        let monitor = ProgressHooks::default();
        Self { event, seed: None, games: None, jobs: None, log_hands: true, allow_commands: false, monitor }
    }

    /// Plays from this seed instead of the event's own. With neither, one is drawn.
    pub fn seed(self, seed: impl Into<String>) -> Self {
        Self { seed: Some(seed.into()), ..self }
    }

    /// Plays this many games instead of the event's own number.
    pub fn games(self, games: u32) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Plays at most this many games at once. It never changes a result.
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Whether to write `hands.csv`. The other files are the same either way.
    pub fn log_hands(self, log_hands: bool) -> Self {
        Self { log_hands, ..self }
    }

    /// Whether the event's command bots may run. They have no sandbox, so by default such an event
    /// is refused.
    pub fn allow_commands(self, allow_commands: bool) -> Self {
        Self { allow_commands, ..self }
    }

    /// Calls `report` ten times a second and once at the end, on the thread that started the run.
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.monitor.on_progress = Some(Arc::new(report));
        self
    }

    /// Lets `token` cancel the run. That is not an error: the results then cover the finished games.
    pub fn cancel_token(mut self, token: &CancelToken) -> Self {
        self.monitor.token = token.clone();
        self
    }

    /// Plays every game into `folder`, which must be new or empty.
    pub fn play(self, registry: &Registry, folder: impl AsRef<Path>) -> Result<Results> {
        let monitor = self.monitor.clone();
        let session = self.prepare(registry)?;
        let folder = LockedFolder::at(folder.as_ref())?;
        Ok(monitor.follow(None, |hooks| session.play(folder, hooks))?.results)
    }

    /// Plays every game without a run folder. The results are the same as those of [`Self::play`].
    pub fn play_in_memory(self, registry: &Registry) -> Result<Results> {
        let monitor = self.monitor.clone();
        let session = self.log_hands(false).prepare(registry)?;
        Ok(monitor.follow(None, |hooks| session.play_in_memory(hooks))?.results)
    }

    /// Checks the input and loads the bots. It writes nothing.
    #[doc(hidden)]
    pub fn prepare(self, registry: &Registry) -> Result<PreparedRun> {
        let games = self.games.unwrap_or(self.event.games());
        check_games(games)?;
        let seed = choose_seed(self.seed.as_deref(), &self.event)?;
        let event = self.event.with_games(games).with_bot_spellings(|typed| registry.spelling_of(typed))?;
        if !self.allow_commands {
            event.forbid_commands()?;
        }
        let field = Field::load(&event, registry)?;
        let manifest = first_manifest(&event, &seed, &field, self.log_hands);
        let capacity = ThreadCount::of_this_machine(&event, &field, self.jobs);
        Ok(PreparedRun {
            event,
            seed,
            field,
            manifest,
            start: Default::default(),
            capacity,
            time_limit: None,
            exploiter: None,
        })
    }
}

/// The seed that was given, or else the event's, or else a random one.
pub(crate) fn choose_seed(given: Option<&str>, event: &Event) -> Result<RunSeed> {
    match (given, event.seed()) {
        (Some(text), _) => RunSeed::new(text).map_err(Error::input),
        (None, Some(seed)) => Ok(seed.clone()),
        (None, None) => draw_seed(),
    }
}

pub fn draw_seed() -> Result<RunSeed> {
    draw_bits().map(RunSeed::from_bits)
}

pub fn draw_bits() -> Result<u128> {
    let mut bits = [0; 16];
    getrandom::fill(&mut bits)
        .map_err(|cause| Error::host(format_args!("no seed could be drawn: {cause}")))?;
    Ok(u128::from_le_bytes(bits))
}

fn first_manifest(event: &Event, seed: &RunSeed, field: &Field, hands_logged: bool) -> Manifest {
    let record = |(index, entrant): (usize, &Entrant)| EntrantRecord {
        name: entrant.name.clone(),
        params: entrant.params.clone(),
        bot: match field.program(index).map(|program| program.identity.clone()) {
            None => BotRecord::Human,
            Some(Identity::Compiled { bot, version }) => BotRecord::Compiled { bot, version },
            Some(Identity::Wasm { sha256 }) => BotRecord::Wasm { sha256 },
            Some(Identity::Command(CommandLine { words, folder, reuse, protocol })) => BotRecord::Command {
                command: words,
                folder: folder.to_string_lossy().into_owned(),
                reuse,
                protocol,
            },
        },
    };
    let entrants: Vec<_> = event.entrants().iter().enumerate().map(record).collect();
    Manifest {
        format_version: FORMAT_VERSION,
        arena_version: env!("CARGO_PKG_VERSION").to_owned(),
        wasmtime_version: WASMTIME_VERSION.to_owned(),
        play_version: PLAY_VERSION,
        wasi_argv0: event.limits().has_argv0,
        query_version: Some(event.limits().query_version),
        seed: seed.as_str().to_owned(),
        schedule: match event.rules() {
            _ if event.config().is_in_turn() => ScheduleKind::InTurn,
            GameRules::Cash(rules) if rules.duplicate => ScheduleKind::Duplicate,
            _ => ScheduleKind::Plain,
        },
        hands_logged,
        styles_counted: true,
        comparison: false,
        shard: None,
        shard_checksum: None,
        games_planned: event.games(),
        games_played: 0,
        last_hand: None,
        complete: false,
        event: EventRecord::new(event, &entrants),
        entrants,
    }
}
