//! Each player's chance at every moment of a hand, as if all cards were face up and nobody else folded.

use holdem_sdk::{Card, CardSet, Rng, Street, Strength};

use crate::rules::{Deal, PerPlayer};

/// Before the flop there are up to 1.7 million boards. This many give a standard error under 1 point.
const SAMPLED_BOARDS: usize = 3_000;

/// Everyone's strength on each board that could still come. One set of boards serves a whole street,
/// so folding a hand never lowers another's share.
pub(super) struct Odds {
    players: usize,
    strengths: Vec<Strength>,
}

impl Odds {
    /// Folded cards are known too, so they never come.
    pub fn on(street: Street, deal: &Deal) -> Self {
        let board: CardSet = deal.board(street).iter().collect();
        let holes: PerPlayer<CardSet> = deal.holes().iter().map(CardSet::from_iter).collect();
        let seen = holes.iter().fold(board, |seen, &hole| seen | hole);
        let mut deck: Vec<Card> = Card::ALL.into_iter().filter(|&card| !seen.contains(card)).collect();
        let mut strengths = Vec::new();
        let mut add = |to_come: &[Card]| {
            let board = board | to_come.iter().collect();
            strengths.extend(holes.iter().map(|&hole| Strength::of(board | hole)));
        };
        match street {
            Street::Preflop => {
                let mut rng = Rng::new(0);
                (0..SAMPLED_BOARDS).for_each(|_| add(rng.draw(&mut deck, 5)));
            }
            Street::Flop => {
                for (index, &turn) in deck.iter().enumerate() {
                    deck[..index].iter().for_each(|&river| add(&[turn, river]));
                }
            }
            Street::Turn => deck.iter().for_each(|&river| add(&[river])),
            Street::River => add(&[]),
        }
        Self { players: holes.len(), strengths }
    }

    /// Each player's mean share of a pot that all who have not `folded` contest, from 0 to 1.
    pub fn shares(&self, folded: &[bool]) -> PerPlayer<f64> {
        let live: PerPlayer<usize> = (0..self.players).filter(|&player| !folded[player]).collect();
        let (mut shares, boards) =
            (PerPlayer::from_iter(folded.iter().map(|_| 0.0)), self.strengths.chunks(self.players));
        let count = boards.len() as f64;
        for strengths in boards {
            let best = live.iter().map(|&player| strengths[player]).max();
            let winners = live.iter().filter(|&&player| Some(strengths[player]) == best);
            let share = 1.0 / winners.clone().count() as f64;
            winners.for_each(|&player| shares[player] += share);
        }
        shares.into_iter().map(|total| total / count).collect()
    }
}

#[cfg(test)]
mod tests {
    use holdem_sdk::equity;

    use super::*;
    use crate::seeds::{GameSeeds, RunSeed};

    #[test]
    fn shares_are_exact_from_the_flop_on_and_close_before_it() {
        let seeds = GameSeeds::new(&RunSeed::new("odds").unwrap(), 1);
        for players in [2, 3, 9] {
            let deal = Deal::from_seed(seeds.deal(1, players as u32), players);
            for street in Street::ALL {
                let shares = Odds::on(street, &deal).shares(&vec![false; players]);
                let tolerance = if street == Street::Preflop { 0.025 } else { 1e-9 };
                for (share, exact) in
                    shares.iter().zip(equity::exact(deal.holes(), deal.board(street)).unwrap())
                {
                    assert!((share - exact.share()).abs() < tolerance, "{players} {street}: {share}");
                }
            }
        }
    }
}
