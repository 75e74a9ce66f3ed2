//! Letting a caller follow each hand of a run, and end the run early at a game that does not depend on timing.

use std::sync::atomic::{AtomicBool, Ordering};

use holdem_engine::director::Score;

use super::ordered_output::OutputSink;
use super::output_chunk::OutputChunk;
use super::spill::SpillFiles;
use crate::error::Result;
use crate::records::hands::PlayedHand;

pub trait StopCondition: Sync {
    /// Called on the thread that is about to play the game.
    fn follow(&self, game: u32) -> Box<dyn GameObserver + '_>;

    /// Called for each game in turn once its rows are written. True if the run is complete with it.
    fn ends_after(&self, game: u32) -> Result<bool>;
}

pub trait GameObserver {
    /// Whole lines that a bot printed during the hand in play.
    fn output(&mut self, entrant: usize, lines: &[u8]);

    fn hand(&mut self, hand: &PlayedHand<'_>);

    /// `faults` is by score. Returns how many bytes are kept until the game's turn comes.
    fn finish(self: Box<Self>, scores: &[Score], faults: &[u64]) -> usize;
}

/// Passes games on until the stop condition ends the run. Games that other threads had begun are dropped.
pub(crate) struct StoppingSink<'a> {
    pub sink: &'a mut dyn OutputSink,
    pub stop_condition: Option<&'a dyn StopCondition>,
    pub stop: &'a AtomicBool,
    pub games: u32,
    pub has_ended: bool,
}

impl OutputSink for StoppingSink<'_> {
    fn write(&mut self, batch: &OutputChunk) -> Result<()> {
        if self.has_ended {
            return Ok(());
        }
        self.sink.write(batch)?;
        if let Some(stop_condition) = self.stop_condition.filter(|_| batch.ends_game) {
            self.games += 1;
            self.has_ended = stop_condition.ends_after(self.games)?;
            self.stop.fetch_or(self.has_ended, Ordering::Relaxed);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.sink.flush()
    }

    /// Games that the stop condition may drop are not worth writing to disk.
    fn spill(&self) -> Option<SpillFiles> {
        self.sink.spill().filter(|_| self.stop_condition.is_none())
    }
}
