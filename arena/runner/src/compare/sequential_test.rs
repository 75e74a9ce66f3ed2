//! Following a run as it is played, and ending it at a verdict.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use holdem_engine::director::Score;
use holdem_engine::luck::GameLuck;

use super::game_recorder::{GameRecord, GameRecorder};
use super::matchup::{Matchup, PairingMode};
use super::running_totals::{CurrentEstimate, RunningTotals};
use crate::error::Result;
use crate::executor::{GameObserver, StopCondition};
use crate::records::comparison::ComparisonLog;
use crate::records::hands::PlayedHand;

pub struct SequentialTest<'a> {
    pub matchup: &'a Matchup,
    /// Games that have been played wait here until all earlier games have been added to the totals.
    waiting: Mutex<BTreeMap<u32, GameRecord>>,
    totals: Mutex<(RunningTotals, Option<ComparisonLog>)>,
}

struct ObservedGame<'a> {
    test: &'a SequentialTest<'a>,
    number: u32,
    recorder: GameRecorder<'a>,
}

impl<'a> SequentialTest<'a> {
    /// The test writes `comparison.csv` into `folder`, if there is one.
    pub fn new(matchup: &'a Matchup, folder: Option<&Path>) -> Self {
        Self {
            matchup,
            waiting: Mutex::default(),
            totals: Mutex::new((RunningTotals::new(matchup), folder.map(ComparisonLog::in_folder))),
        }
    }

    pub fn so_far(&self) -> CurrentEstimate {
        lock(&self.totals).0.snapshot()
    }

    pub(super) fn finish(self) -> Result<RunningTotals> {
        let (totals, log) = self.totals.into_inner().unwrap_or_else(PoisonError::into_inner);
        log.map(ComparisonLog::close).transpose().map(|_| totals)
    }

    /// The next independent game, unless `game` is the first of a pair of tournaments.
    fn take(&self, game: u32) -> Option<GameRecord> {
        let take = |game| lock(&self.waiting).remove(&game).expect("a game is noted before it is written");
        if self.matchup.design != PairingMode::Tournament {
            return Some(take(game));
        }
        let [first, second] = game.is_multiple_of(2).then(|| [game - 1, game].map(take))?;
        Some(GameRecord {
            hands: first.hands + second.hands,
            sides: [first.sides[0], second.sides[1]],
            faults: std::array::from_fn(|index| first.faults[index] + second.faults[index]),
            ..first
        })
    }
}

impl StopCondition for SequentialTest<'_> {
    fn follow(&self, number: u32) -> Box<dyn GameObserver + '_> {
        Box::new(ObservedGame {
            test: self,
            number,
            recorder: GameRecorder::new(&self.matchup.event, self.matchup.design, self.matchup.blueprint),
        })
    }

    fn ends_after(&self, game: u32) -> Result<bool> {
        let Some(record) = self.take(game) else { return Ok(false) };
        let ((totals, log), rule) = (&mut *lock(&self.totals), self.matchup.rule);
        totals.add(&record);
        let known @ CurrentEstimate { games, hands, estimate, interval, raw_estimate, .. } =
            totals.snapshot();
        let (low, high) = interval.unzip();
        log.iter_mut().try_for_each(|log| log.add(games, hands, [estimate, low, high, raw_estimate]))?;
        Ok(known.is_enough_for(&rule))
    }
}

impl GameObserver for ObservedGame<'_> {
    fn output(&mut self, entrant: usize, lines: &[u8]) {
        self.recorder.output(entrant, lines);
    }

    fn hand(&mut self, hand: &PlayedHand<'_>) {
        self.recorder.hand(hand);
    }

    fn finish(self: Box<Self>, scores: &[Score], faults: &[u64]) -> usize {
        let record = self.recorder.finish(scores, faults);
        let output_bytes: usize =
            record.breakdown.costliest.iter().flat_map(|cost| &cost.output).map(String::len).sum();
        lock(&self.test.waiting).insert(self.number, record);
        GameLuck::BYTES + output_bytes
    }
}

/// After a panic the run only winds down, for which any state will do.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
