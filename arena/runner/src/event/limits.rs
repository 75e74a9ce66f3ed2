use std::ops::RangeInclusive;
use std::time::Duration;

use holdem_engine::{ConfigError, check_range};

/// Version 2 added the `sampler` of `equity`, and `skip_hand_end`.
pub(crate) const QUERY_VERSION: u32 = 2;
pub(crate) const FUEL: RangeInclusive<u64> = 1..=1_000_000_000_000;
pub(super) const MEGABYTES: RangeInclusive<u64> = 1..=4_096;
/// A log is read whole.
pub(super) const LOG_MEGABYTES: RangeInclusive<u64> = 1..=1_024;
/// Runtimes need far more fuel to start than to answer: this many messages' worth, and at least the default.
const START_UP_MESSAGES: u64 = 10;

/// What each bot may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub fuel: u64,
    /// What each hand adds to a bot's fuel bank. Without it, there is no bank.
    pub fuel_per_hand: Option<u64>,
    pub memory_mb: u64,
    pub module_mb: u64,
    /// How much of any bot's output a run keeps.
    pub log_mb: u64,
    /// A command bot's time for each message. The other limits are a Wasm bot's.
    pub clock: Duration,
    /// Whether WASI gives a program name. It moves fuel counts, so a run records it.
    pub has_argv0: bool,
    /// Which queries a Wasm bot is answered. A newer kit may ask for more, so a run records it.
    pub query_version: u32,
}

impl Limits {
    pub(crate) const MOST_MB: u64 = *MEGABYTES.end();

    pub const DEFAULT: Self = Self {
        fuel: 200_000_000,
        fuel_per_hand: None,
        memory_mb: 128,
        module_mb: 64,
        log_mb: 1,
        clock: Duration::from_secs(30),
        has_argv0: true,
        query_version: QUERY_VERSION,
    };

    /// How many hands' worth of fuel a bank can hold.
    pub(crate) const BANK_CAPACITY_IN_HANDS: u64 = 20;

    pub fn log_bytes(&self) -> usize {
        (self.log_mb << 20) as usize
    }

    pub(crate) fn start_up_fuel(&self) -> u64 {
        (START_UP_MESSAGES * self.fuel).max(Self::DEFAULT.fuel)
    }

    /// The `fuel` that would let a bot spend so much on starting, or 0 if it may already.
    pub(crate) fn fuel_to_start_with(&self, spent: u64) -> u64 {
        if spent > self.start_up_fuel() { spent.div_ceil(START_UP_MESSAGES) } else { 0 }
    }

    /// A command bot's clock, if `seconds` is from 0.01 to 86,400.
    pub(crate) fn clock_of(seconds: f64) -> Option<Duration> {
        (0.01..=86_400.0).contains(&seconds).then(|| Duration::from_millis((seconds * 1e3).round() as u64))
    }

    pub(super) fn check(&self) -> Result<(), ConfigError> {
        check_range("fuel", self.fuel, FUEL)?;
        check_range("fuel_per_hand", self.fuel_per_hand.unwrap_or(1), FUEL)?;
        check_range("memory_mb", self.memory_mb, MEGABYTES)?;
        check_range("log_mb", self.log_mb, LOG_MEGABYTES)?;
        check_range("module_mb", self.module_mb, MEGABYTES)
    }
}
