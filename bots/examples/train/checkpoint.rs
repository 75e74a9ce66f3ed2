//! Saving the solver's state, and going on from it.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use holdem_bots::tools::blueprint::BettingTree;

use crate::solver::{Solver, State};

pub fn save(path: &Path, solver: &Solver<'_>, clusters: &[u8]) -> Result<(), Box<dyn Error>> {
    replace(path, &postcard::to_stdvec(&(solver.tree, clusters, &solver.state))?)
}

/// Does nothing if there is no such file. `iterations` is how many are wanted in all.
pub fn resume(
    path: &Path,
    solver: &mut Solver<'_>,
    clusters: &[u8],
    iterations: u64,
) -> Result<(), Box<dyn Error>> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        bytes => bytes?,
    };
    let (tree, saved_clusters, state): (BettingTree, &[u8], State) =
        postcard::from_bytes(&bytes).map_err(|error| format!("it is not a whole checkpoint ({error})"))?;
    if state.seed != solver.state.seed {
        return Err(format!("it was trained with --seed {}", state.seed).into());
    }
    if tree != *solver.tree || saved_clusters != clusters {
        return Err("it was trained with another stack, other bet sizes or other buckets".into());
    }
    if state.iterations > iterations {
        return Err(format!("it already has {} iterations", state.iterations).into());
    }
    solver.state = state;
    Ok(())
}

/// An interruption leaves the old file whole.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Box<dyn Error>> {
    let partial = path.with_added_extension("partial");
    let written =
        fs::File::create(&partial).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
    let renamed = written.and_then(|()| fs::rename(&partial, path));
    renamed.map_err(|error| format!("cannot write {}: {error}", path.display()).into())
}
