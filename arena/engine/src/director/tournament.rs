//! A tournament: rounds of one hand a table, until one player has every chip.

use holdem_sdk::{Chips, HandId};

use super::places::{Elimination, finishes};
use super::players_and_scores::anonymous_ids;
use super::table_balancing::TournamentTables;
use super::{Finish, HandAssignment, Participant};
use crate::config::{GameConfig, TournamentRules};
use crate::seeds::GameSeeds;

/// Participants are in the event's order.
#[derive(Clone, Debug)]
pub(super) struct Tournament {
    rules: TournamentRules,
    number: u32,
    seeds: GameSeeds,
    tables: TournamentTables,
    stacks: Vec<Chips>,
    exits: Vec<Option<Elimination>>,
    /// The last round that each player sat out alone.
    waited_in: Vec<Option<u32>>,
    round: u32,
    pub last_round: u32,
    /// How many of the open tables have had their turn this round.
    tables_done: usize,
    remaining: usize,
}

impl Tournament {
    pub fn start(
        config: &GameConfig,
        rules: &TournamentRules,
        number: u32,
        seeds: GameSeeds,
        entrants: &[usize],
    ) -> (Self, Vec<Participant>) {
        let count = entrants.len();
        let (tables, ids) =
            (TournamentTables::draw(count, config.seats(), seeds.seating()), anonymous_ids(&seeds, count));
        let mut participants = Vec::with_capacity(count);
        for &index in tables.open_tables() {
            for seat in tables.table(index).occupied() {
                let (player, seed) =
                    (tables.table(index).player(seat), seeds.bot(index as u32 + 1, seat.number()));
                participants.push(Participant { entrant: entrants[player], id: ids[player], seed });
            }
        }
        participants.sort_unstable_by_key(|participant| participant.entrant);
        let tournament = Self {
            rules: rules.clone(),
            number,
            seeds,
            tables,
            stacks: entrants.iter().map(|&entrant| config.stacks()[entrant]).collect(),
            exits: vec![None; count],
            waited_in: vec![None; count],
            round: 1,
            last_round: rules.max_rounds,
            tables_done: 0,
            remaining: count,
        };
        (tournament, participants)
    }

    pub fn assign(&mut self, hand: &mut HandAssignment) -> bool {
        loop {
            let Some(&index) = self.tables.open_tables().get(self.tables_done) else {
                if self.tables.players() == 1 || self.round == self.last_round {
                    return false;
                }
                self.start_next_round();
                continue;
            };
            self.tables_done += 1;
            if self.tables.table(index).len() > 1 {
                self.deal(index, hand);
                return true;
            }
            let waiting = self.due_big_blind(index);
            self.waited_in[waiting] = Some(self.round);
        }
    }

    pub fn finish_hand(&mut self, hand: &HandAssignment, stacks_after: &[Chips]) {
        for ((&player, &seat), &stack) in hand.participants.iter().zip(&hand.seats).zip(stacks_after) {
            if stack == Chips::ZERO {
                self.exits[player] =
                    Some(Elimination::Busted { round: self.round, starting_stack: self.stacks[player] });
                self.tables.knock_out(hand.id.table() as usize - 1, seat);
            }
            self.stacks[player] = stack;
        }
    }

    pub fn survivors(&self) -> usize {
        self.tables.players()
    }

    /// Once the game is over, its last round if the rules would have had another.
    pub fn cut_short_at(&self) -> Option<u32> {
        (self.survivors() > 1 && self.round < self.rules.max_rounds).then_some(self.round)
    }

    /// By participant.
    pub fn finishes(&self) -> Vec<Finish> {
        let exits = self
            .exits
            .iter()
            .zip(&self.stacks)
            .map(|(exit, &stack)| exit.unwrap_or(Elimination::Survived { stack }));
        finishes(&exits.collect::<Vec<_>>(), &self.rules)
    }

    fn deal(&mut self, index: usize, hand: &mut HandAssignment) {
        let (table, number) = (self.tables.table_mut(index), index as u32 + 1);
        let order = table.next_hand();
        hand.id = HandId::new(self.number, number, self.round);
        hand.deal_seed = self.seeds.deal(number, self.round);
        hand.level = self.rules.levels[self.rules.level_index(self.round)];
        (hand.dead_small_blind, hand.remaining) = (order.dead_small_blind, self.remaining);
        hand.clear_table();
        for &seat in &order.seats {
            hand.seat(seat, table.player(seat), self.stacks[table.player(seat)]);
        }
    }

    fn start_next_round(&mut self) {
        self.tables.rebalance();
        self.relieve_the_odd_one_out();
        self.round += 1;
        self.tables_done = 0;
        self.remaining = self.tables.players();
    }

    /// Nobody waits two rounds running: they swap with whoever waited longest ago, or never.
    fn relieve_the_odd_one_out(&mut self) {
        let last_wait = |table: usize| self.waited_in[self.due_big_blind(table)];
        let Some(lone) = self.tables.lone_table().filter(|&table| last_wait(table) == Some(self.round))
        else {
            return;
        };
        let longest_ago = self.tables.open_tables().iter().copied().min_by_key(|&table| last_wait(table));
        self.tables.swap_due(lone, longest_ago.expect("a table is open"));
    }

    fn due_big_blind(&self, table: usize) -> usize {
        let table = self.tables.table(table);
        table.player(table.due_big_blind())
    }
}
