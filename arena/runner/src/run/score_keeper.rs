//! Keeping only the scores, for a run that has no folder.

use holdem_engine::stats::Scoreboard;

use crate::error::Result;
use crate::event::Event;
use crate::executor::{OutputChunk, OutputSink, Progress};
use crate::saved::scoring;

pub(super) struct ScoreKeeper<'a> {
    event: &'a Event,
    hands_received: u64,
    pub board: Scoreboard,
    pub finished: Progress,
}

impl<'a> ScoreKeeper<'a> {
    pub fn new(event: &'a Event) -> Self {
        Self {
            event,
            hands_received: 0,
            board: scoring::blank_scoreboard(event),
            finished: Progress::default(),
        }
    }
}

impl OutputSink for ScoreKeeper<'_> {
    fn write(&mut self, batch: &OutputChunk) -> Result<()> {
        self.hands_received += batch.hands;
        if batch.ends_game {
            self.finished = Progress { games: self.finished.games + 1, hands: self.hands_received };
        }
        for (score, faults) in &batch.scores {
            scoring::tally(self.event, self.finished.games, score, *faults, &mut self.board);
        }
        Ok(())
    }
}
