//! All that the host keeps for one running guest: its streams, fuel, clock and randomness.

use std::future::poll_fn;
use std::task::Poll;

use holdem_sdk::Rng;
use wasmtime::component::ResourceTable;
use wasmtime::{AsContext, AsContextMut, Engine, Memory, Result, Store, Trap};

use super::limiter::Limiter;
use super::pipes::SharedPipes;
use crate::event::Limits;
use crate::players::Usage;
use crate::players::query::Query;

/// The price of any call, and of each byte that the host must look at or make up. They keep a
/// loop of calls from taking much longer than a loop of instructions.
pub(super) const CALL_FUEL: u64 = 500;
pub(super) const BYTE_FUEL: u64 = 8;

/// Every clock starts at the first moment of 2020. Some runtimes take a zero for a failure.
const EPOCH: u64 = 1_577_836_800 * 1_000_000_000;
/// The guest pauses this often, so that the watchdog can look at the clock.
const FUEL_BETWEEN_PAUSES: u64 = 50_000_000;

/// The guest asked to end.
#[derive(Debug, thiserror::Error)]
#[error("exited with status {0}")]
pub(super) struct Exit(pub i32);

pub(super) struct Guest {
    pub pipes: SharedPipes,
    pub limiter: Limiter,
    /// A module's, once it is instantiated.
    pub memory: Option<Memory>,
    /// A component's.
    pub timers: ResourceTable,
    rng: Rng,
    limits: Limits,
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
            memory: None,
            timers: ResourceTable::new(),
            // Apart from the stream that the SDK makes of the same seed.
            rng: Rng::new(1 << 64 | u128::from(seed)),
            limits,
            budget: 0,
            elapsed: 0,
        }
    }

    /// A store with the fuel to instantiate in.
    pub fn into_store(self, engine: &Engine) -> Result<Store<Self>> {
        // Filling memory costs fuel on some hosts and none on others, so it must never tip the balance.
        let fuel = self.start_up_fuel() + (self.limits.module_mb << 20);
        let mut store = Store::new(engine, self);
        store.limiter(|guest| &mut guest.limiter);
        store.fuel_async_yield_interval(Some(FUEL_BETWEEN_PAUSES))?;
        store.set_fuel(fuel)?;
        Ok(store)
    }

    /// Runtimes do far more to start than to answer.
    pub fn start_up_fuel(&self) -> u64 {
        (10 * self.limits.fuel).max(200_000_000)
    }

    pub fn sleep(&mut self, nanoseconds: u64) {
        self.elapsed = self.elapsed.saturating_add(nanoseconds);
    }

    pub fn fill_with_random(&mut self, bytes: &mut [u8]) {
        for chunk in bytes.chunks_mut(8) {
            chunk.copy_from_slice(&self.rng.next_u64().to_le_bytes()[..chunk.len()]);
        }
    }
}

/// Ends the guest's turn, and starts the next with fresh fuel once the host has posted a message.
pub(super) async fn next_message(mut store: impl AsContextMut<Data = Guest>) -> Result<()> {
    let fuel = spent(&store)?;
    let mut store = store.as_context_mut();
    let Guest { pipes, limiter, limits, .. } = store.data_mut();
    let (usage, budget) = (Usage { fuel, memory_bytes: limiter.used() }, limits.fuel);
    let mut is_first_poll = true;
    poll_fn(|_| {
        let mut pipes = pipes.lock();
        if std::mem::take(&mut is_first_poll) {
            (pipes.usage, pipes.blocked) = (usage, true);
        }
        if pipes.blocked { Poll::Pending } else { Poll::Ready(()) }
    })
    .await;
    refuel(store, budget)
}

/// Replaces whatever fuel is left with `budget`.
pub(super) fn refuel(mut store: impl AsContextMut<Data = Guest>, budget: u64) -> Result<()> {
    let (spent, mut store) = (spent(&store)?, store.as_context_mut());
    store.data_mut().sleep(spent);
    store.data_mut().budget = budget;
    store.set_fuel(budget)
}

/// What every virtual clock shows, in nanoseconds.
pub(super) fn now(store: impl AsContext<Data = Guest>) -> Result<u64> {
    Ok(EPOCH.saturating_add(store.as_context().data().elapsed).saturating_add(spent(&store)?))
}

/// Takes the price of the host's work from the guest's fuel, before the work is done.
pub(super) fn charge(mut store: impl AsContextMut<Data = Guest>, fuel: u64) -> Result<()> {
    let mut store = store.as_context_mut();
    let left = store.get_fuel()?.checked_sub(fuel).ok_or(Trap::OutOfFuel)?;
    store.set_fuel(left)
}

pub(super) fn answer(store: impl AsContextMut<Data = Guest>, query: &[u8]) -> Result<String> {
    let query = Query::read(query);
    charge(store, query.fuel())?;
    Ok(query.answer())
}

fn spent(store: impl AsContext<Data = Guest>) -> Result<u64> {
    let store = store.as_context();
    Ok(store.data().budget.saturating_sub(store.get_fuel()?))
}
