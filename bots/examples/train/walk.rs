//! Playing whole ranges through a betting tree, on one sampled board at a time.
//!
//! This is public chance sampling (Johanson and others, 2012). A walk is made for one player. It carries the
//! opponent's `reach` down the tree: for each class, its hands times the probability that they play to here. It
//! brings back the counterfactual `values`: what each of the player's classes wins from that range.

use std::ops::Range;

use holdem_bots::tools::blueprint::{BettingTree, Edge, Node, Play};
use holdem_sdk::Rng;
use rayon::prelude::*;

use crate::sample::{Class, Sample};

/// A line matters as much as the share of the opponent's range that takes it, times its stake in big blinds. Below
/// this it is followed only some of the time, and then counts for more. That adds noise, but no bias.
const LEAST_IMPORTANCE: f32 = 0.2;

/// What says how both players play, and is told what comes of it. No two threads visit a node at once.
pub trait Learner: Sync {
    /// The probability of the first edge for each bucket, then that of the second, and so on.
    fn strategy(&self, visit: &Visit<'_>) -> Vec<f32>;

    /// `by_edge` has the values that each edge would have given.
    fn at_own_node(&self, visit: &Visit<'_>, by_edge: &[Vec<f32>]);

    /// `played` is how much of the opponent's range took each edge, in the order of [`Self::strategy`].
    fn at_opponent_node(&self, visit: &Visit<'_>, played: &[f32]);
}

/// What a walk found at one node.
pub struct Visit<'a> {
    pub iteration: u64,
    pub sample: &'a Sample,
    pub player: usize,
    pub node: usize,
    pub texture: usize,
    pub reach: &'a [f32],
    pub classes: &'a [Class],
    /// Empty while the strategy is asked for.
    pub values: &'a [f32],
}

struct Walk<'a, L> {
    tree: &'a BettingTree,
    learner: &'a L,
    iteration: u64,
    sample: &'a Sample,
    player: usize,
    /// [`LEAST_IMPORTANCE`], in hands times chips.
    threshold: f32,
    /// By node, from 0 to 1: it is followed if its chance is more.
    draws: &'a [f32],
}

/// Deals for each iteration, and walks once for each player. It uses all cores, which never changes the result.
pub fn iterate(
    tree: &BettingTree,
    learner: &impl Learner,
    seed: u64,
    iterations: Range<u64>,
    deal: impl Fn(&mut Rng) -> Sample + Sync,
) {
    let dealt = iterations.into_par_iter().map(|iteration| {
        let mut rng = Rng::new(u128::from(seed) << 64 | u128::from(iteration));
        (iteration, deal(&mut rng), rng)
    });
    // Inside the pool of threads, so that no walk has to wake it.
    rayon::scope(|_| {
        for (iteration, sample, mut rng) in dealt.collect::<Vec<_>>() {
            for player in 0..2 {
                let reach = sample.full_range(1 - player);
                let threshold =
                    LEAST_IMPORTANCE * reach.iter().sum::<f32>() * f32::from(tree.nodes[0].to_match());
                // Drawn beforehand, so that the order in which threads reach the nodes does not matter.
                let draws: &Vec<f32> =
                    &tree.nodes.iter().map(|_| rng.below(1 << 24) as f32 / (1 << 24) as f32).collect();
                Walk { tree, learner, iteration, sample: &sample, player, threshold, draws }.node(0, &reach);
            }
        }
    });
}

impl<L: Learner> Walk<'_, L> {
    fn node(&self, id: usize, reach: &[f32]) -> Vec<f32> {
        if usize::from(self.tree.nodes[id].player) == self.player {
            self.own_node(id, reach)
        } else {
            self.opponent_node(id, reach)
        }
    }

    /// Tries every edge against the whole range.
    fn own_node(&self, id: usize, reach: &[f32]) -> Vec<f32> {
        let (node, visit) = (&self.tree.nodes[id], self.visit(id, reach));
        let strategy = self.learner.strategy(&visit);
        let by_edge = for_each_edge(node, |edge| self.edge(node, node.edges[edge], reach));
        let mut values = vec![0.0; visit.classes.len()];
        for (edge_values, chances) in by_edge.iter().zip(strategy.chunks(self.tree.buckets_at(id))) {
            for ((value, edge_value), class) in values.iter_mut().zip(edge_values).zip(visit.classes) {
                *value += chances[usize::from(class.bucket)] * edge_value;
            }
        }
        self.learner.at_own_node(&Visit { values: &values, ..visit }, &by_edge);
        values
    }

    /// Splits the opponent's range between the edges.
    fn opponent_node(&self, id: usize, reach: &[f32]) -> Vec<f32> {
        let (node, visit, buckets) = (&self.tree.nodes[id], self.visit(id, reach), self.tree.buckets_at(id));
        let range = &self.sample.classes[1 - self.player][usize::from(node.street)];
        let strategy = self.learner.strategy(&visit);
        let mut by_bucket = vec![0.0; buckets];
        range.iter().zip(reach).for_each(|(class, reach)| by_bucket[usize::from(class.bucket)] += reach);
        let mut played = strategy.clone();
        for edge in played.chunks_mut(buckets) {
            edge.iter_mut().zip(&by_bucket).for_each(|(chance, reach)| *chance *= reach);
        }

        let by_edge = for_each_edge(node, |edge| {
            let row = edge * buckets..(edge + 1) * buckets;
            let scale = self.scale_if_followed(node.edges[edge], played[row.clone()].iter().sum())?;
            let chances = &strategy[row];
            let taken =
                range.iter().zip(reach).map(|(class, reach)| reach * chances[usize::from(class.bucket)]);
            Some(self.edge(node, node.edges[edge], &taken.map(|reach| scale * reach).collect::<Vec<_>>()))
        });
        let values = by_edge.into_iter().flatten().reduce(|mut values, more| {
            add_to(&mut values, &more);
            values
        });
        let values = values.unwrap_or_else(|| vec![0.0; visit.classes.len()]);
        self.learner.at_opponent_node(&Visit { values: &values, ..visit }, &played);
        values
    }

    fn scale_if_followed(&self, edge: Edge, reach: f32) -> Option<f32> {
        let Some(next) = edge.next else { return (reach > 0.0).then_some(1.0) };
        let chance =
            (reach * f32::from(self.tree.nodes[usize::from(next)].to_match()) / self.threshold).min(1.0);
        (self.draws[usize::from(next)] < chance).then(|| 1.0 / chance)
    }

    fn edge(&self, node: &Node, edge: Edge, reach: &[f32]) -> Vec<f32> {
        let street = usize::from(node.street);
        match edge.next.map(usize::from) {
            Some(next) if self.tree.nodes[next].street == node.street => self.node(next, reach),
            Some(next) => {
                self.sample.across_streets(self.player, street, reach, |reach| self.node(next, reach))
            }
            None if edge.play == Play::Fold => {
                let lost = f32::from(node.paid[usize::from(node.player)]) * reach.iter().sum::<f32>();
                let value = if usize::from(node.player) == self.player { -lost } else { lost };
                vec![value; self.sample.classes[self.player][street].len()]
            }
            None => self.sample.showdown(self.player, street, reach, node.to_match().into()),
        }
    }

    fn visit<'a>(&'a self, node: usize, reach: &'a [f32]) -> Visit<'a> {
        let Self { iteration, sample, player, .. } = *self;
        let street = usize::from(self.tree.nodes[node].street);
        let (texture, classes) = (sample.textures[street], &sample.classes[player][street]);
        Visit { iteration, sample, player, node, texture, reach, classes, values: &[] }
    }
}

/// Different edges lead to different nodes, so threads can share them. Late ones are too little work for that.
fn for_each_edge<T: Send>(node: &Node, follow: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
    let edges = 0..node.edges.len();
    if node.street < 2 { edges.into_par_iter().map(follow).collect() } else { edges.map(follow).collect() }
}

pub fn add_to(sums: &mut [f32], more: &[f32]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}
