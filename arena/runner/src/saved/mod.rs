//! Reading the runs that are saved in folders.

pub(crate) mod game_ranges;
mod hand_log;
mod loaded_bots;
mod pool;
mod results;
mod run;
pub(crate) mod scoring;
pub(crate) mod shard_checksum;

pub use hand_log::HandLog;
pub use loaded_bots::LoadedBots;
pub use pool::{pooled, pooling_warnings};
pub use results::Results;
pub use run::SavedRun;
