//! Texas Hold'em, with no files, clocks or threads.

mod config;
#[doc(hidden)]
pub mod director;
#[doc(hidden)]
pub mod luck;
mod prize;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod seeds;
#[doc(hidden)]
pub mod stats;
#[cfg(test)]
mod testing;
#[doc(hidden)]
pub mod text;

pub use holdem_sdk as sdk;

pub use config::{
    CashRules, ConfigError, GameConfig, GameRules, MAX_CHIPS, MAX_COUNT, MAX_ENTRANTS, TournamentRules,
};
pub use prize::Prize;
pub use rules::Structure;
