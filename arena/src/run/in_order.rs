//! Putting the output of games that are played at once into the order of their numbers.
//!
//! There is no writer thread. Whoever plays the earliest unfinished game writes straight through.
//! Later games are held in memory up to a budget, and beyond it their threads wait.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::batch::Batch;
use crate::error::{Error, Result};

const HELD_BYTES_A_THREAD: usize = 2 << 20;

pub(super) struct InOrder<'a> {
    state: Mutex<State<'a>>,
    room: Condvar,
    budget: usize,
    stop: &'a AtomicBool,
}

/// Where batches go, in order.
pub(super) trait Sink: Send {
    fn write(&mut self, batch: &Batch) -> Result<()>;
    fn flush(&mut self) -> Result<()>;
}

struct State<'a> {
    sink: &'a mut dyn Sink,
    /// The earliest game that is not wholly written.
    head: u32,
    held: BTreeMap<u32, Vec<Batch>>,
    held_bytes: usize,
    waiters: usize,
    failure: Option<Error>,
}

/// Why a thread gives up.
pub(super) enum Halt {
    /// The caller asked, or another thread failed.
    Stopped,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Halt::Failed(error)
    }
}

impl<'a> InOrder<'a> {
    pub fn new(first_game: u32, threads: usize, stop: &'a AtomicBool, sink: &'a mut dyn Sink) -> Self {
        let state =
            State { sink, head: first_game, held: BTreeMap::new(), held_bytes: 0, waiters: 0, failure: None };
        Self { state: Mutex::new(state), room: Condvar::new(), budget: threads * HELD_BYTES_A_THREAD, stop }
    }

    #[inline]
    pub fn check(&self) -> Result<(), Halt> {
        if self.stop.load(Ordering::Relaxed) { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// Takes the next stretch of `game`'s output, and leaves `batch` empty.
    pub fn submit(&self, game: u32, batch: &mut Batch) -> Result<(), Halt> {
        let mut state = self.lock();
        self.check()?;
        while game != state.head && state.held_bytes >= self.budget {
            state.waiters += 1;
            state = self.room.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.waiters -= 1;
            self.check()?;
        }
        if game != state.head {
            state.held_bytes += batch.bytes();
            state.held.entry(game).or_default().push(batch.take());
            return Ok(());
        }
        // Stopping under the lock means that nothing is written after a write has failed.
        state.write_through(batch).inspect_err(|_| self.stop.store(true, Ordering::Relaxed))?;
        if state.waiters > 0 {
            self.room.notify_all();
        }
        batch.clear();
        Ok(())
    }

    /// Has the sink pass on what it holds.
    pub fn flush(&self) -> Result<(), Halt> {
        let mut state = self.lock();
        self.check()?;
        Ok(state.sink.flush().inspect_err(|_| self.stop.store(true, Ordering::Relaxed))?)
    }

    pub fn games_written(&self) -> u32 {
        self.lock().head - 1
    }

    /// Does one thread's work. If that fails or panics, the others are stopped too.
    pub fn halt_unless_ok(&self, work: impl FnOnce() -> Result<(), Halt>) {
        let guard = StopOnDrop(self);
        match work() {
            Ok(()) => std::mem::forget(guard),
            Err(Halt::Stopped) => {}
            Err(Halt::Failed(error)) => drop(self.lock().failure.get_or_insert(error)),
        }
    }

    /// The first failure, if any thread had one.
    pub fn into_result(self) -> Result<()> {
        self.lock().failure.take().map_or(Ok(()), Err)
    }

    /// After a panic the run only winds down, for which any state will do.
    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State<'_> {
    /// Writes a batch of the head game, and then all held batches that this has made next.
    fn write_through(&mut self, batch: &Batch) -> Result<()> {
        self.sink.write(batch)?;
        self.head += u32::from(batch.ends_game);
        while let Some(batches) = self.held.remove(&self.head) {
            for batch in batches {
                self.sink.write(&batch)?;
                self.held_bytes -= batch.bytes();
                self.head += u32::from(batch.ends_game);
            }
        }
        Ok(())
    }
}

struct StopOnDrop<'a, 'b>(&'a InOrder<'b>);

impl Drop for StopOnDrop<'_, '_> {
    fn drop(&mut self) {
        let _state = self.0.lock();
        self.0.stop.store(true, Ordering::Relaxed);
        self.0.room.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;
    use crate::records::Ledger;

    impl<F: FnMut(&Batch) -> Result<()> + Send> Sink for F {
        fn write(&mut self, batch: &Batch) -> Result<()> {
            self(batch)
        }

        fn flush(&mut self) -> Result<()> {
            Ok(())
        }
    }

    /// Plays games 1 to 4 on a thread each. Every game is several times the budget.
    fn play(mut write: impl Sink, first_game_waits: bool) -> Result<()> {
        let stop = AtomicBool::new(false);
        let output = InOrder::new(1, 1, &stop, &mut write);
        let play_game = |game: u32| {
            while game == 1 && first_game_waits && output.lock().waiters < 3 {
                thread::yield_now();
            }
            for part in 1..=8 {
                let mut batch =
                    Batch { hands: u64::from(game) * 10 + part, ends_game: part == 8, ..Batch::default() };
                batch.rows[Ledger::Hands].resize(1 << 20, 0);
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
            let write = |batch: &Batch| {
                written.push(batch.hands);
                Ok(())
            };
            play(write, first_game_waits).unwrap();
            assert_eq!(written, (1..=4).flat_map(|game| game * 10 + 1..=game * 10 + 8).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_failed_write_wakes_the_waiting_threads_and_is_the_last() {
        let mut writes = 0;
        let write = |_: &Batch| {
            writes += 1;
            Err(Error::host("disk full"))
        };
        assert_eq!(play(write, true).unwrap_err().to_string(), "disk full");
        assert_eq!(writes, 1);
    }
}
