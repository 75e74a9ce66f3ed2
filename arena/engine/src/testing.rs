//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, so that a failure repeats. `FUZZ=100` tries 100 times as many.
pub(crate) fn seeded(cases: u32) -> Config {
    let factor = std::env::var("FUZZ").map_or(1, |factor| factor.parse().expect("FUZZ is a whole number"));
    Config {
        cases: cases * factor,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
