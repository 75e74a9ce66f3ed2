//! Monte Carlo counterfactual regret minimisation (CFR), for any [`BettingTree`].
//!
//! Each bucket keeps a regret for each action: how much more it would have won by always taking it. It plays in
//! proportion to its positive regrets, and its average play tends to an equilibrium (Zinkevich and others, 2007).
//! Later iterations count for more, as in linear CFR (Brown and Sandholm, 2019).

use holdem_bots::tools::blueprint::{BettingTree, Layout};
use holdem_sdk::Rng;
use serde::{Deserialize, Serialize};

use crate::sample::Sample;
use crate::sums::Sum;
use crate::walk::{Learner, Visit, add_to, iterate};

pub struct Solver<'a> {
    pub tree: &'a BettingTree,
    layout: Layout,
    pub state: State,
}

/// All that a checkpoint needs.
#[derive(Serialize, Deserialize)]
pub struct State {
    pub seed: u64,
    pub iterations: u64,
    /// A row has the buckets of the first edge, then those of the second, and so on.
    regrets: Vec<Sum>,
    /// How much each edge has been played, in the same order.
    plays: Vec<Sum>,
}

impl<'a> Solver<'a> {
    pub fn new(tree: &'a BettingTree, seed: u64) -> Self {
        let layout = Layout::new(tree, |node| node.edges.len());
        let [regrets, plays] = [layout.size(); 2].map(Sum::zeros);
        Self { tree, layout, state: State { seed, iterations: 0, regrets, plays } }
    }

    /// Runs `count` more iterations. The result does not depend on how they are split between calls.
    pub fn run(&mut self, count: u64, deal: impl Fn(&mut Rng) -> Sample + Sync) {
        let first = self.state.iterations + 1;
        iterate(self.tree, self, self.state.seed, first..first + count, deal);
        self.state.iterations += count;
    }

    /// The trained strategy, by bucket and edge.
    pub fn average(&self, node: usize, texture: usize) -> Vec<Vec<f64>> {
        let (row, buckets) = (self.layout.row(node, texture), self.tree.buckets_at(node));
        // A bucket that has long stopped coming here has no average worth the name, so it plays its regrets.
        let trace = 1e-3 * self.state.iterations.max(1) as f64;
        let current = self.regret_matching(node, texture);
        let weight = |at: usize| f64::from(self.state.plays[row + at].get()) + trace * f64::from(current[at]);
        let of_bucket = |bucket: usize| {
            let weights = (bucket..current.len()).step_by(buckets).map(weight);
            let total: f64 = weights.clone().sum();
            weights.map(|weight| weight / total).collect()
        };
        (0..buckets).map(of_bucket).collect()
    }

    fn regret_matching(&self, node: usize, texture: usize) -> Vec<f32> {
        let (row, buckets) = (self.layout.row(node, texture), self.tree.buckets_at(node));
        let regrets = &self.state.regrets[row..][..buckets * self.tree.nodes[node].edges.len()];
        // With no positive regret, the floor makes all edges equally likely.
        let mut strategy: Vec<f32> = regrets.iter().map(|regret| regret.get().max(1e-9)).collect();
        let mut totals = strategy[..buckets].to_vec();
        strategy.chunks(buckets).skip(1).for_each(|edge| add_to(&mut totals, edge));
        for edge in strategy.chunks_mut(buckets) {
            // Flushing to zero keeps products of such floors from becoming slow subnormal numbers.
            let share = |regret: f32, total: f32| if regret > 1e-6 * total { regret / total } else { 0.0 };
            edge.iter_mut().zip(&totals).for_each(|(regret, &total)| *regret = share(*regret, total));
        }
        strategy
    }
}

impl Learner for Solver<'_> {
    fn strategy(&self, visit: &Visit<'_>) -> Vec<f32> {
        self.regret_matching(visit.node, visit.texture)
    }

    /// Regrets the edges that did better than the strategy.
    fn at_own_node(&self, visit: &Visit<'_>, by_edge: &[Vec<f32>]) {
        let (row, buckets) = (self.layout.row(visit.node, visit.texture), self.tree.buckets_at(visit.node));
        let (weight, mut gains) = (visit.iteration as f32, vec![0.0; buckets]);
        for (edge_values, regrets) in by_edge.iter().zip(self.state.regrets[row..].chunks(buckets)) {
            for ((value, edge_value), class) in visit.values.iter().zip(edge_values).zip(visit.classes) {
                gains[usize::from(class.bucket)] += class.hands * (edge_value - value);
            }
            regrets.iter().zip(&mut gains).for_each(|(sum, gain)| sum.add(weight * std::mem::take(gain)));
        }
    }

    /// Adds the opponent's play to their average.
    fn at_opponent_node(&self, visit: &Visit<'_>, played: &[f32]) {
        // It must be the weight of the regrets. With sampling, a steeper one converges far more slowly.
        let weight = visit.iteration as f32;
        let plays = &self.state.plays[self.layout.row(visit.node, visit.texture)..];
        plays.iter().zip(played).for_each(|(sum, played)| sum.add(weight * played));
    }
}
