//! How far a finished strategy is from an equilibrium of its own buckets and bet sizes.
//!
//! A second solver learns against it, and is then scored on new boards. That is a lower bound on its exploitability.

use std::sync::Mutex;

use holdem_bots::tools::blueprint::Strategy;
use holdem_sdk::Rng;

use crate::evaluator::fixed_strategy;
use crate::progress::in_batches;
use crate::sample::Sample;
use crate::solver::Solver;
use crate::walk::{Learner, Visit, iterate};

/// Takes the side of the player for whom a walk is made.
struct Responder<'a> {
    strategy: &'a Strategy<'a>,
    solver: Solver<'a>,
    /// What it won in each walk, in big blinds a hand. It learns until there is a list.
    results: Option<Mutex<Vec<f64>>>,
}

/// What the response wins after learning on so many `boards`, in bb/100, and the standard error of that.
pub fn winnings(
    strategy: &Strategy<'_>,
    seed: u64,
    boards: u64,
    deal: impl Fn(&mut Rng) -> Sample + Sync,
) -> [f64; 2] {
    let tree = &strategy.file.tree;
    let mut responder = Responder { strategy, solver: Solver::new(tree, seed), results: None };
    for batch in in_batches("Learning against it", 0..boards) {
        iterate(tree, &responder, seed, batch.start + 1..batch.end + 1, &deal);
    }
    responder.results = Some(Mutex::default());
    for batch in in_batches("Scoring", 0..boards.div_ceil(4).max(2)) {
        iterate(tree, &responder, !seed, batch, &deal);
    }
    let results = responder.results.and_then(|results| results.into_inner().ok()).expect("no walk panicked");
    let by_board: Vec<f64> = results.chunks(2).map(|seats| 50.0 * (seats[0] + seats[1])).collect();
    let count = by_board.len() as f64;
    let mean = by_board.iter().sum::<f64>() / count;
    let squares: f64 = by_board.iter().map(|result| (result - mean) * (result - mean)).sum();
    [mean, (squares / (count - 1.0) / count).sqrt()]
}

impl Responder<'_> {
    fn score(&self, visit: &Visit<'_>) {
        let Some(results) = self.results.as_ref().filter(|_| visit.node == 0) else { return };
        let won: f32 = visit.classes.iter().zip(visit.values).map(|(class, value)| class.hands * value).sum();
        let meetings =
            visit.classes.iter().map(|class| class.hands).sum::<f32>() * visit.reach.iter().sum::<f32>();
        let big_blind = f32::from(self.solver.tree.nodes[0].to_match());
        results.lock().expect("no walk panicked").push((won / meetings / big_blind).into());
    }
}

impl Learner for Responder<'_> {
    fn strategy(&self, visit: &Visit<'_>) -> Vec<f32> {
        if usize::from(self.solver.tree.nodes[visit.node].player) == visit.player {
            self.solver.strategy(visit)
        } else {
            fixed_strategy(self.strategy, visit)
        }
    }

    fn at_own_node(&self, visit: &Visit<'_>, by_edge: &[Vec<f32>]) {
        self.score(visit);
        if self.results.is_none() {
            self.solver.at_own_node(visit, by_edge);
        }
    }

    fn at_opponent_node(&self, visit: &Visit<'_>, _played: &[f32]) {
        self.score(visit);
    }
}
