//! Whether the size of a bet gives the bettor's strength away.

use std::collections::BTreeMap;

use holdem_engine::stats::{ClusteredMean, Confidence};
use holdem_sdk::{Betting, Street};

use super::decision::ReviewedHand;
use super::gain::{Examples, Gain, Played};
use super::hand_class::BetSize;
use super::report::{BetSizeStrength, Leak, LeakKind, Part};
use super::wording;

/// Sound players use their sizes with somewhat different hands, so a smaller gap is no fault.
const LEAST_GAP: f64 = 0.3;
/// Up to this many pots, the size of an all-in says more of the stack than of the cards.
const ALL_IN_POTS: u64 = 2;
/// Each of two shares could be wrong in either direction.
const BOUNDS_PER_SIZE: usize = 4;

/// The first bets of the flop, turn and river, against one opponent.
#[derive(Default)]
pub(super) struct SizeTally(BTreeMap<Street, [SizeSums; BetSize::ALL.len()]>);

#[derive(Default)]
struct SizeSums {
    own: Bets,
    /// The bets of all other sizes.
    others: Bets,
    /// The largest pots in which a bet of this size was weak, and those in which it was strong.
    examples: [Examples; 2],
}

#[derive(Default)]
struct Bets {
    strong: ClusteredMean,
    /// For a caller who beats just the weak hands.
    calling: Gain,
}

impl SizeTally {
    pub fn add(&mut self, hand: &ReviewedHand, player: usize) {
        if hand.betting == Betting::FixedLimit {
            return;
        }
        for (_, bet) in hand.decisions_of(player) {
            let step = &bet.step;
            let is_first_bet = bet.street > Street::Preflop && bet.is_raise() && bet.raises == 0;
            if !is_first_bet || bet.opponents > 1 || (step.all_in && step.paid <= step.pot * ALL_IN_POTS) {
                continue;
            }
            let (size, is_strong) =
                (BetSize::of(step.paid, step.pot), hand.class(bet).is_top_pair_or_better());
            let (price, pot) = (hand.in_big_blinds(bet.risk()), hand.in_big_blinds(step.pot));
            let all_sizes = self.0.entry(bet.street).or_default();
            all_sizes[size as usize].examples[usize::from(is_strong)].offer(pot, hand.id);
            for (other, sums) in BetSize::ALL.into_iter().zip(all_sizes) {
                let bets = if other == size { &mut sums.own } else { &mut sums.others };
                bets.strong.add(hand.id.game(), is_strong.into());
                bets.calling.add(
                    hand.id.game(),
                    if is_strong { -price } else { pot + price },
                    pot + 2.0 * price,
                );
            }
        }
    }

    pub fn tests(&self) -> usize {
        let is_tested =
            |sums: &&SizeSums| sums.own.strong.has_interval() && sums.others.strong.has_interval();
        BOUNDS_PER_SIZE * self.0.values().flatten().filter(is_tested).count()
    }

    pub fn leaks(&self, confidence: Confidence, played: Played) -> Vec<Leak> {
        let mut leaks = Vec::new();
        for (&street, all_sizes) in &self.0 {
            // Of two sizes that tell equally much, the larger is named.
            let sizes = BetSize::ALL.into_iter().zip(all_sizes).rev();
            leaks.extend(sizes.filter_map(|(size, sums)| sums.leak(street, size, confidence, played)));
        }
        leaks
    }

    pub fn strengths(&self) -> Vec<BetSizeStrength> {
        let of_size = |size: BetSize| {
            let streets =
                self.0.iter().map(|(street, sums)| (street.as_str(), &sums[size as usize].own.strong));
            let (name, label, _) = wording::size(size);
            BetSizeStrength { size: name, label, by_street: Part::list(streets) }
        };
        BetSize::ALL.into_iter().map(of_size).filter(|size| !size.by_street.is_empty()).collect()
    }
}

impl SizeSums {
    fn leak(&self, street: Street, size: BetSize, confidence: Confidence, played: Played) -> Option<Leak> {
        let shares = [self.own.strong.mean()?, self.others.strong.mean()?];
        let means_strength = shares[0] > shares[1];
        let (strong, weak) =
            if means_strength { (&self.own, &self.others) } else { (&self.others, &self.own) };
        let gap = strong.strong.share_interval(confidence)?.0 - weak.strong.share_interval(confidence)?.1;
        // A caller who cannot see the size calls all these bets or none. One who can gains the lesser of
        // what calling the weak ones wins and what folding to the strong ones saves.
        let (won, [saved, high, low]) =
            (weak.calling.per_100(played)?, strong.calling.per_100(played)?.map(|it| -it));
        let [worth, low, high] = [won[0].min(saved), won[1].min(low), won[2].min(high)];
        let counts = [self.own.strong.count(), self.others.strong.count()];
        (gap > LEAST_GAP && low > 0.0).then(|| {
            let (summary, evidence) = wording::size_tell(street, size, shares, counts);
            Leak {
                kind: LeakKind::SizeTell,
                street: street.as_str(),
                summary,
                evidence,
                decisions: counts[0] + counts[1],
                worth,
                low,
                high,
                hands: self.examples[usize::from(means_strength)].hands(),
            }
        })
    }
}
