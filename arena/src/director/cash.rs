//! A cash game: a fixed line-up and fresh stacks every hand, at one table, at each rotation, or
//! with two bots taking one seat in turn.

use std::array;

use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{Chips, HandId};

use super::{Assignment, Participant, Seat, anonymous_ids};
use crate::event::{CashRules, Event};
use crate::rules::{PerPlayer, listed};
use crate::seeds::GameSeeds;

/// The participant in seat `s` of table `t`, both from 0, has index `t * seats + s`.
pub(super) struct Cash<'a> {
    rules: &'a CashRules,
    number: u32,
    seeds: GameSeeds,
    seats: usize,
    /// By participant.
    stacks: Vec<Chips>,
    round: u32,
    pub last_round: u32,
    /// How many tables have played this round.
    tables_done: usize,
    /// For each hand of one orbit, as far as that has been played. Later orbits repeat them.
    orders: Vec<Order>,
    next_order: usize,
}

/// A table in player order.
struct Order {
    seats: [Seat; MAX_PLAYERS],
    participants: [usize; MAX_PLAYERS],
    stacks: [Chips; MAX_PLAYERS],
}

impl<'a> Cash<'a> {
    pub fn start(
        event: &Event,
        rules: &'a CashRules,
        number: u32,
        seeds: GameSeeds,
        mut line_up: PerPlayer<usize>,
    ) -> (Self, Vec<Participant>) {
        let seats = line_up.len();
        seeds.seating().draw(&mut line_up, seats);
        let ids = anonymous_ids(&seeds, seats);
        let mut participants = Vec::new();
        for _ in 0..event.cash_tables() {
            // The id and the seed go with the seat, so duplicate tables differ only in who sits there.
            participants.extend(line_up.iter().enumerate().map(|(seat, &entrant)| Participant {
                entrant,
                id: ids[seat],
                seed: seeds.bot(1, Seat::from_index(seat).number()),
            }));
            if event.is_in_turn() {
                line_up.iter_mut().for_each(|entrant| *entrant = (*entrant).max(1));
            } else {
                line_up.rotate_right(1);
            }
        }
        let stacks =
            participants.iter().map(|participant| event.entrants()[participant.entrant].stack).collect();
        let last_round = rules.hands_per_game;
        let orders = Vec::with_capacity(participants.len());
        let cash = Self {
            rules,
            number,
            seeds,
            seats,
            stacks,
            round: 1,
            last_round,
            tables_done: 0,
            orders,
            next_order: 0,
        };
        (cash, participants)
    }

    /// Once the game is over, its last round if the rules would have had another.
    pub fn cut_short_at(&self) -> Option<u32> {
        (self.round < self.rules.hands_per_game).then_some(self.round)
    }

    #[inline(always)]
    pub fn next_hand(&mut self) -> Option<Assignment> {
        if self.tables_done * self.seats == self.stacks.len() {
            if self.round == self.last_round {
                return None;
            }
            self.round += 1;
            self.tables_done = 0;
        }
        if self.next_order == self.stacks.len() {
            self.next_order = 0;
        } else if self.next_order == self.orders.len() {
            self.orders.push(self.order());
        }
        let (order, deal_seed) = (&self.orders[self.next_order], self.seeds.deal(1, self.round));
        self.next_order += 1;
        self.tables_done += 1;
        Some(Assignment {
            id: HandId::new(self.number, self.tables_done as u32, self.round),
            deal_seed,
            level: self.rules.level,
            dead_small_blind: false,
            remaining: self.seats,
            seats: listed(self.seats, order.seats),
            participants: listed(self.seats, order.participants),
            stacks: listed(self.seats, order.stacks),
        })
    }

    /// Of the table that plays next.
    fn order(&self) -> Order {
        let seats: [usize; MAX_PLAYERS] =
            array::from_fn(|player| (self.round as usize - 1 + player) % self.seats);
        let participants = seats.map(|seat| self.tables_done * self.seats + seat);
        Order {
            seats: seats.map(Seat::from_index),
            participants,
            stacks: participants.map(|index| self.stacks[index]),
        }
    }
}
