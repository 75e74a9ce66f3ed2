//! Playing a run's games on every core, and passing their rows on in order.

mod batch;
mod capacity;
mod cost_sampler;
mod game;
mod hooks;
mod ordered_output;
mod spill;
mod stop_condition;
mod threads;

pub(crate) use batch::Batch;
pub(crate) use capacity::Capacity;
pub(crate) use game::SharedRun;
pub use hooks::{Progress, RunHooks};
pub(crate) use ordered_output::Sink;
pub(crate) use spill::Spill;
pub(crate) use stop_condition::StoppingSink;
pub use stop_condition::{GameObserver, StopCondition};
pub(crate) use threads::Executor;
