//! A cash game: a fixed line-up and fresh stacks every hand, at one table, at each rotation, or
//! with two bots taking one seat in turn.

use holdem_sdk::{Chips, HandId};

use super::players_and_scores::anonymous_ids;
use super::{HandAssignment, Participant, Seat};
use crate::config::{CashRules, GameConfig};
use crate::rules::PerPlayer;
use crate::seeds::GameSeeds;

/// The participant in seat `s` of table `t`, both from 0, has index `t * seats + s`.
#[derive(Clone, Debug)]
pub(super) struct CashGame {
    rules: CashRules,
    number: u32,
    seeds: GameSeeds,
    seats: usize,
    /// By participant.
    stacks: Vec<Chips>,
    round: u32,
    pub last_round: u32,
    /// How many tables have played this round.
    tables_done: usize,
}

impl CashGame {
    pub fn start(
        config: &GameConfig,
        rules: CashRules,
        number: u32,
        seeds: GameSeeds,
        mut line_up: PerPlayer<usize>,
    ) -> (Self, Vec<Participant>) {
        let seats = line_up.len();
        seeds.seating().draw(&mut line_up, seats);
        let ids = anonymous_ids(&seeds, seats);
        let mut participants = Vec::new();
        for _ in 0..config.cash_tables() {
            // The id and the seed go with the seat, so duplicate tables differ only in who sits there.
            participants.extend(line_up.iter().enumerate().map(|(seat, &entrant)| Participant {
                entrant,
                id: ids[seat],
                seed: seeds.bot(1, Seat::from_index(seat).number()),
            }));
            if config.is_in_turn() {
                line_up.iter_mut().for_each(|entrant| *entrant = (*entrant).max(1));
            } else {
                line_up.rotate_right(1);
            }
        }
        let stacks = participants.iter().map(|participant| config.stacks()[participant.entrant]).collect();
        let last_round = rules.hands_per_game;
        (Self { rules, number, seeds, seats, stacks, round: 1, last_round, tables_done: 0 }, participants)
    }

    /// Once the game is over, its last round if the rules would have had another.
    pub fn cut_short_at(&self) -> Option<u32> {
        (self.round < self.rules.hands_per_game).then_some(self.round)
    }

    #[inline]
    pub fn assign(&mut self, hand: &mut HandAssignment) -> bool {
        if self.tables_done * self.seats == self.stacks.len() {
            if self.round == self.last_round {
                return false;
            }
            self.round += 1;
            self.tables_done = 0;
        }
        let first_participant = self.tables_done * self.seats;
        self.tables_done += 1;

        hand.id = HandId::new(self.number, self.tables_done as u32, self.round);
        hand.deal_seed = self.seeds.deal(1, self.round);
        (hand.level, hand.dead_small_blind, hand.remaining) = (self.rules.level, false, self.seats);
        let stacks = &self.stacks[first_participant..][..self.seats];
        let mut seat = ((self.round - 1) % self.seats as u32) as usize;
        hand.clear_table();
        for _ in 0..self.seats {
            hand.seat(Seat::from_index(seat), first_participant + seat, stacks[seat]);
            seat = if seat + 1 == self.seats { 0 } else { seat + 1 };
        }
        true
    }
}
