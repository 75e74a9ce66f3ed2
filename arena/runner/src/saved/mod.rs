//! Reading the runs that are saved in folders.

mod cast;
mod logged;
mod pool;
mod results;
mod run;
pub(crate) mod seal;

pub use cast::Cast;
pub use logged::LoggedHands;
pub use pool::{doubts_about_pooling, pooled};
pub use results::Results;
pub use run::SavedRun;
