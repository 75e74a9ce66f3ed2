//! Playing an event into a run folder, on every core, and reading the results back.

mod batch;
mod folder;
mod game;
mod in_order;
mod saved;
mod session;
mod table;
mod writer;

use std::num::NonZeroUsize;
use std::path::Path;

use crate::error::{Error, Result};
use crate::event::{Event, MAX_COUNT};
use crate::players::{Field, Registry};
use crate::seeds::RunSeed;
use crate::stats::Standings;
use crate::text::grouped;
pub(crate) use folder::NewFolder;
pub(crate) use saved::{SavedRun, pooled_standings};
pub(crate) use session::{Outcome, Progress, Session, Watcher};

/// Changes whenever a seed would play differently: a change to the rules, the director, the seeds,
/// the messages or the price of anything in fuel. Golden runs guard it.
const PLAY_VERSION: u32 = 1;

/// An event about to be played.
///
/// ```
/// use holdem_arena::{Event, Registry, Run};
///
/// let event = Event::from_toml(r#"entrants = [{ bot = "textbook" }, { bot = "call" }]"#)?;
/// # let scratch = tempfile::tempdir().unwrap();
/// # let folder = scratch.path();
/// let standings = Run::new(event).seed("friday").games(50).play(&Registry::house(), folder)?;
/// assert_eq!(standings.rows()[0].player, "textbook");
/// # Ok::<(), holdem_arena::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Run {
    event: Event,
    seed: Option<String>,
    games: Option<u32>,
    jobs: Option<NonZeroUsize>,
    log_hands: bool,
}

impl Run {
    /// The event as its file describes it, on every core.
    pub fn new(event: Event) -> Self {
        Self { event, seed: None, games: None, jobs: None, log_hands: true }
    }

    /// Plays from this seed instead of the event's own. With neither, one is drawn.
    pub fn seed(self, seed: impl Into<String>) -> Self {
        Self { seed: Some(seed.into()), ..self }
    }

    /// Plays so many games instead of the event's own number.
    pub fn games(self, games: u32) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Plays at most so many games at once. It never changes a result.
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Whether to write `hands.csv`. The other files are the same either way.
    pub fn log_hands(self, log_hands: bool) -> Self {
        Self { log_hands, ..self }
    }

    /// Plays every game into `folder`, which must be new or empty.
    pub fn play(self, registry: &Registry, folder: impl AsRef<Path>) -> Result<Standings> {
        let session = self.prepare(registry)?;
        Ok(session.play(NewFolder::at(folder.as_ref())?, &Watcher::default())?.standings)
    }

    /// Does all that can refuse the input, and writes nothing.
    pub(crate) fn prepare(self, registry: &Registry) -> Result<Session> {
        let games = self.games.unwrap_or(self.event.games());
        if !(1..=MAX_COUNT).contains(&games) {
            return Err(Error::input(format_args!(
                "the number of games must be from 1 to {}",
                grouped(MAX_COUNT)
            )));
        }
        let seed = match (&self.seed, self.event.seed()) {
            (Some(text), _) => RunSeed::new(text).map_err(Error::input)?,
            (None, Some(seed)) => seed.clone(),
            (None, None) => draw_seed()?,
        };
        let field = Field::load(&self.event, registry)?;
        Ok(Session::new(self.event.with_games(games), seed, field, self.jobs, self.log_hands))
    }
}

fn draw_seed() -> Result<RunSeed> {
    let mut bits = [0; 16];
    getrandom::fill(&mut bits)
        .map_err(|cause| Error::host(format_args!("no seed could be drawn: {cause}")))?;
    Ok(RunSeed::from_bits(u128::from_le_bytes(bits)))
}
