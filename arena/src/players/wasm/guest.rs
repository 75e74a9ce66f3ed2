//! All that the host keeps for one running module: its streams, fuel, clock and randomness.

use holdem_sdk::Rng;
use wasmtime::{AsContextMut, Caller, Memory, Result, Trap};

use super::limiter::Limiter;
use super::memory::GuestMemory;
use super::pipes::SharedPipes;
use crate::event::Limits;

pub(super) struct Guest {
    pub pipes: SharedPipes,
    pub limiter: Limiter,
    pub rng: Rng,
    /// Set once the module is instantiated.
    pub memory: Option<Memory>,
    pub message_fuel: u64,
    /// The fuel of the last refill.
    budget: u64,
    /// Virtual nanoseconds: one for each unit of fuel spent before the last refill, and all sleeps.
    elapsed: u64,
}

impl Guest {
    pub fn new(pipes: SharedPipes, limits: Limits, seed: u64) -> Self {
        Self {
            pipes,
            limiter: Limiter::new(limits.memory_mb),
            // Apart from the stream that the SDK makes of the same seed.
            rng: Rng::new(1 << 64 | u128::from(seed)),
            memory: None,
            message_fuel: limits.fuel,
            budget: 0,
            elapsed: 0,
        }
    }

    pub fn sleep(&mut self, nanoseconds: u64) {
        self.elapsed = self.elapsed.saturating_add(nanoseconds);
    }
}

/// Replaces whatever fuel is left with `budget`.
pub(super) fn refuel(mut store: impl AsContextMut<Data = Guest>, budget: u64) -> Result<()> {
    let elapsed = now(&mut store)?;
    let mut store = store.as_context_mut();
    (store.data_mut().elapsed, store.data_mut().budget) = (elapsed, budget);
    store.set_fuel(budget)
}

/// Virtual nanoseconds since the instance started.
pub(super) fn now(store: impl AsContextMut<Data = Guest>) -> Result<u64> {
    let store = store.as_context();
    let spent = store.data().budget.saturating_sub(store.get_fuel()?);
    Ok(store.data().elapsed.saturating_add(spent))
}

/// Takes the price of the host's work from the guest's fuel, before the work is done.
pub(super) fn charge(caller: &mut Caller<'_, Guest>, fuel: u64) -> Result<()> {
    let left = caller.get_fuel()?.checked_sub(fuel).ok_or(Trap::OutOfFuel)?;
    caller.set_fuel(left)
}

/// Until the module is instantiated its memory is empty, so every pointer is refused.
pub(super) fn memory_of<'a>(caller: &'a mut Caller<'_, Guest>) -> (GuestMemory<'a>, &'a mut Guest) {
    match caller.data().memory {
        Some(memory) => {
            let (bytes, guest) = memory.data_and_store_mut(caller);
            (GuestMemory(bytes), guest)
        }
        None => (GuestMemory(&mut []), caller.data_mut()),
    }
}
