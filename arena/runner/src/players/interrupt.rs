//! Stopping a Wasm bot in the middle of a message. That ends its game, and is never a fault.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

/// One is shared by all the instances of a bot.
#[derive(Clone, Default)]
pub(super) struct Interrupt(Arc<InterruptState>);

#[derive(Default)]
struct InterruptState {
    is_set: AtomicBool,
    condition: OnceLock<Box<dyn Fn() -> bool + Send + Sync>>,
}

#[derive(Debug, thiserror::Error)]
#[error("a Wasm bot was interrupted")]
pub(super) struct Interrupted;

impl Interrupt {
    pub fn set(&self) {
        self.0.is_set.store(true, Ordering::Relaxed);
    }

    /// `condition` is called on the thread that runs the bot. Only the first one given counts.
    pub fn set_when(&self, condition: impl Fn() -> bool + Send + Sync + 'static) {
        self.0.condition.get_or_init(|| Box::new(condition));
    }

    pub fn is_set(&self) -> bool {
        self.0.is_set.load(Ordering::Relaxed)
    }

    pub(super) fn check(&self) -> Result<(), Interrupted> {
        if self.0.condition.get().is_some_and(|condition| condition()) {
            self.set();
        }
        if self.is_set() { Err(Interrupted) } else { Ok(()) }
    }
}
