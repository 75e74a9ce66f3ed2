//! Replaying one hand of a saved run.

mod replayed_hand;
mod trace;

use std::path::PathBuf;

use crate::error::Result;
use crate::players::Registry;
use crate::saved::SavedRun;
pub use replayed_hand::{BotFault, LogLine, NotRerun, ReplayedHand};
pub use trace::{LineOfPlay, LineOutcome, ReplayTrace, Swap, parse_hand_id, replay};

/// A hand of a saved run that is about to be played again, as by `arena replay`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Replay {
    folder: PathBuf,
    hand_id: String,
    swap: Option<(String, String)>,
}

impl Replay {
    /// `hand_id` is written as in `hands.csv`: `g3t2h41` is game 3, table 2, round 41.
    pub fn new(folder: impl Into<PathBuf>, hand_id: impl Into<String>) -> Self {
        Self { folder: folder.into(), hand_id: hand_id.into(), swap: None }
    }

    /// Lets `bot` decide this hand for `player`. It is a name in the registry, the path of a `.wasm`
    /// file, or `cmd:` and a command, which runs without a sandbox.
    pub fn swap(self, player: impl Into<String>, bot: impl Into<String>) -> Self {
        Self { swap: Some((player.into(), bot.into())), ..self }
    }

    /// Plays the hand. Bots have memory, so they first play the earlier hands of its game.
    pub fn play(self, registry: &Registry) -> Result<ReplayedHand> {
        let run = SavedRun::open(&self.folder)?;
        let id = parse_hand_id(&run, &self.hand_id)?;
        let swap = self.swap.map(|(player, bot)| Swap::new(run.event(), &player, &bot)).transpose()?;
        Ok(ReplayedHand::new(run.event(), &replay(&run, registry, id, swap.as_ref())?))
    }
}
