//! Who plays one hand, with which chips, blinds and cards.

use holdem_sdk::host::Level;
use holdem_sdk::{Chips, HandId};

use super::table_seats::Seat;
use crate::rules::{PerPlayer, Setup, Structure};
use crate::seeds::DealSeed;

/// A hand that is ready to be dealt. Lists are in player order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HandAssignment {
    pub id: HandId,
    pub deal_seed: DealSeed,
    pub level: Level,
    pub dead_small_blind: bool,
    /// How many players had chips when the round began.
    pub remaining: usize,
    pub seats: PerPlayer<Seat>,
    /// Indexes into the game's participants.
    pub participants: PerPlayer<usize>,
    pub stacks: PerPlayer<Chips>,
}

impl HandAssignment {
    /// Room for the director to fill.
    pub fn blank() -> Self {
        Self {
            id: HandId::new(0, 0, 0),
            deal_seed: DealSeed::default(),
            level: Level::default(),
            dead_small_blind: false,
            remaining: 0,
            seats: PerPlayer::new(),
            participants: PerPlayer::new(),
            stacks: PerPlayer::new(),
        }
    }

    #[inline]
    pub fn setup(&self, structure: Structure) -> Setup {
        Setup::new(structure, &self.level, &self.stacks, self.dead_small_blind)
    }

    #[inline]
    pub(super) fn clear_table(&mut self) {
        self.seats.clear();
        self.participants.clear();
        self.stacks.clear();
    }

    /// Deals in the next player.
    #[inline]
    pub(super) fn seat(&mut self, seat: Seat, participant: usize, stack: Chips) {
        self.seats.push(seat);
        self.participants.push(participant);
        self.stacks.push(stack);
    }
}
