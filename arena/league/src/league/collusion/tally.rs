//! One night's hands, added up for each pair of entrants.

use std::collections::BTreeMap;

use holdem_engine::rules::{Hand, PerPlayer};
use holdem_runner::error::{Error, Result};
use holdem_runner::records::hands::PlayedHand;
use holdem_runner::saved::{HandLog, SavedRun};
use holdem_sdk::HandId;

use super::cards::EquityCache;
use super::chances::{FavourChance, find_chances};
use super::ordered_pairs;
use super::patterns::{GRADES, Pattern};
use super::score::FavourCost;
use super::situation::Situation;

const HANDS_LISTED: usize = 3;

/// By entrant, and then by opponent.
pub(super) struct NightTally(pub Vec<Vec<PairTally>>);

#[derive(Clone, Default)]
pub(super) struct PairTally {
    pub shared_hands: u64,
    /// In big blinds, and below zero for a gain.
    pub net_loss: f64,
    patterns: [PatternTally; Pattern::ALL.len()],
}

#[derive(Clone, Default)]
pub(super) struct PatternTally {
    pub situations: BTreeMap<Situation, Count>,
    /// For the favours of each grade or higher.
    pub costs: [FavourCost; GRADES],
    pub examples: Examples,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Count {
    pub chances: u32,
    /// Those of each grade or higher.
    pub favours: [u32; GRADES],
}

/// The hands with the costliest favours, costliest first.
#[derive(Clone, Default)]
pub(super) struct Examples(pub Vec<Example>);

#[derive(Clone, Copy)]
pub(super) struct Example {
    pub night: u32,
    pub hand: HandId,
    cost: f64,
}

impl NightTally {
    pub fn read(run: &SavedRun, night: u32) -> Result<Self> {
        let entrants = run.event().entrants().len();
        let mut tally = Self(vec![vec![PairTally::default(); entrants]; entrants]);
        let mut equities = EquityCache::new();
        HandLog::require(run, 1)?.replay_actions(|hand, _, _| {
            tally.add_losses(&hand);
            let start = Hand::new(&hand.assignment.setup(run.event().structure()));
            find_chances(&hand, start, &mut equities, |chance| tally.add_chance(night, &hand, &chance));
            Ok::<(), Error>(())
        })?;
        Ok(tally)
    }

    /// Each loss goes to the hand's winners in proportion to their gains.
    fn add_losses(&mut self, hand: &PlayedHand<'_>) {
        let big_blind = hand.assignment.level.big_blind.as_f64();
        let nets: PerPlayer<f64> =
            (0..hand.entrants.len()).map(|player| hand.net(player) as f64 / big_blind).collect();
        let gains: f64 = nets.iter().filter(|&&net| net > 0.0).sum();
        for (from, to) in ordered_pairs(nets.len()) {
            let pair = &mut self.0[hand.entrants[from]][hand.entrants[to]];
            pair.shared_hands += 1;
            if nets[from] * nets[to] < 0.0 {
                pair.net_loss -= nets[from] * nets[to].abs() / gains;
            }
        }
    }

    fn add_chance(&mut self, night: u32, hand: &PlayedHand<'_>, chance: &FavourChance) {
        let pair = &mut self.0[hand.entrants[chance.from]][hand.entrants[chance.to]];
        let tally = &mut pair.patterns[chance.pattern as usize];
        let count = tally.situations.entry(chance.situation).or_default();
        count.chances += 1;
        let Some(favour) = &chance.favour else { return };
        for grade in 0..=favour.grade {
            count.favours[grade] += 1;
            tally.costs[grade] += FavourCost { net: favour.cost, gross: favour.cost.abs() };
        }
        tally.examples.offer(Example { night, hand: hand.assignment.id, cost: favour.cost });
    }
}

impl PairTally {
    pub fn pattern(&self, pattern: Pattern) -> &PatternTally {
        &self.patterns[pattern as usize]
    }
}

impl Examples {
    pub fn offer(&mut self, example: Example) {
        let place = self.0.partition_point(|other| other.cost >= example.cost);
        let is_new = self.0.iter().all(|other| (other.night, other.hand) != (example.night, example.hand));
        if place < HANDS_LISTED && is_new {
            self.0.truncate(HANDS_LISTED - 1);
            self.0.insert(place, example);
        }
    }
}
