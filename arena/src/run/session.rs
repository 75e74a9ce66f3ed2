//! One sitting of a run: threads take whole games in turn, and the folder gets them in order.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::batch::Batch;
use super::capacity::Capacity;
use super::folder::Claim;
use super::game::{Counter, Stage, play_game};
use super::human::Human;
use super::in_order::{Halt, InOrder, Sink};
use super::results::Results;
use super::saved::SavedRun;
use super::umpire::{Umpire, Umpired};
use super::writer::Writer;

use crate::director::Schedule;
use crate::error::{Error, Result};
use crate::event::Event;
use crate::players::{Field, Player};
use crate::records::manifest::Manifest;
use crate::records::{journal, standings, write_whole};
use crate::seeds::RunSeed;

/// How often progress is reported, and finished games reach the files however slow the next is.
const TICK: Duration = Duration::from_millis(100);
/// As much as a main thread has, which is what bots' authors test with.
const THREAD_STACK_BYTES: usize = 8 << 20;

/// A run with its seed fixed and its bots loaded.
pub(crate) struct Session {
    pub(super) event: Event,
    pub(super) seed: RunSeed,
    pub(super) field: Field,
    pub(super) manifest: Manifest,
    /// The last game that the folder holds already.
    pub(super) start: journal::Entry,
    pub(super) capacity: Capacity,
}

/// How a caller follows a run, and stops it.
pub(crate) struct Watcher<'a> {
    /// Called every [`TICK`], on the caller's thread.
    pub on_progress: &'a dyn Fn(Progress),
    pub stop: &'a AtomicBool,
    pub umpire: Option<&'a dyn Umpire>,
    /// For an event of one game at one table, with a human among its entrants.
    pub human: Option<&'a Mutex<dyn Human>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    pub games: u32,
    pub hands: u64,
}

/// What a session leaves behind. If it was stopped, that is the games that were finished.
pub(crate) struct Outcome {
    pub played: Progress,
    pub results: Results,
    /// Tournaments in this sitting that ended with several survivors.
    pub games_at_max_rounds: u32,
}

impl Session {
    pub fn event(&self) -> &Event {
        &self.event
    }

    pub fn seed(&self) -> &RunSeed {
        &self.seed
    }

    /// What the user should know before play starts.
    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.event.warnings().iter().chain(&self.capacity.warning)
    }

    /// How far an earlier sitting got.
    pub fn already_played(&self) -> Progress {
        self.start.into()
    }

    /// Refuses a bot that cannot start a game.
    pub fn check_starts(&self) -> Result<()> {
        self.event.entrants().iter().enumerate().try_for_each(|(index, entrant)| {
            let program = self.field.program(index);
            program.map_or(Ok(()), |program| Player::check_starts(program, &entrant.name, &self.event))
        })
    }

    /// Keeps slow bots from holding up the end of the hand in play.
    pub fn hurry(&self) {
        self.field.hurry();
    }

    pub fn play(&self, folder: Claim, watcher: &Watcher<'_>) -> Result<Outcome> {
        let path = folder.path().to_owned();
        self.fill(folder, watcher).map_err(|error| {
            let is_resumable = watcher.umpire.is_none() && watcher.human.is_none();
            let advice = if is_resumable { ", and --resume goes on with it" } else { "" };
            error.adding(format_args!("the run in {} is incomplete{advice}", path.display()))
        })
    }

    fn fill(&self, folder: Claim, watcher: &Watcher<'_>) -> Result<Outcome> {
        let (path, mut manifest) = (
            folder.path().to_owned(),
            Manifest { comparison: watcher.umpire.is_some(), ..self.manifest.clone() },
        );
        manifest.write(&path)?;
        folder.store_modules(self.field.modules())?;
        let mut writer = Writer::open(folder, &manifest, self.start)?;

        let stage = Stage::new(&self.event, &self.field, &self.manifest, watcher);
        let (umpire, stop, games) = (watcher.umpire, watcher.stop, self.start.game);
        let mut sink = Umpired { sink: &mut writer, umpire, stop, games, has_ended: false };
        let played = self.play_games(&stage, &mut sink, watcher);
        if sink.has_ended {
            manifest.end_after(sink.games);
        }
        manifest.last_hand = stage.last_hand.get().map(ToString::to_string);
        let flushed = writer.flush();
        let finished = writer.drop_unfinished_game();
        manifest.games_played = finished.games;
        if let Err(error) = played.and(flushed) {
            // If this fails too, the first manifest stands, and it also says incomplete.
            let _ = manifest.write(&path);
            return Err(error);
        }

        let mut results =
            Results::of(&SavedRun::new(&path, manifest.clone(), self.event.clone(), self.seed.clone())?)?;
        if finished.games == manifest.games_planned {
            writer.sync()?;
            write_whole(&path.join(standings::FILE_NAME), &standings::to_csv(results.standings()))?;
            (manifest.complete, results) = (true, results.completed());
        }
        manifest.write(&path)?;
        Ok(Outcome { played: finished, results, games_at_max_rounds: stage.games_at_max_rounds.into_inner() })
    }

    fn play_games(&self, stage: &Stage<'_>, sink: &mut dyn Sink, watcher: &Watcher<'_>) -> Result<()> {
        let counters: Vec<Counter> = (0..self.capacity.threads).map(|_| Counter::default()).collect();
        let output = InOrder::new(self.start.game + 1, counters.len(), watcher.stop, sink);
        let next_game = AtomicU32::new(self.start.game + 1);
        let work = |hands: &Counter| -> Result<(), Halt> {
            let (mut schedule, mut batch) = (Schedule::new(&self.event, &self.seed), Batch::default());
            loop {
                let number = next_game.fetch_add(1, Ordering::Relaxed);
                if number > self.event.games() {
                    return Ok(());
                }
                play_game(stage, number, schedule.start(number), &mut batch, &output, hands)?;
            }
        };
        thread::scope(|scope| {
            // Nothing is sent. The channel closes when the last thread has dropped its end.
            let (alive, any_alive) = mpsc::channel::<()>();
            for hands in &counters {
                let (alive, output, work) = (alive.clone(), &output, &work);
                let started =
                    thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn_scoped(scope, move || {
                        output.halt_unless_ok(|| work(hands));
                        drop(alive);
                    });
                let failed = |cause| Error::host(format_args!("a thread could not start: {cause}")).into();
                output.halt_unless_ok(|| started.map(drop).map_err(failed));
            }
            drop(alive);
            while any_alive.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                output.halt_unless_ok(|| output.flush());
                if output.check().is_err() {
                    self.field.interrupt();
                }
                let hands = self.start.hands + counters.iter().map(Counter::get).sum::<u64>();
                (watcher.on_progress)(Progress { games: output.games_written(), hands });
            }
        });
        output.into_result()
    }
}
