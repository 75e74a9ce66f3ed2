//! Where the chips of a comparison changed hands. It is a description, not a statistical test.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use holdem_engine::rules::position_name;
use holdem_engine::stats::rounded;
use holdem_sdk::{HandId, Street};

use crate::records::comparison::{Breakdown, BreakdownPart, CostlyHand};
use crate::records::hands::PlayedHand;

const COSTLIEST: usize = 5;

/// Each way of dividing the hands adds up to the raw difference.
#[derive(Clone, Debug, Default)]
pub struct BreakdownTotals {
    /// In player order.
    pub by_position: BTreeMap<(usize, &'static str), Subtotal>,
    pub by_last_street: [Subtotal; Street::ALL.len()],
    /// Without a showdown, and with one.
    pub by_showdown: [Subtotal; 2],
    /// The worst first.
    pub costliest: Vec<TwinHands>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Subtotal {
    pub hands: u64,
    /// The chips that these hands add to the first bot's lead.
    pub net: i128,
}

/// A hand of the first bot's, and its twin, in which the second bot had the same seat and cards.
#[derive(Clone, Debug)]
pub struct TwinHands {
    pub hand: HandId,
    pub net: i128,
    pub twin: HandId,
    pub twin_net: i128,
    /// The last lines that the first bot printed in its hand.
    pub output: Vec<String>,
}

impl BreakdownTotals {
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
    pub(super) fn consider(&mut self, cost: TwinHands) {
        if cost.chips() > self.costliest.get(COSTLIEST - 1).map_or(0, TwinHands::chips) {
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
        later.costliest.iter().for_each(|cost| self.consider(cost.clone()));
    }

    /// `own_hands` is how many hands the first bot played.
    pub(super) fn report(&self, big_blind: f64, own_hands: u64) -> Breakdown {
        let in_big_blinds = |chips: i128| chips as f64 / big_blind;
        let part = |(name, part): (&'static str, &Subtotal)| BreakdownPart {
            name: name.to_owned(),
            hands: part.hands,
            adds: rounded(100.0 * in_big_blinds(part.net) / own_hands as f64),
        };
        let cost = |cost: &TwinHands| CostlyHand {
            a_hand: cost.hand.to_string(),
            a_won: rounded(in_big_blinds(cost.net)),
            b_hand: cost.twin.to_string(),
            b_won: rounded(in_big_blinds(cost.twin_net)),
            a_output: cost.output.clone(),
        };
        Breakdown {
            position: self.by_position.iter().map(|(&(_, name), totals)| part((name, totals))).collect(),
            street: Street::ALL.map(Street::as_str).into_iter().zip(&self.by_last_street).map(part).collect(),
            showdown: ["no showdown", "showdown"].into_iter().zip(&self.by_showdown).map(part).collect(),
            costliest: self.costliest.iter().map(cost).collect(),
        }
    }
}

impl Subtotal {
    fn add(&mut self, other: Subtotal) {
        self.hands += other.hands;
        self.net += other.net;
    }
}

impl TwinHands {
    fn chips(&self) -> i128 {
        self.twin_net - self.net
    }
}
