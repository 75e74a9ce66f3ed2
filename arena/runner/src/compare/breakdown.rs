//! Where the chips of a comparison changed hands. This describes, and tests nothing.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use holdem_engine::rules::position_name;
use holdem_sdk::{HandId, Street};

use crate::records::hands::PlayedHand;

const COSTLIEST: usize = 5;

/// Each way of dividing the hands adds up to the raw difference.
#[derive(Clone, Debug, Default)]
pub struct Breakdown {
    /// In player order.
    pub by_position: BTreeMap<(usize, &'static str), Subtotal>,
    pub by_last_street: [Subtotal; Street::ALL.len()],
    /// Without a showdown, and with one.
    pub by_showdown: [Subtotal; 2],
    /// The worst first.
    pub costliest: Vec<CostlyHand>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Subtotal {
    pub hands: u64,
    /// The chips that these hands add to the first bot's lead.
    pub net: i128,
}

/// A hand of the first bot's, and its twin, in which the second bot had the same seat and cards.
#[derive(Clone, Copy, Debug)]
pub struct CostlyHand {
    pub hand: HandId,
    pub net: i128,
    pub twin: HandId,
    pub twin_net: i128,
}

impl Breakdown {
    pub(super) fn add(&mut self, hand: &PlayedHand<'_>, player: usize, net: i128) {
        let position = position_name(player, hand.entrants.len(), hand.assignment.dead_small_blind);
        // An all-in is decided where the betting ended, however many cards follow.
        let last_street =
            hand.fold_by(player).or(hand.moves.last()).map_or(Street::Preflop, |played| played.street());
        for part in [
            self.by_position.entry((player, position)).or_default(),
            &mut self.by_last_street[last_street as usize],
            &mut self.by_showdown
                [usize::from(!hand.ending.shown.is_empty() && hand.fold_by(player).is_none())],
        ] {
            part.add(Subtotal { hands: 1, net });
        }
    }

    /// Of equal costs, the earlier is kept.
    pub(super) fn consider(&mut self, cost: CostlyHand) {
        if cost.chips() > self.costliest.get(COSTLIEST - 1).map_or(0, CostlyHand::chips) {
            self.costliest.push(cost);
            self.costliest.sort_by_key(|cost| Reverse(cost.chips()));
            self.costliest.truncate(COSTLIEST);
        }
    }

    pub(super) fn merge(&mut self, later: &Self) {
        later
            .by_position
            .iter()
            .for_each(|(&position, &part)| self.by_position.entry(position).or_default().add(part));
        let own = self.by_last_street.iter_mut().chain(&mut self.by_showdown);
        own.zip(later.by_last_street.iter().chain(&later.by_showdown)).for_each(|(own, &part)| own.add(part));
        later.costliest.iter().for_each(|&cost| self.consider(cost));
    }
}

impl Subtotal {
    fn add(&mut self, other: Subtotal) {
        self.hands += other.hands;
        self.net += other.net;
    }
}

impl CostlyHand {
    fn chips(&self) -> i128 {
        self.twin_net - self.net
    }
}
