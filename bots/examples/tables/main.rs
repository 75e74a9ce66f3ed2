//! Makes the files in `bots/tables` again: `cargo run --release -p holdem-bots --example tables`.

mod equities;
mod jam_or_fold;

use std::path::Path;

/// A figure for each starting hand against each other.
type Matrix = Vec<Vec<f64>>;

fn main() -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tables");
    files().into_iter().try_for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes))
}

fn files() -> [(&'static str, Vec<u8>); 2] {
    let meetings = equities::meetings();
    let equities = equities::exact(&meetings);
    let below_diagonal = equities.iter().enumerate().flat_map(|(row, shares)| &shares[..row]);
    [
        ("equities.bin", below_diagonal.flat_map(|&share| (share as f32).to_le_bytes()).collect()),
        ("jam-or-fold.txt", jam_or_fold::chart(&meetings, &equities).into_bytes()),
    ]
}

#[test]
fn the_committed_tables_are_what_this_makes() {
    for (name, bytes) in files() {
        let committed = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tables").join(name));
        assert!(committed.unwrap() == bytes, "{name} differs");
    }
}
