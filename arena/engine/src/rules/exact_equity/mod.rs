//! Each player's exact equity at any moment of a hand, as if all cards were face up and nobody else folded.

mod boards;

use holdem_sdk::{CardSet, Rng, Street, Strength};

use super::{Deal, PerPlayer};
use boards::BoardClasses;

/// A whole pot, in a unit that any number of winners can share evenly.
const POT: u32 = 2_520;

/// How each player who is still in would do on the boards that could come.
pub struct ExactEquity {
    /// How many boards each class stands for. The boards of a class give everyone the same hand.
    weights: Vec<u32>,
    /// By player and then by class. Empty for a player who has folded.
    strengths: PerPlayer<Vec<Strength>>,
}

impl ExactEquity {
    /// Folded cards are known too, so they never come.
    pub fn on(street: Street, deal: &Deal, folded: &[bool]) -> Self {
        let holes: PerPlayer<CardSet> = deal.holes().iter().map(CardSet::from_iter).collect();
        let live: PerPlayer<usize> = (0..holes.len()).filter(|&player| !folded[player]).collect();
        Self::over(&boards::classes(deal.board(street).iter().collect(), &holes, &live), &holes, folded)
    }

    /// As [`Self::on`] where at most `rollouts` boards could come. Otherwise it is an estimate from that
    /// many random boards, which stay the same when players fold.
    pub fn estimate(street: Street, deal: &Deal, folded: &[bool], rollouts: usize, rng: &mut Rng) -> Self {
        let holes: PerPlayer<CardSet> = deal.holes().iter().map(CardSet::from_iter).collect();
        Self::over(
            &boards::at_most(rollouts, deal.board(street).iter().collect(), &holes, rng),
            &holes,
            folded,
        )
    }

    fn over(classes: &BoardClasses, holes: &[CardSet], folded: &[bool]) -> Self {
        let strengths = |(player, &hole): (usize, &CardSet)| match folded[player] {
            true => Vec::new(),
            false => classes.strengths(hole),
        };
        Self { weights: classes.weights(), strengths: holes.iter().enumerate().map(strengths).collect() }
    }

    pub fn fold(&mut self, player: usize) {
        self.strengths[player].clear();
    }

    /// Each player's mean share of a pot that all who are still in contest, from 0 to 1.
    pub fn shares(&self) -> PerPlayer<f64> {
        let mut best = self.strengths.iter().max_by_key(|own| own.len()).cloned().unwrap_or_default();
        for own in &self.strengths {
            best.iter_mut().zip(own).for_each(|(best, &own)| *best = own.max(*best));
        }
        let mut winners = vec![0_u32; best.len()];
        for own in &self.strengths {
            winners
                .iter_mut()
                .zip(own.iter().zip(&best))
                .for_each(|(count, (own, best))| *count += u32::from(own == best));
        }
        let prizes: Vec<u32> =
            winners.into_iter().zip(&self.weights).map(|(count, weight)| POT / count * weight).collect();
        let all_pots = f64::from(POT) * f64::from(self.weights.iter().sum::<u32>());
        let share = |own: &Vec<Strength>| {
            let won = own.iter().zip(&best).zip(&prizes);
            let won = won.map(|((own, best), &prize)| u64::from(prize * u32::from(own == best)));
            won.sum::<u64>() as f64 / all_pots
        };
        self.strengths.iter().map(share).collect()
    }
}

#[cfg(test)]
mod tests {
    use holdem_sdk::{equity, parse_cards};

    use super::*;
    use crate::seeds::{GameSeeds, RunSeed};

    fn deal_for(players: usize) -> Deal {
        let seeds = GameSeeds::new(&RunSeed::new("odds").unwrap(), 1);
        Deal::from_seed(seeds.deal(1, players as u32), players)
    }

    fn deal_of(cards: &str) -> Deal {
        let cards = parse_cards(cards).unwrap();
        let (holes, board) = cards.split_last_chunk().unwrap();
        Deal::new(holes.as_chunks().0, *board).unwrap()
    }

    #[test]
    fn a_fold_gives_its_share_to_the_others_whenever_it_comes() {
        for street in [Street::Preflop, Street::Flop] {
            let deal = deal_of("AhKh 7c7d Qs9s Jd5c 2h8h3sTcTd");
            let mut odds = ExactEquity::on(street, &deal, &[false; 4]);
            let before = odds.shares();
            odds.fold(0);
            let after = odds.shares();
            assert_eq!(after, ExactEquity::on(street, &deal, &[true, false, false, false]).shares());
            assert!(before[0] > 0.0 && after[0] == 0.0 && (after.iter().sum::<f64>() - 1.0).abs() < 1e-9);
            assert!(after.iter().zip(&before).skip(1).all(|(after, before)| after >= before));
        }
    }

    #[test]
    fn a_folded_card_never_comes() {
        // Of the two kings that would win on the river, the third player has folded one.
        let deal = deal_of("AsAh KsKh Kd3c 2c7d9h4s5d");
        assert_eq!(ExactEquity::on(Street::Turn, &deal, &[false, false, true]).shares()[1], 1.0 / 42.0);
    }

    #[test]
    fn an_estimate_is_exact_if_it_can_be_and_otherwise_within_its_error() {
        let mut rng = Rng::new(3);
        for (deal, street) in [2, 3, 9].map(deal_for).iter().flat_map(|deal| Street::ALL.map(|it| (deal, it)))
        {
            let exact = ExactEquity::on(street, deal, &[false; 9]).shares();
            let estimated = ExactEquity::estimate(street, deal, &[false; 9], 1_000, &mut rng).shares();
            let error = exact.iter().zip(&estimated).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
            assert!(error < 0.05 && (error == 0.0) == (street != Street::Preflop), "{street}: {error}");
        }
    }

    #[test]
    fn shares_are_those_of_counting_every_board() {
        let one_suit = deal_of("AsKs 5s4s 9s9h 2c3d7hJcQd");
        for deal in [2, 3, 6, 10].map(deal_for).into_iter().chain([one_suit]) {
            for street in Street::ALL {
                let shares = ExactEquity::on(street, &deal, &[false; 10]).shares();
                let counted = equity::exact(deal.holes(), deal.board(street)).unwrap();
                for (share, exact) in shares.iter().zip(counted) {
                    assert!((share - exact.share()).abs() < 1e-12, "{deal:?} {street}: {share}");
                }
            }
        }
    }
}
