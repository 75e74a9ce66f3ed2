//! Playing a run's games on every core, and passing their rows on in order.

mod batch;
mod capacity;
mod cost_sampler;
mod game;
mod in_order;
mod spill;
mod threads;
mod umpire;
mod watcher;

pub(crate) use batch::Batch;
pub(crate) use capacity::Capacity;
pub(crate) use game::Stage;
pub(crate) use in_order::Sink;
pub(crate) use spill::Spill;
pub(crate) use threads::Executor;
pub(crate) use umpire::Umpired;
pub use umpire::{GameNotes, Umpire};
pub use watcher::{Progress, Watcher};
