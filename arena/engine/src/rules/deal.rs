//! The cards of one hand.

use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{Card, Street, Strength};

use super::PerPlayer;
use crate::seeds::DealSeed;

/// Everyone's hole cards, and the whole board whether or not play reaches it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    holes: PerPlayer<[Card; 2]>,
    board: [Card; 5],
}

impl Deal {
    /// For no players, until it is dealt again.
    pub const BLANK: Self = Self { holes: PerPlayer::new_const(), board: [Card::ALL[0]; 5] };

    #[inline]
    pub fn from_seed(seed: DealSeed, players: usize) -> Self {
        let mut deal = Self::BLANK;
        deal.redeal(seed, players);
        deal
    }

    /// Deals one card at a time in player order, with a burn before the flop, turn and river.
    pub fn redeal(&mut self, seed: DealSeed, players: usize) {
        assert!(players <= MAX_PLAYERS, "a hand has at most 10 players");
        let mut deck = Card::ALL;
        let (holes, rest) = seed.rng().draw(&mut deck, 2 * players + 8).split_at(2 * players);
        let (firsts, seconds) = holes.split_at(players);
        self.holes.clear();
        self.holes.extend(firsts.iter().zip(seconds).map(|(&first, &second)| [first, second]));
        self.board = [rest[1], rest[2], rest[3], rest[5], rest[7]];
    }

    #[cfg(test)]
    pub fn from_cards(holes: &[[Card; 2]], board: [Card; 5]) -> Self {
        Self { holes: holes.iter().copied().collect(), board }
    }

    pub fn holes(&self) -> &[[Card; 2]] {
        &self.holes
    }

    /// What a player's cards make with the board as far as `street`.
    #[inline]
    pub fn strength(&self, player: usize, street: Street) -> Strength {
        Strength::of(self.holes[player].iter().chain(self.board(street)).collect())
    }

    /// The board cards that `street` adds.
    pub fn dealt_on(&self, street: Street) -> &[Card] {
        &self.board(street)[[0, 0, 3, 4][street as usize]..]
    }

    /// The board as far as it is dealt on `street`.
    pub fn board(&self, street: Street) -> &[Card] {
        &self.board[..street.board_len()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeds::{GameSeeds, RunSeed};

    #[test]
    fn every_card_is_equally_likely_in_every_position() {
        const ROUNDS: u32 = 20_800;
        const TABLES: u32 = 5;
        let seeds = GameSeeds::new(&RunSeed::new("chi-square").unwrap(), 1);
        let mut counts = [[0.0_f64; 52]; 23];
        for (table, round) in (1..=TABLES).flat_map(|table| (1..=ROUNDS).map(move |round| (table, round))) {
            let deal = Deal::from_seed(seeds.deal(table, round), 9);
            for (position, card) in deal.holes.as_flattened().iter().chain(&deal.board).enumerate() {
                counts[position][card.index()] += 1.0;
            }
        }
        let expected = f64::from(ROUNDS * TABLES) / 52.0;
        let chi_squares =
            counts.map(|row| row.iter().map(|count| (count - expected).powi(2) / expected).sum::<f64>());
        // With 51 degrees of freedom, each bound is passed about once in 10,000 times.
        assert!(chi_squares.iter().all(|chi_square| (21.5..97.5).contains(chi_square)), "{chi_squares:?}");
        // The sum has a mean of 1,173 and a standard deviation near 49.
        assert!((1_000.0..1_350.0).contains(&chi_squares.iter().sum::<f64>()));
    }
}
