//! Rounding a trained strategy, and packing it as the bot reads it.

use holdem_bots::tools::blueprint::{STEPS, Strategy, StrategyFile};

use crate::solver::Solver;

pub fn strategy_file(solver: &Solver<'_>, clusters: &[u8]) -> Vec<u8> {
    let (tree, layout) = (solver.tree, Strategy::layout(solver.tree));
    let mut steps = vec![0; layout.size().div_ceil(2)];
    for (id, node) in tree.nodes.iter().enumerate() {
        let textures = if node.sees_texture { tree.textures[usize::from(node.street)] } else { 1 };
        for texture in 0..textures {
            let buckets = solver.average(id, texture).into_iter().map(|chances| rounded(&chances));
            let stored = buckets.flat_map(|steps| steps.into_iter().take(node.edges.len() - 1));
            for (half, count) in (layout.row(id, texture)..).zip(stored) {
                steps[half / 2] |= count << (half % 2 * 4);
            }
        }
    }
    let file = StrategyFile { tree: tree.clone(), clusters, steps: &steps };
    postcard::to_stdvec(&file).expect("a vector has room for anything")
}

/// Whole steps that add up to [`STEPS`], by the largest remainders.
fn rounded(chances: &[f64]) -> Vec<u8> {
    let mut steps: Vec<u8> = chances.iter().map(|chance| (chance * f64::from(STEPS)) as u8).collect();
    while steps.iter().sum::<u8>() < STEPS {
        let remainder = |edge: &usize| chances[*edge] * f64::from(STEPS) - f64::from(steps[*edge]);
        let edge = (0..chances.len()).max_by(|a, b| remainder(a).total_cmp(&remainder(b)));
        steps[edge.expect("a node has edges")] += 1;
    }
    steps
}
