//! Each player's chance at every moment of a hand, as if all cards were face up and nobody else folded.

use holdem_sdk::{Card, CardSet, Rng, Street, Strength};

use crate::rules::{Deal, PerPlayer};

/// Before the flop there are up to 1.7 million boards. This many give a standard error under 1 point.
const SAMPLED_BOARDS: usize = 3_000;
/// A whole pot, in a unit that any number of winners can share evenly.
const POT: u32 = 2_520;

/// The strength of each player who is still in, on each board that could come. One set of boards serves
/// a whole street, so folding a hand never lowers another's share.
pub(super) struct Odds(PerPlayer<Vec<Strength>>);

impl Odds {
    /// Folded cards are known too, so they never come.
    pub fn on(street: Street, deal: &Deal, folded: &[bool]) -> Self {
        let board: CardSet = deal.board(street).iter().collect();
        let holes: PerPlayer<CardSet> = deal.holes().iter().map(CardSet::from_iter).collect();
        let seen = holes.iter().fold(board, |seen, &hole| seen | hole);
        let mut deck: Vec<Card> = Card::ALL.into_iter().filter(|&card| !seen.contains(card)).collect();
        let with = |to_come: &[Card]| board | to_come.iter().collect();
        let boards: Vec<CardSet> = match street {
            Street::Preflop => {
                let mut rng = Rng::new(0);
                (0..SAMPLED_BOARDS).map(|_| with(rng.draw(&mut deck, 5))).collect()
            }
            Street::Flop => {
                let pairs = (0..deck.len()).flat_map(|turn| (0..turn).map(move |river| (turn, river)));
                pairs.map(|(turn, river)| with(&[deck[turn], deck[river]])).collect()
            }
            Street::Turn => deck.iter().map(|&river| with(&[river])).collect(),
            Street::River => vec![board],
        };
        let strengths = |(hole, &folded): (CardSet, &bool)| match folded {
            true => Vec::new(),
            false => boards.iter().map(|&board| Strength::of(board | hole)).collect(),
        };
        Self(holes.into_iter().zip(folded).map(strengths).collect())
    }

    pub fn fold(&mut self, player: usize) {
        self.0[player].clear();
    }

    /// Each player's mean share of a pot that all who are still in contest, from 0 to 1.
    pub fn shares(&self) -> PerPlayer<f64> {
        let mut best = self.0.iter().max_by_key(|own| own.len()).cloned().unwrap_or_default();
        for own in &self.0 {
            best.iter_mut().zip(own).for_each(|(best, &own)| *best = own.max(*best));
        }
        let mut winners = vec![0_u32; best.len()];
        for own in &self.0 {
            winners
                .iter_mut()
                .zip(own.iter().zip(&best))
                .for_each(|(count, (own, best))| *count += u32::from(own == best));
        }
        let prizes: Vec<u32> = winners.into_iter().map(|count| POT / count).collect();
        let share = |own: &Vec<Strength>| {
            let won = own
                .iter()
                .zip(&best)
                .zip(&prizes)
                .map(|((own, best), &prize)| if own == best { prize } else { 0 });
            f64::from(won.sum::<u32>()) / f64::from(POT) / best.len() as f64
        };
        self.0.iter().map(share).collect()
    }
}

#[cfg(test)]
mod tests {
    use holdem_sdk::equity;

    use super::*;
    use crate::seeds::{GameSeeds, RunSeed};

    #[test]
    fn a_fold_gives_its_share_to_the_others_whenever_it_comes() {
        let deal = Deal::from_seed(GameSeeds::new(&RunSeed::new("odds").unwrap(), 1).deal(1, 1), 4);
        let mut odds = Odds::on(Street::Flop, &deal, &[false; 4]);
        let before = odds.shares();
        odds.fold(0);
        let after = odds.shares();
        assert_eq!(after, Odds::on(Street::Flop, &deal, &[true, false, false, false]).shares());
        assert!(before[0] > 0.0 && after[0] == 0.0 && (after.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        assert!(after.iter().zip(&before).skip(1).all(|(after, before)| after >= before));
    }

    #[test]
    fn shares_are_exact_from_the_flop_on_and_close_before_it() {
        let seeds = GameSeeds::new(&RunSeed::new("odds").unwrap(), 1);
        for players in [2, 3, 9] {
            let deal = Deal::from_seed(seeds.deal(1, players as u32), players);
            for street in Street::ALL {
                let shares = Odds::on(street, &deal, &vec![false; players]).shares();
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
