//! Playing a run's games on every core, and passing their rows on in order.

mod cost_sampler;
mod game;
mod hooks;
mod ordered_output;
mod output_chunk;
mod spill;
mod stop_condition;
mod thread_count;
mod threads;

pub(crate) use game::SharedRun;
pub use hooks::{Progress, RunHooks};
pub(crate) use ordered_output::OutputSink;
pub(crate) use output_chunk::OutputChunk;
pub(crate) use spill::SpillFiles;
pub(crate) use stop_condition::StoppingSink;
pub use stop_condition::{GameObserver, StopCondition};
pub(crate) use thread_count::{ThreadCount, cores};
pub(crate) use threads::{Executor, THREAD_STACK_BYTES, TICK};
