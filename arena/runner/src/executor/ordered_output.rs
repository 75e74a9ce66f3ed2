//! Putting the output of games that are played at once into the order of their numbers.
//!
//! There is no writer thread. Whoever plays the earliest unfinished game writes straight through,
//! and then writes whatever was held for that game to end. Later games are held in memory up to half
//! of a budget. Beyond that their rows go to disk and only a note of each batch is held, and once
//! the notes fill the other half, at over a gigabyte of rows a thread, their threads wait.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::output_chunk::OutputChunk;
use super::spill::{SpillFiles, SpilledRows};
use crate::error::{Error, Result};
use crate::records::PerRunFile;

const HELD_BYTES_A_THREAD: usize = 4 << 20;
/// Fewer rows than this are not worth a trip to the disk.
const MIN_SPILT_BYTES: usize = 4 << 10;

pub(super) struct OrderedOutput<'a> {
    state: Mutex<State>,
    /// Apart from the state, so that later games go on while the disk is busy.
    sink: Mutex<&'a mut dyn OutputSink>,
    spill: Option<SpillFiles>,
    room: Condvar,
    threads: usize,
    budget: usize,
    stop: &'a AtomicBool,
}

/// Where batches go, in order.
pub(crate) trait OutputSink: Send {
    fn write(&mut self, batch: &OutputChunk) -> Result<()>;
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }

    /// Room on the sink's own disk. The system's temporary folder may well be memory.
    fn spill(&self) -> Option<SpillFiles> {
        None
    }
}

#[derive(Default)]
struct State {
    /// The earliest game that is not wholly written.
    head: u32,
    /// Whether a thread is writing. If not, nothing is held of the head game.
    is_writing: bool,
    held: BTreeMap<u32, VecDeque<HeldBatch>>,
    held_bytes: usize,
    waiters: usize,
    failure: Option<Error>,
}

struct HeldBatch {
    batch: OutputChunk,
    /// The batch's rows, if it is without them.
    spilt: Option<SpilledRows>,
}

/// Why a thread gives up.
pub(super) enum StopReason {
    /// The caller asked, or another thread failed.
    Stopped,
    Failed(Error),
}

impl From<Error> for StopReason {
    fn from(error: Error) -> Self {
        StopReason::Failed(error)
    }
}

impl<'a> OrderedOutput<'a> {
    pub fn new(first_game: u32, threads: usize, stop: &'a AtomicBool, sink: &'a mut dyn OutputSink) -> Self {
        Self {
            state: Mutex::new(State { head: first_game, ..State::default() }),
            spill: sink.spill(),
            sink: Mutex::new(sink),
            room: Condvar::new(),
            threads,
            budget: threads * HELD_BYTES_A_THREAD,
            stop,
        }
    }

    #[inline]
    pub fn check(&self) -> Result<(), StopReason> {
        if self.stop.load(Ordering::Relaxed) { Err(StopReason::Stopped) } else { Ok(()) }
    }

    /// Takes the next stretch of `game`'s output, and leaves `batch` empty.
    pub fn submit(&self, game: u32, batch: &mut OutputChunk) -> Result<(), StopReason> {
        let mut state = self.lock();
        self.check()?;
        while self.must_wait(&state, game) {
            state.waiters += 1;
            state = self.room.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.waiters -= 1;
            self.check()?;
        }
        let has_room = state.held_bytes < self.budget / 2;
        let held = if state.is_free_for(game) {
            state.is_writing = true;
            drop(state);
            self.with_sink(|sink| sink.write(batch))?;
            state = self.lock();
            state.head += u32::from(batch.ends_game);
            batch.clear();
            return self.write_held(state);
        } else if has_room {
            HeldBatch { batch: batch.take(), spilt: None }
        } else {
            // Counted meanwhile, or every thread could pass the budget at once.
            let bytes = batch.bytes();
            state.held_bytes += bytes;
            drop(state);
            let held = self.set_aside(batch);
            state = self.lock();
            state.held_bytes -= bytes;
            self.wake_waiters(&state);
            held
        };
        state.held_bytes += held.bytes();
        // Most games are one batch, and the usual first capacity would quadruple their notes.
        state.held.entry(game).or_insert_with(|| VecDeque::with_capacity(1)).push_back(held);
        // The game's turn may have come meanwhile.
        if state.is_free_for(game) { self.write_held(state) } else { Ok(()) }
    }

    /// Has the sink pass on what it holds.
    pub fn flush(&self) -> Result<(), StopReason> {
        self.with_sink(|sink| sink.flush())
    }

    pub fn games_written(&self) -> u32 {
        self.lock().head - 1
    }

    /// Does one thread's work. If that fails or panics, the others are stopped too.
    pub fn halt_unless_ok(&self, work: impl FnOnce() -> Result<(), StopReason>) {
        let guard = StopOnDrop(self);
        match work() {
            Ok(()) => std::mem::forget(guard),
            Err(StopReason::Stopped) => {}
            Err(StopReason::Failed(error)) => drop(self.lock().failure.get_or_insert(error)),
        }
    }

    /// The first failure, if any thread had one.
    pub fn into_result(self) -> Result<()> {
        self.lock().failure.take().map_or(Ok(()), Err)
    }

    /// A game that is far ahead of a busy sink waits too, since spilling would only slow the disk more.
    fn must_wait(&self, state: &State, game: u32) -> bool {
        let outruns_the_disk = state.is_writing && (game - state.head) as usize > self.threads;
        let allowance = if outruns_the_disk { self.budget / 2 } else { self.budget };
        !state.is_free_for(game) && state.held_bytes >= allowance
    }

    /// Rows that the disk will not take stay in memory, where the budget soon holds their thread back.
    fn set_aside(&self, batch: &mut OutputChunk) -> HeldBatch {
        let spill = self.spill.as_ref().filter(|_| batch.row_bytes() >= MIN_SPILT_BYTES);
        let spilt = spill.and_then(|spill| spill.put(&batch.rows).ok());
        HeldBatch { batch: if spilt.is_some() { batch.take_without_rows() } else { batch.take() }, spilt }
    }

    /// Writes held batches for as long as one is next.
    fn write_held<'b>(&'b self, mut state: MutexGuard<'b, State>) -> Result<(), StopReason> {
        let mut spare_rows = PerRunFile::default();
        loop {
            let next = state.take_next();
            state.is_writing = next.is_some();
            self.wake_waiters(&state);
            let Some(held) = next else { return Ok(()) };
            drop(state);
            let (bytes, ends_game) = (held.bytes(), held.batch.ends_game);
            match held.spilt {
                None => self.with_sink(|sink| sink.write(&held.batch))?,
                Some(spilt) => {
                    let lost = |cause| Error::host(format_args!("rows set aside on disk are lost: {cause}"));
                    spilt.read_into(&mut spare_rows).map_err(lost)?;
                    let batch = OutputChunk { rows: spare_rows, ..held.batch };
                    self.with_sink(|sink| sink.write(&batch))?;
                    spare_rows = batch.rows;
                }
            }
            state = self.lock();
            state.held_bytes -= bytes;
            state.head += u32::from(ends_game);
        }
    }

    fn wake_waiters(&self, state: &State) {
        if state.waiters > 0 {
            self.room.notify_all();
        }
    }

    /// Stopping under the sink's lock means that nothing is written after a write has failed.
    fn with_sink(&self, work: impl FnOnce(&mut dyn OutputSink) -> Result<()>) -> Result<(), StopReason> {
        let mut sink = self.sink.lock().map_err(|_| StopReason::Stopped)?;
        self.check()?;
        Ok(work(*sink).inspect_err(|_| self.stop.store(true, Ordering::Relaxed))?)
    }

    /// After a panic the run only winds down, for which any state will do.
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Whether `game` may be written now.
    fn is_free_for(&self, game: u32) -> bool {
        game == self.head && !self.is_writing
    }

    fn take_next(&mut self) -> Option<HeldBatch> {
        let mut batches = self.held.first_entry().filter(|batches| *batches.key() == self.head)?;
        let next = batches.get_mut().pop_front();
        if batches.get().is_empty() {
            batches.remove();
        }
        next
    }
}

impl HeldBatch {
    fn bytes(&self) -> usize {
        self.batch.bytes() + size_of::<Option<SpilledRows>>()
    }
}

struct StopOnDrop<'a, 'b>(&'a OrderedOutput<'b>);

impl Drop for StopOnDrop<'_, '_> {
    fn drop(&mut self) {
        let _state = self.0.lock();
        self.0.stop.store(true, Ordering::Relaxed);
        self.0.room.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};
    use std::{iter, thread};

    use super::*;
    use crate::records::RunFile;

    impl<F: FnMut(&OutputChunk) -> Result<()> + Send> OutputSink for F {
        fn write(&mut self, batch: &OutputChunk) -> Result<()> {
            self(batch)
        }
    }

    /// Plays games 1 to 4 on a thread each. Every game is twice the budget.
    fn play(mut write: impl OutputSink, first_game_waits: bool) -> Result<()> {
        let stop = AtomicBool::new(false);
        let output = OrderedOutput::new(1, 1, &stop, &mut write);
        let play_game = |game: u32| {
            while game == 1 && first_game_waits && output.lock().waiters < 3 {
                thread::yield_now();
            }
            for part in 1..=8 {
                let mut batch = OutputChunk {
                    hands: u64::from(game) * 10 + part,
                    ends_game: part == 8,
                    ..OutputChunk::default()
                };
                batch.rows[RunFile::Hands].resize(1 << 20, 0);
                output.submit(game, &mut batch)?;
                assert!(output.lock().held_bytes < output.budget + (2 << 20));
            }
            Ok(())
        };
        thread::scope(|scope| {
            for game in (1..=4).rev() {
                let (output, play_game) = (&output, &play_game);
                scope.spawn(move || output.halt_unless_ok(|| play_game(game)));
            }
        });
        output.into_result()
    }

    #[test]
    fn a_slow_first_game_holds_the_others_back_and_order_is_kept() {
        for first_game_waits in [true, false] {
            let mut written = Vec::new();
            let write = |batch: &OutputChunk| {
                written.push(batch.hands);
                Ok(())
            };
            play(write, first_game_waits).unwrap();
            assert_eq!(written, (1..=4).flat_map(|game| game * 10 + 1..=game * 10 + 8).collect::<Vec<_>>());
        }
    }

    /// Keeps all rows, and offers `folder` to spill into.
    struct Keeper {
        folder: PathBuf,
        rows: PerRunFile<Vec<u8>>,
    }

    impl OutputSink for Keeper {
        fn write(&mut self, batch: &OutputChunk) -> Result<()> {
            RunFile::ALL.into_iter().for_each(|run_file| self.rows[run_file].extend(&batch.rows[run_file]));
            Ok(())
        }

        fn spill(&self) -> Option<SpillFiles> {
            Some(SpillFiles::new(self.folder.clone()))
        }
    }

    /// One of the `parts` of a game, with rows that no other has.
    fn part_of(game: u32, part: u32, parts: u32) -> OutputChunk {
        let mut batch = OutputChunk { ends_game: part == parts, ..OutputChunk::default() };
        batch.rows[RunFile::Hands] = format!("{game} {part},").repeat(25_000).into();
        batch.rows[RunFile::Faults] = format!("{part} {game},").into();
        batch
    }

    /// Plays each game in so many `parts`, and checks what was written.
    fn check_written(
        folder: &Path,
        parts: &[u32],
        play: impl FnOnce(&OrderedOutput<'_>, &(dyn Fn(u32) + Sync)),
    ) {
        let keeper = || Keeper { folder: folder.to_owned(), rows: PerRunFile::default() };
        let batches = |game: u32| {
            let parts = parts[game as usize - 1];
            (1..=parts).map(move |part| part_of(game, part, parts))
        };
        let (stop, mut written, mut expected) = (AtomicBool::new(false), keeper(), keeper());
        let output = OrderedOutput::new(1, 1, &stop, &mut written);
        play(&output, &|game| {
            batches(game).for_each(|mut batch| assert!(output.submit(game, &mut batch).is_ok()));
        });
        assert_eq!((output.games_written() as usize, output.lock().held_bytes), (parts.len(), 0));
        output.into_result().unwrap();
        (1..=parts.len() as u32).flat_map(batches).for_each(|batch| expected.write(&batch).unwrap());
        assert!(written.rows == expected.rows);
    }

    #[test]
    fn games_far_beyond_the_budget_wait_on_disk_and_leave_no_file() {
        let folder = tempfile::tempdir().unwrap();
        check_written(folder.path(), &[2, 100, 1, 100], |output, play_game| {
            [4, 3, 2].into_iter().for_each(play_game);
            assert!(output.lock().held_bytes < output.budget);
            assert_eq!(folder.path().read_dir().unwrap().count(), 0);
            play_game(1);
        });
    }

    #[test]
    fn threads_keep_the_order_of_uneven_games_whether_or_not_the_disk_takes_rows() {
        let folder = tempfile::tempdir().unwrap();
        let parts = [90, 1, 1, 40, 2, 1, 60, 1, 3, 1, 30, 1];
        for folder in [folder.path().to_owned(), folder.path().join("absent")] {
            check_written(&folder, &parts, |_, play_game| {
                let games = Mutex::new(1..=parts.len() as u32);
                let work = || iter::from_fn(|| games.lock().unwrap().next()).for_each(play_game);
                thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(work))));
            });
        }
    }

    #[test]
    fn a_failed_write_wakes_the_waiting_threads_and_is_the_last() {
        let mut writes = 0;
        let write = |_: &OutputChunk| {
            writes += 1;
            Err(Error::host("disk full"))
        };
        assert_eq!(play(write, true).unwrap_err().to_string(), "disk full");
        assert_eq!(writes, 1);
    }
}
