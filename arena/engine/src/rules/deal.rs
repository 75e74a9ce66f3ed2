//! The cards of one hand.

use arrayvec::ArrayVec;
use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{Card, CardSet, Rng, Street, Strength};

use super::PerPlayer;
use crate::config::{ConfigError, require};
use crate::seeds::DealSeed;

/// The cards of one hand: everyone's hole cards, and the whole board whether or not play reaches it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    holes: PerPlayer<[Card; 2]>,
    board: [Card; 5],
}

impl Deal {
    /// For no players, until it is dealt again.
    pub(crate) const BLANK: Self = Self { holes: PerPlayer::new_const(), board: [Card::ALL[0]; 5] };

    /// Cards that the caller chooses. `holes` is in player order, and no card may be given twice.
    pub fn new(holes: &[[Card; 2]], board: [Card; 5]) -> Result<Self, ConfigError> {
        let cards: CardSet = holes.as_flattened().iter().chain(&board).collect();
        require(cards.len() == 2 * holes.len() + board.len(), "a card is given twice")?;
        require(holes.len() <= MAX_PLAYERS, "a hand has at most 10 players")?;
        Ok(Self { holes: holes.iter().copied().collect(), board })
    }

    /// The cards that the arena deals from this seed.
    ///
    /// # Panics
    /// If there are more than 10 players.
    #[inline]
    pub fn from_seed(seed: DealSeed, players: usize) -> Self {
        let mut deal = Self::BLANK;
        deal.redeal(seed, players);
        deal
    }

    /// Draws again all but one player's hole cards and the board of `street`.
    pub(crate) fn resample(&mut self, kept_player: usize, street: Street, rng: &mut Rng) {
        let seen: CardSet = self.holes[kept_player].iter().chain(self.board(street)).collect();
        let mut deck: ArrayVec<Card, 52> =
            Card::ALL.into_iter().filter(|&card| !seen.contains(card)).collect();
        let count = 2 * self.holes.len() + self.board.len() - seen.len();
        let others = self.holes.iter_mut().enumerate().filter(|&(player, _)| player != kept_player);
        let hidden = others.flat_map(|(_, hole)| hole).chain(&mut self.board[street.board_len()..]);
        hidden.zip(rng.draw(&mut deck, count)).for_each(|(place, card)| *place = *card);
    }

    /// Deals one card at a time in player order, with a burn before the flop, turn and river.
    pub(crate) fn redeal(&mut self, seed: DealSeed, players: usize) {
        assert!(players <= MAX_PLAYERS, "a hand has at most 10 players");
        let mut deck = Card::ALL;
        let (holes, rest) = seed.rng().draw(&mut deck, 2 * players + 8).split_at(2 * players);
        let (firsts, seconds) = holes.split_at(players);
        self.holes.clear();
        self.holes.extend(firsts.iter().zip(seconds).map(|(&first, &second)| [first, second]));
        self.board = [rest[1], rest[2], rest[3], rest[5], rest[7]];
    }

    /// Each player's two cards, in player order.
    #[inline]
    pub fn holes(&self) -> &[[Card; 2]] {
        &self.holes
    }

    /// What a player's cards make with the board as far as `street`.
    #[inline]
    pub fn strength(&self, player: usize, street: Street) -> Strength {
        Strength::of(self.holes[player].iter().chain(self.board(street)).collect())
    }

    /// The [`Self::strength`] of each player.
    #[doc(hidden)]
    pub fn strengths(&self, street: Street) -> PerPlayer<Strength> {
        (0..self.holes.len()).map(|player| self.strength(player, street)).collect()
    }

    /// The board cards that `street` adds.
    pub fn dealt_on(&self, street: Street) -> &[Card] {
        &self.board(street)[[0, 0, 3, 4][street as usize]..]
    }

    /// The board as far as it is dealt on `street`.
    #[inline]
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
