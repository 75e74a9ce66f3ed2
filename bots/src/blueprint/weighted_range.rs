//! The holes that a player may have, and how one hand fares against them.

use holdem_sdk::equity::{for_each_board, ways_to_draw};
use holdem_sdk::{Card, CardSet, Rng, Strength};

/// Leaves a standard error of about 1% of the pot.
const SHOWDOWNS: usize = 2_000;

/// Each hole with its probability.
pub(super) struct WeightedRange(Vec<(CardSet, f64)>);

impl WeightedRange {
    pub fn new(weights: impl ExactSizeIterator<Item = ([Card; 2], f64)>) -> Self {
        let mut holes = Vec::with_capacity(weights.len());
        let possible = weights.filter(|&(_, weight)| weight > 0.0);
        holes.extend(
            possible.map(|([first, second], weight)| (CardSet::EMPTY.with(first).with(second), weight)),
        );
        let scale = 1.0 / holes.iter().map(|(_, weight)| weight).sum::<f64>();
        holes.iter_mut().for_each(|(_, weight)| *weight *= scale);
        Self(holes)
    }

    /// For each of the `deals`, the probability that the player holds none of its cards.
    pub fn chances_without(&self, deals: &[CardSet]) -> Vec<f64> {
        let mut chances = vec![0.0; deals.len()];
        // In this order no sum waits for the one before it.
        for &(hole, chance) in &self.0 {
            for (sum, &cards) in chances.iter_mut().zip(deals) {
                *sum += if hole.is_disjoint(cards) { chance } else { 0.0 };
            }
        }
        chances
    }

    /// The chance that `own` wins minus the chance that it loses, against the holes that a whole `board` allows.
    pub fn lead_on_the_river(&self, own: CardSet, board: CardSet) -> f64 {
        let (lead, chance) = self.showdown(own, board);
        lead / chance.max(f64::MIN_POSITIVE)
    }

    /// The same once `board` is run out from the `unseen` cards, which include the player's. It is exact if that
    /// takes few showdowns, and else an estimate whose mean is exact.
    pub fn lead(&self, own: CardSet, board: CardSet, unseen: &[Card], rng: &mut Rng) -> f64 {
        let to_come = 5 - board.len();
        let run_outs = ways_to_draw(to_come, unseen.len() - 2);
        if run_outs <= SHOWDOWNS / self.0.len() {
            let mut lead = 0.0;
            for_each_board(board, unseen, &mut |board| lead += self.showdown(own, board).0);
            return lead / run_outs as f64;
        }
        // Evenly spaced points in the range give each hole its share of the showdowns.
        let (mut owed, mut lead) = (rng.below(1 << 32) as f64 / (1_u64 << 32) as f64, 0);
        for &(hole, chance) in &self.0 {
            owed += chance * SHOWDOWNS as f64;
            while owed >= 1.0 {
                let (mut board, mut left) = (board, to_come);
                while left > 0 {
                    let card = unseen[rng.below(unseen.len() as u64) as usize];
                    if !(board | hole).contains(card) {
                        (board, left) = (board.with(card), left - 1);
                    }
                }
                lead += Strength::of(own | board).cmp(&Strength::of(hole | board)) as i32;
                owed -= 1.0;
            }
        }
        f64::from(lead) / SHOWDOWNS as f64
    }

    /// Over the holes that a whole `board` allows: the sum of those that `own` beats minus those that beat it, and
    /// the sum of them all.
    fn showdown(&self, own: CardSet, board: CardSet) -> (f64, f64) {
        let own = Strength::of(own | board);
        let (mut lead, mut total) = (0.0, 0.0);
        for &(hole, chance) in self.0.iter().filter(|(hole, _)| hole.is_disjoint(board)) {
            lead += chance * f64::from(own.cmp(&Strength::of(hole | board)) as i8);
            total += chance;
        }
        (lead, total)
    }
}
