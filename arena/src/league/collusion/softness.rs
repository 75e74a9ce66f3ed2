//! Soft play: betting and raising less against one opponent, when only the two are left after the flop.

use holdem_sdk::{Action, Street, strength};

use super::{Examples, Lead, ordered_pairs};
use crate::records::hands::PlayedHand;
use crate::rules::{PerPlayer, Step};

/// By player, then by opponent.
pub(super) struct Softness(Vec<Vec<Duels>>);

#[derive(Clone, Default)]
struct Duels {
    chances: f64,
    raises: f64,
    examples: Examples,
}

impl Softness {
    pub fn new(entrants: usize) -> Self {
        Self(vec![vec![Duels::default(); entrants]; entrants])
    }

    pub fn add(&mut self, hand: &PlayedHand<'_>, steps: &[Step]) {
        let mut live: PerPlayer<usize> = (0..hand.entrants.len()).collect();
        let mut all_in = PerPlayer::new();
        for step in steps {
            let (player, action, street) =
                (step.played.player().index(), step.played.action(), step.played.street());
            let is_raise = matches!(action, Action::RaiseTo(_));
            if let [first, second] = live[..]
                && let opponent = if first == player { second } else { first }
                && street != Street::Preflop
                && (is_raise || !(step.all_in || all_in.contains(&opponent)))
            {
                let duels = &mut self.0[hand.entrants[player]][hand.entrants[opponent]];
                duels.chances += 1.0;
                duels.raises += f64::from(is_raise);
                if !is_raise && street == Street::River {
                    // A good hand of the player's own, and not the board's.
                    let held = hand.deal.strength(player, street);
                    if held.category() > strength(hand.deal.board(street)).category() {
                        duels.examples.offer(held.value().into(), hand.assignment.id);
                    }
                }
            }
            if action == Action::Fold {
                live.retain(|other| *other != player);
            }
            all_in.extend(step.all_in.then_some(player));
        }
    }

    /// A player is expected to raise at its rate against the others, times how much more than their
    /// own rates the others raise this opponent.
    pub fn leads(&self) -> Vec<Lead> {
        let entrants = self.0.len();
        let (mut own, mut faced) = (vec![(0.0, 0.0); entrants], vec![(0.0, 0.0); entrants]);
        for (from, to) in ordered_pairs(entrants) {
            own[from].0 += self.0[from][to].raises;
            own[from].1 += self.0[from][to].chances;
        }
        let usual =
            |from: usize, to: usize| self.0[from][to].chances * own[from].0 / f64::max(own[from].1, 1.0);
        for (from, to) in ordered_pairs(entrants) {
            faced[to].0 += self.0[from][to].raises;
            faced[to].1 += usual(from, to);
        }
        let lead = |(from, to): (usize, usize)| {
            let &Duels { chances, raises, ref examples } = &self.0[from][to];
            let rate = (own[from].0 - raises) / (own[from].1 - chances + 1.0);
            let provocation = (faced[to].0 - raises + 1.0) / (faced[to].1 - usual(from, to) + 1.0);
            let expected = f64::min(rate * provocation, 1.0);
            (chances > 0.0 && expected > 0.0).then(|| Lead {
                from,
                to,
                // The 1 keeps a single surprise from standing out.
                excess: (expected * chances - raises) / (chances * expected * (1.0 - expected) + 1.0).sqrt(),
                observed: 100.0 * raises / chances,
                expected: 100.0 * expected,
                sample: chances as u64,
                examples: examples.clone(),
            })
        };
        ordered_pairs(entrants).filter_map(lead).collect()
    }
}
