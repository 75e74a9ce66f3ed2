//! Finding what each hand wins from each node, when both players follow the finished strategy. AIVAT needs that.

use holdem_bots::tools::blueprint::{STEPS, Strategy, ValueLayout, equity_bin, stored_value};

use crate::sums::Sum;
use crate::walk::{Learner, Visit};

pub struct Evaluator<'a> {
    strategy: &'a Strategy<'a>,
    layout: ValueLayout,
    /// In stakes, which are the most that a player has paid.
    won: Vec<Sum>,
    /// How many pairs of hands won it.
    meetings: Vec<Sum>,
}

impl<'a> Evaluator<'a> {
    pub fn new(strategy: &'a Strategy<'a>) -> Self {
        let layout = ValueLayout::new(&strategy.file.tree);
        let [won, meetings] = [layout.size(); 2].map(Sum::zeros);
        Self { strategy, layout, won, meetings }
    }

    /// A byte for each value.
    pub fn file(&self) -> Vec<u8> {
        let mean = |(won, meetings): (&Sum, &Sum)| won.get() / meetings.get().max(f32::MIN_POSITIVE);
        self.won.iter().zip(&self.meetings).map(mean).map(stored_value).collect()
    }

    fn add(&self, visit: &Visit<'_>) {
        let node = &self.strategy.file.tree.nodes[visit.node];
        let Some(row) = self.layout.row(visit.node, node, visit.texture, visit.player) else { return };
        let (range, stake): (f32, f32) = (visit.reach.iter().sum(), node.to_match().into());
        let leads =
            (node.street == 3).then(|| visit.sample.showdown(visit.player, 3, visit.reach, 1.0 / range));
        for (index, (class, value)) in visit.classes.iter().zip(visit.values).enumerate() {
            let column = leads.as_ref().map_or(class.bucket.into(), |leads| equity_bin(leads[index].into()));
            self.won[row + column].add(class.hands * value / stake);
            self.meetings[row + column].add(class.hands * range);
        }
    }
}

impl Learner for Evaluator<'_> {
    fn strategy(&self, visit: &Visit<'_>) -> Vec<f32> {
        fixed_strategy(self.strategy, visit)
    }

    fn at_own_node(&self, visit: &Visit<'_>, _by_edge: &[Vec<f32>]) {
        self.add(visit);
    }

    fn at_opponent_node(&self, visit: &Visit<'_>, _played: &[f32]) {
        self.add(visit);
    }
}

/// A finished strategy, as [`Learner::strategy`] gives it.
pub fn fixed_strategy(strategy: &Strategy<'_>, &Visit { node, texture, .. }: &Visit<'_>) -> Vec<f32> {
    let (edges, buckets) = (strategy.file.tree.nodes[node].edges.len(), strategy.file.tree.buckets_at(node));
    let mut chances = vec![0.0; edges * buckets];
    for bucket in 0..buckets {
        for (edge, &steps) in strategy.steps(node, texture, bucket)[..edges].iter().enumerate() {
            chances[edge * buckets + bucket] = f32::from(steps) / f32::from(STEPS);
        }
    }
    chances
}
