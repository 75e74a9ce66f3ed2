//! The ways in which a PHH hand's pots may be split between its boards and its winners.
//!
//! `ranks` are by board and then by player, and the highest wins.

use holdem_engine::rules::{Hand, PerPlayer, Pots};
use holdem_sdk::Chips;

use crate::records::phh::FINE;

/// Any number of winners divides this.
const EVEN_PARTS: i128 = 2_520;

pub(super) struct PotSplit<'a> {
    hand: &'a Hand,
    pub pots: Pots,
}

impl<'a> PotSplit<'a> {
    pub fn new(hand: &'a Hand) -> Self {
        Self { hand, pots: hand.pots() }
    }

    /// What goes back to `player`, since nobody matched it.
    pub fn uncalled(&self, player: usize) -> Chips {
        self.pots.uncalled.filter(|&(bettor, _)| bettor == player).map_or(Chips::ZERO, |(_, chips)| chips)
    }

    /// A player's stack if they win nothing.
    pub fn kept(&self, player: usize) -> Chips {
        self.hand.stacks()[player] + self.uncalled(player)
    }

    /// The stacks when nothing smaller than `chip` is paid, which must divide every pot. Odd chips go
    /// one each from the first board on, and then from player 1 on.
    pub fn stacks<R: Ord>(&self, ranks: &[PerPlayer<R>], chip: u64) -> PerPlayer<Chips> {
        let mut stacks = self.kept_stacks();
        let boards = ranks.len() as u64;
        for mut pot in self.pots.pots.iter().copied() {
            let count = pot.chips.0 / chip;
            for (board, ranks) in (0..).zip(ranks) {
                pot.chips = Chips(count / boards + u64::from(board < count % boards));
                self.hand.shares(&pot, ranks).for_each(|(player, share)| stacks[player] += share * chip);
            }
        }
        stacks
    }

    /// The stacks as PokerKit pays them. It joins pots that have the same winners, and gives all odd
    /// chips to the first board and its first winner.
    pub fn stacks_with_odd_chips_together<R: Ord>(&self, ranks: &[PerPlayer<R>]) -> PerPlayer<Chips> {
        let mut stacks = self.kept_stacks();
        let winners_of = |pot| ranks.iter().map(|ranks| self.hand.winners(pot, ranks)).collect::<Vec<_>>();
        let pots: Vec<_> = self.pots.pots.iter().map(|pot| (pot.chips.0, winners_of(pot))).collect();
        let part = |chips: u64, parts: usize, index: usize| {
            chips / parts as u64 + if index == 0 { chips % parts as u64 } else { 0 }
        };
        for joined in pots.chunk_by(|a, b| a.1 == b.1) {
            let chips = joined.iter().map(|pot| pot.0).sum();
            for (board, winners) in joined[0].1.iter().enumerate() {
                for (index, &player) in winners.iter().enumerate() {
                    stacks[player] += Chips(part(part(chips, ranks.len(), board), winners.len(), index));
                }
            }
        }
        stacks
    }

    /// What `player` wins if chips can be cut up, in thousandths of a chip.
    pub fn exact_winnings<R: Ord>(&self, ranks: &[PerPlayer<R>], player: usize) -> i128 {
        let parts = self
            .pots_won(ranks, player)
            .map(|(chips, winners)| i128::from(chips) * FINE * EVEN_PARTS / i128::from(winners));
        parts.sum::<i128>() / (EVEN_PARTS * ranks.len() as i128)
    }

    /// What `player` wins if every odd `chip` goes their way.
    pub fn most_winnings<R: Ord>(&self, ranks: &[PerPlayer<R>], player: usize, chip: u64) -> Chips {
        let share =
            |(chips, winners): (u64, u64)| (chips / chip).div_ceil(ranks.len() as u64).div_ceil(winners);
        Chips(self.pots_won(ranks, player).map(share).sum::<u64>() * chip)
    }

    /// For each board on which `player` wins a pot, its chips and its number of winners.
    fn pots_won<R: Ord>(&self, ranks: &[PerPlayer<R>], player: usize) -> impl Iterator<Item = (u64, u64)> {
        let contests = self.pots.pots.iter().flat_map(move |pot| ranks.iter().map(move |ranks| (pot, ranks)));
        contests.filter_map(move |(pot, ranks)| {
            let winners = self.hand.winners(pot, ranks);
            winners.contains(&player).then_some((pot.chips.0, winners.len() as u64))
        })
    }

    fn kept_stacks(&self) -> PerPlayer<Chips> {
        (0..self.hand.stacks().len()).map(|player| self.kept(player)).collect()
    }
}
