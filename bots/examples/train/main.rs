//! Trains a strategy for heads-up no-limit Hold'em, such as that of `blueprint`:
//!
//! ```sh
//! cargo run --release -p holdem-bots --example train -- trained --iterations 20000
//! ```
//!
//! To play the result, copy `trained/blueprint*.bin` over the files in `bots/tables`, and build the arena again. After
//! training with another `--stack`, also change `DEPTHS` in `bots/src/blueprint/coverage.rs`.
//!
//! Read [`holdem`] for the game and [`clustering`] for its buckets. [`walk`] plays the game, and [`solver`] learns
//! from that.

mod best_response;
mod checkpoint;
mod clustering;
mod evaluator;
mod export;
mod holdem;
mod progress;
mod sample;
mod solver;
mod sums;
#[cfg(test)]
mod tests;
mod walk;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Parser, value_parser};
use holdem_bots::tools::blueprint::Strategy;
use holdem_sdk::Rng;

use evaluator::Evaluator;
use progress::in_batches;
use solver::Solver;

/// After many more, rounding would take a large part of each update to a 32-bit sum.
const MAX_ITERATIONS: u64 = 3_000_000;
const STRATEGY_FILE: &str = "blueprint.bin";
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(120);

/// Trains a strategy for heads-up no-limit Hold'em. It uses all cores, or RAYON_NUM_THREADS of them.
#[derive(Parser)]
struct Options {
    /// Where the tables and the checkpoint go. Training goes on from a checkpoint that is there.
    folder: PathBuf,
    /// How many boards to train on, in all
    #[arg(long, default_value_t = 600_000, value_parser = value_parser!(u64).range(1..=MAX_ITERATIONS))]
    iterations: u64,
    /// Each player's stack, in big blinds
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u64).range(2..=400))]
    stack: u64,
    /// The same options give the same tables
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Do not train. Learn against the folder's strategy on so many boards, and print what that wins from it
    #[arg(long, value_name = "BOARDS", conflicts_with_all = ["iterations", "stack"])]
    best_response: Option<u64>,
}

/// All that decides the tables.
struct Plan {
    stack: u64,
    seed: u64,
    boards_for_buckets: u64,
    iterations: u64,
    boards_for_values: u64,
}

fn main() -> ExitCode {
    let Options { folder, iterations, stack, seed, best_response } = Options::parse();
    let boards_for_values = iterations.div_ceil(20);
    let done = match best_response {
        Some(boards) => measure(&folder.join(STRATEGY_FILE), seed, boards),
        None => {
            train(&Plan { stack, seed, boards_for_buckets: 400_000, iterations, boards_for_values }, &folder)
        }
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn train(plan: &Plan, folder: &Path) -> Result<(), Box<dyn Error>> {
    std::fs::create_dir_all(folder).map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    let tree = holdem::tree(plan.stack, holdem::usual_actions);
    eprintln!("The betting has {} decisions. Sorting hands into buckets.", tree.nodes.len());
    let clusters = clustering::clusters(plan.seed, plan.boards_for_buckets);
    let deal = |rng: &mut Rng| holdem::deal(rng, &clusters);

    let (mut solver, path) = (Solver::new(&tree, plan.seed), folder.join("checkpoint.bin"));
    checkpoint::resume(&path, &mut solver, &clusters, plan.iterations)
        .map_err(|error| format!("cannot go on from {}: {error}", path.display()))?;
    let mut saved = Instant::now();
    for batch in in_batches("Training", solver.state.iterations..plan.iterations) {
        solver.run(batch.end - batch.start, deal);
        if saved.elapsed() >= BETWEEN_CHECKPOINTS || batch.end == plan.iterations {
            checkpoint::save(&path, &solver, &clusters)?;
            saved = Instant::now();
        }
    }

    let file = export::strategy_file(&solver, &clusters);
    let strategy = Strategy::from_bytes(&file)?;
    let evaluator = Evaluator::new(&strategy);
    for batch in in_batches("Finding the values", 0..plan.boards_for_values) {
        // Another seed, so that the strategy is not valued on the boards that it was fitted to.
        walk::iterate(&tree, &evaluator, !plan.seed, batch, deal);
    }
    for (name, bytes) in [(STRATEGY_FILE, &file), ("blueprint-values.bin", &evaluator.file())] {
        checkpoint::replace(&folder.join(name), bytes)?;
        eprintln!("Wrote {}", folder.join(name).display());
    }
    Ok(())
}

fn measure(path: &Path, seed: u64, boards: u64) -> Result<(), Box<dyn Error>> {
    let file = std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let strategy =
        Strategy::from_bytes(&file).map_err(|error| format!("{} is no strategy: {error}", path.display()))?;
    // Other boards than those of a training with this seed.
    let seed = seed ^ 1 << 32;
    let [won, error] =
        best_response::winnings(&strategy, seed, boards, |rng| holdem::deal(rng, strategy.file.clusters));
    println!("The response wins {won:.1} bb/100, with a standard error of {error:.1}.");
    Ok(())
}
