//! Reading the runs that are saved in folders.

mod loaded_bots;
mod logged;
mod pool;
mod results;
mod run;
pub(crate) mod scoring;
pub(crate) mod shard_checksum;

pub use loaded_bots::LoadedBots;
pub use logged::LoggedHands;
pub use pool::{pooled, pooling_warnings};
pub use results::Results;
pub use run::SavedRun;
