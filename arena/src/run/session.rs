//! One sitting of a run: threads take whole games in turn, and the folder gets them in order.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread;

use super::PLAY_VERSION;
use super::batch::Batch;
use super::folder::NewFolder;
use super::game::{Stage, play_game};
use super::in_order::InOrder;
use super::saved::SavedRun;
use super::writer::Writer;

use crate::director::Schedule;
use crate::error::{Error, Result};
use crate::event::{Event, GameRules};
use crate::players::{Field, Identity, WASMTIME_VERSION};
use crate::records::manifest::{
    BotRecord, EntrantRecord, EventRecord, FORMAT_VERSION, Manifest, ScheduleKind,
};
use crate::records::standings;
use crate::seeds::RunSeed;
use crate::stats::Standings;

/// Each Wasm instance takes several memory mappings, and Linux allows a process 65,530.
const MAX_WASM_INSTANCES: usize = 4_000;
const MAX_THREADS: usize = 1_024;
/// As much as a main thread has, which is what bots' authors test with.
const THREAD_STACK_BYTES: usize = 8 << 20;

/// A run with its seed fixed and its bots loaded.
pub(crate) struct Session {
    event: Event,
    seed: RunSeed,
    field: Field,
    jobs: Option<NonZeroUsize>,
    log_hands: bool,
}

/// How a caller follows a run, and stops it.
#[derive(Default)]
pub(crate) struct Watcher<'a> {
    pub on_progress: Option<&'a (dyn Fn(Progress) + Sync)>,
    pub stop: Arc<AtomicBool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    pub games: u32,
    pub hands: u64,
}

/// What a session leaves behind. If it was stopped, that is the games that were finished.
pub(crate) struct Outcome {
    pub played: Progress,
    pub standings: Standings,
}

impl Session {
    pub(super) fn new(
        event: Event,
        seed: RunSeed,
        field: Field,
        jobs: Option<NonZeroUsize>,
        log_hands: bool,
    ) -> Self {
        Self { event, seed, field, jobs, log_hands }
    }

    pub fn event(&self) -> &Event {
        &self.event
    }

    pub fn seed(&self) -> &RunSeed {
        &self.seed
    }

    pub fn play(&self, folder: NewFolder, watcher: &Watcher<'_>) -> Result<Outcome> {
        let path = folder.path().to_owned();
        self.fill(folder, watcher)
            .map_err(|error| error.adding(format_args!("the run in {} is incomplete", path.display())))
    }

    fn fill(&self, folder: NewFolder, watcher: &Watcher<'_>) -> Result<Outcome> {
        let (path, mut manifest) = (folder.path().to_owned(), self.manifest());
        manifest.write(&path)?;
        folder.store_modules(&self.field)?;
        let mut writer = Writer::create(folder, &manifest)?;

        let played = self.play_games(&mut writer, watcher);
        let flushed = writer.flush();
        let finished = writer.drop_unfinished_game();
        manifest.games_played = finished.games;
        if let Err(error) = played.and(flushed) {
            // If this fails too, the first manifest stands, and it also says incomplete.
            let _ = manifest.write(&path);
            return Err(error);
        }

        let standings = SavedRun::new(&path, manifest.clone(), self.event.clone())?.standings()?;
        if finished.games == manifest.games_planned {
            let file = path.join(standings::FILE_NAME);
            std::fs::write(&file, standings::to_csv(&standings))
                .map_err(|cause| Error::writing(&file, cause))?;
            manifest.complete = true;
        }
        manifest.write(&path)?;
        Ok(Outcome { played: finished, standings })
    }

    fn play_games(&self, writer: &mut Writer, watcher: &Watcher<'_>) -> Result<()> {
        let threads = self.threads();
        let write = |batch: &Batch| {
            let progress = writer.write(batch)?;
            watcher.on_progress.inspect(|report| report(progress));
            Ok(())
        };
        let output = InOrder::new(1, threads, &watcher.stop, write);
        let (stage, next_game) = (Stage::new(&self.event, &self.field, self.log_hands), AtomicU32::new(1));
        let work = || {
            let (mut schedule, mut batch) = (Schedule::new(&self.event, &self.seed), Batch::default());
            output.halt_unless_ok(|| {
                loop {
                    let number = next_game.fetch_add(1, Ordering::Relaxed);
                    if number > self.event.games() {
                        return Ok(());
                    }
                    play_game(&stage, number, schedule.start(number), &mut batch, &output)?;
                }
            });
        };
        thread::scope(|scope| {
            for _ in 0..threads {
                output.halt_unless_ok(|| {
                    let thread =
                        thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn_scoped(scope, work);
                    Ok(thread
                        .map(drop)
                        .map_err(|cause| Error::host(format_args!("a thread could not start: {cause}")))?)
                });
            }
        });
        output.into_result()
    }

    fn threads(&self) -> usize {
        let wanted = self.jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let instances_a_game = match self.event.rules() {
            GameRules::Tournament(_) => self.field.wasm_entrants(),
            GameRules::Cash(_) => self.field.wasm_entrants().min(self.event.seats()) * self.event.seats(),
        };
        wanted
            .min(MAX_THREADS)
            .min(self.event.games() as usize)
            .min(MAX_WASM_INSTANCES / instances_a_game.max(1))
    }

    fn manifest(&self) -> Manifest {
        let entrants =
            self.event.entrants().iter().zip(self.field.identities()).map(|(entrant, identity)| {
                EntrantRecord {
                    name: entrant.name.clone(),
                    bot: match identity.clone() {
                        Identity::Compiled { bot, version } => BotRecord::Compiled { bot, version },
                        Identity::Wasm { sha256 } => BotRecord::Wasm { sha256 },
                    },
                }
            });
        let entrants: Vec<_> = entrants.collect();
        Manifest {
            format_version: FORMAT_VERSION,
            arena_version: env!("CARGO_PKG_VERSION").to_owned(),
            wasmtime_version: WASMTIME_VERSION.to_owned(),
            play_version: PLAY_VERSION,
            seed: self.seed.as_str().to_owned(),
            schedule: match self.event.rules() {
                GameRules::Cash(rules) if rules.duplicate => ScheduleKind::Duplicate,
                _ => ScheduleKind::Plain,
            },
            hands_logged: self.log_hands,
            games_planned: self.event.games(),
            games_played: 0,
            last_hand: None,
            complete: false,
            event: EventRecord::new(&self.event, &entrants),
            entrants,
        }
    }
}
