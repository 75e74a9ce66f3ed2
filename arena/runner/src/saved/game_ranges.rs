//! Reading a run on all cores. The journal says where each range of whole games starts.
//!
//! The journal is not trusted. A range counts only if its reader ends just where the next one starts, so
//! together they read the rows that one reader would. Whatever goes wrong is left for that one reader to report.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use super::SavedRun;
use crate::error::Result;
use crate::executor::{THREAD_STACK_BYTES, TICK};
use crate::records::journal::{Entry, Journal};
use crate::records::{CsvReader, RunFile};

/// Enough that finding a range costs little beside reading it.
pub(crate) const USUAL_RANGE_HANDS: u64 = 2_000;
/// So many that threads finish at about the same time.
const RANGES_PER_THREAD: u64 = 64;
/// Games differ in length, so threads need some room to run ahead.
const WAITING_PER_THREAD: usize = 3;
const FILES: [RunFile; 2] = [RunFile::Hands, RunFile::Faults];

/// Whole games in a row.
pub(crate) struct GameRange {
    before: Entry,
    after: Entry,
    last: Entry,
}

/// All of a run, in ranges.
pub(crate) struct GameRanges {
    journal: Journal,
    first: Entry,
    last: Entry,
    games_each: u32,
    threads: usize,
}

/// What the calling thread hears.
pub(crate) enum Progress<T> {
    Done(T),
    Waiting,
}

impl GameRange {
    pub fn games(&self) -> RangeInclusive<u32> {
        self.before.game + 1..=self.after.game
    }

    /// Counted from 1 through the whole run, as the journal has it.
    pub fn hand_numbers(&self) -> RangeInclusive<u64> {
        self.before.hands.saturating_add(1)..=self.after.hands
    }

    pub fn seek<const N: usize>(&self, run_file: RunFile, sheet: &mut CsvReader<N>) -> Result<()> {
        sheet.seek(self.before.lengths[run_file], self.before.hands)
    }

    /// Whether the sheet's current row is the first of the next range.
    pub fn ends_at<const N: usize>(&self, run_file: RunFile, sheet: &mut CsvReader<N>) -> Result<bool> {
        let (start, end) = (self.before.lengths[run_file], self.after.lengths[run_file]);
        Ok(match sheet.row()? {
            // The next reader would pass over a byte order mark before the id.
            Some(row) => {
                start.checked_add(row.bytes_after_seek()) == Some(end)
                    && row.cell(0).hand_id().is_ok()
                    && end < self.last.lengths[run_file]
            }
            None => end == self.last.lengths[run_file],
        })
    }
}

impl GameRanges {
    /// Each has about as many hands as `sizes` allows. `None` if one thread is as good, or the files are not as they were written.
    pub fn of(run: &SavedRun, sizes: RangeInclusive<u64>, threads: usize) -> Option<Self> {
        let (journal, lengths) = (Journal::open(run.folder()).ok()?, run.lengths());
        let (mut first, last) = (Entry::default(), journal.entry(run.games()).ok()??);
        for run_file in FILES.into_iter().filter(|&run_file| run.manifest().has(run_file)) {
            (run.has_own_header(run_file) && lengths[run_file] == last.lengths[run_file]).then_some(())?;
            first.lengths[run_file] = run_file.header().len() as u64;
        }
        let hands = (last.hands / (RANGES_PER_THREAD * threads as u64)).clamp(*sizes.start(), *sizes.end());
        let games_each = (hands * u64::from(last.game) / last.hands.max(1)).clamp(1, last.game.into()) as u32;
        let threads = threads.min(last.game.div_ceil(games_each) as usize);
        (run.manifest().complete && threads > 1).then_some(Self { journal, first, last, games_each, threads })
    }

    /// Each thread makes a reader, and gives it ranges. `on_progress` gets the results in order, until a reader
    /// gives `None`. Returns the journal's entry for the last game that was done.
    ///
    /// Then `stop` may hurry the readers that are still at work. It hears whether `on_progress` failed.
    pub fn read<T: Send, E, R: FnMut(&GameRange) -> Option<T>>(
        &self,
        new_reader: impl Fn() -> Option<R> + Sync,
        mut on_progress: impl FnMut(Progress<T>) -> Result<(), E>,
        stop: impl FnOnce(bool),
    ) -> Result<Entry, E> {
        let (jobs, queue) = mpsc::channel::<(GameRange, mpsc::Sender<T>)>();
        let queue = Mutex::new(queue);
        let next_job = || queue.lock().ok()?.recv().ok();
        let work = || {
            let mut reader = new_reader();
            while let Some((range, result)) = next_job() {
                // Nobody is listening once an earlier range has failed.
                let _ = reader.as_mut().and_then(|read| read(&range)).map(|done| result.send(done));
            }
        };
        thread::scope(|scope| {
            let spawn = || thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn_scoped(scope, work);
            let threads: Vec<_> = (0..self.threads).filter_map(|_| spawn().ok()).collect();
            let (mut ranges, mut waiting, mut done) = (self.all(), VecDeque::new(), self.first);
            let outcome = loop {
                for range in ranges.by_ref().take(WAITING_PER_THREAD * threads.len() - waiting.len()) {
                    let (result, receiver) = mpsc::channel();
                    waiting.push_back((range.after, receiver));
                    jobs.send((range, result)).expect("the queue outlives the scope");
                }
                let Some((after, receiver)) = waiting.front() else { break Ok(done) };
                let progress = match receiver.recv_timeout(TICK) {
                    Ok(result) => {
                        done = *after;
                        waiting.pop_front();
                        Progress::Done(result)
                    }
                    // A thread ends early only by a panic, which the scope passes on.
                    Err(RecvTimeoutError::Timeout) if !threads.iter().any(|thread| thread.is_finished()) => {
                        Progress::Waiting
                    }
                    Err(_) => break Ok(done),
                };
                if let Err(error) = on_progress(progress) {
                    break Err(error);
                }
            };
            stop(outcome.is_err());
            drop(jobs);
            while next_job().is_some() {}
            outcome
        })
    }

    /// They stop early where the journal has a gap.
    fn all(&self) -> impl Iterator<Item = GameRange> {
        let following = |before: Entry| {
            let game = before.game.saturating_add(self.games_each).min(self.last.game);
            let after = self.journal.entry(game).ok()?.filter(|_| game > before.game)?;
            Some(GameRange { before, after, last: self.last })
        };
        std::iter::successors(following(self.first), move |range| following(range.after))
    }
}
