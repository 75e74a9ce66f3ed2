//! The players of a game, and what they take from it.

use holdem_sdk::GameStart;
use holdem_sdk::host::GameStartData;

use crate::config::GameConfig;
use crate::prize::Prize;
use crate::rules::PlayStyleCounts;
use crate::seeds::GameSeeds;

/// One player in a game. In a duplicate game, an entrant is a separate participant at each table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Participant {
    /// The entrant's index, from 0.
    pub entrant: usize,
    /// The id that opponents see.
    pub id: u32,
    /// The seed of the bot's own randomness.
    pub seed: u64,
}

/// One entrant's result in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The entrant's index, from 0.
    pub entrant: usize,
    /// How many hands the entrant was dealt into.
    pub hands: u64,
    /// Chips won, or lost if negative.
    pub net: i128,
    #[doc(hidden)]
    pub style: PlayStyleCounts,
    /// `None` in a cash game.
    pub finish: Option<Finish>,
}

/// Where a player finished in a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finish {
    /// From 1. Players who tie share the better place.
    pub place: usize,
    /// Players who tie split the prizes of the places that they cover.
    pub prize: Prize,
}

impl Participant {
    /// The same player with other randomness.
    #[doc(hidden)]
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// What this player is told before the first hand. A bot's `game_start` takes it.
    pub fn game_start<'a>(&self, config: &'a GameConfig) -> GameStart<'a> {
        let game = GameStartData {
            format: config.format(),
            betting: config.structure().betting(),
            id: self.id,
            entrants: config.players_per_game(),
            payouts: config.payout_points(),
            seed: self.seed,
            params: None,
        };
        game.into_view()
    }
}

/// The numbers from 1 to `count`, in an order that says nothing about who has them.
pub(super) fn anonymous_ids(seeds: &GameSeeds, count: usize) -> Vec<u32> {
    let mut ids: Vec<u32> = (1..=count as u32).collect();
    seeds.ids().draw(&mut ids, count);
    ids
}
