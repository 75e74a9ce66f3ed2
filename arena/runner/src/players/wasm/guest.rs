//! All that the host keeps for one running guest: its streams, fuel, clock and randomness.

use std::future::poll_fn;
use std::task::Poll;

use holdem_sdk::Rng;
use wasmtime::component::ResourceTable;
use wasmtime::{AsContext, AsContextMut, Engine, Memory, Result, Store, Trap};

use super::interpreted::FileSystem;
use super::memory_limiter::MemoryLimiter;
use super::pipes::SharedPipes;
use crate::event::Limits;
use crate::players::FuelAndMemory;
use crate::players::interrupt::Interrupt;
use crate::players::query;

/// The price of any call, and of each byte that the host must look at or make up. They keep a
/// loop of calls from taking much longer than a loop of instructions.
pub(super) const CALL_FUEL: u64 = 500;
pub(super) const BYTE_FUEL: u64 = 8;

/// Every clock starts at the first moment of 2020. Some runtimes take a zero for a failure.
const EPOCH: u64 = 1_577_836_800 * 1_000_000_000;
/// The guest pauses this often, so that the host can look at the clock and for an interrupt.
const FUEL_BETWEEN_PAUSES: u64 = 50_000_000;
/// Enough for the gaps between a module's data, which wasmtime fills too, and a small start function.
const INSTANTIATION_FUEL: u64 = 32 << 20;

/// The program's name, as `argv[0]`. Go's `flag` package and others fail without one.
const PROGRAM_NAME: &str = "bot";

#[derive(Debug, thiserror::Error)]
#[error("exited with status {0}")]
pub(super) struct Exit(pub i32);

pub(super) struct GuestState {
    pub pipes: SharedPipes,
    pub limiter: MemoryLimiter,
    /// A core module's memory, once it is instantiated.
    pub memory: Option<Memory>,
    /// A component's timers.
    pub timers: ResourceTable,
    /// What an interpreter may read.
    pub files: FileSystem,
    rng: Rng,
    limits: Limits,
    interrupt: Interrupt,
    /// The fuel of the last refill.
    budget: u64,
    /// The fuel that was left when a call last looked for an interrupt.
    fuel_at_last_look: u64,
    /// Virtual nanoseconds: one for each unit of fuel spent before the last refill, and all sleeps.
    elapsed: u64,
}

impl GuestState {
    pub fn new(pipes: SharedPipes, limits: Limits, interrupt: Interrupt, seed: u64) -> Self {
        Self {
            pipes,
            limiter: MemoryLimiter::new(limits.memory_mb),
            memory: None,
            timers: ResourceTable::new(),
            files: FileSystem::default(),
            // Apart from the stream that the SDK makes of the same seed.
            rng: Rng::new(1 << 64 | u128::from(seed)),
            limits,
            interrupt,
            budget: 0,
            fuel_at_last_look: 0,
            elapsed: 0,
        }
    }

    /// A store with the fuel to instantiate in.
    pub fn into_store(self, engine: &Engine) -> Result<Store<Self>> {
        // Filling memory costs fuel on some hosts and none on others, so it must never tip the balance.
        // For that reason a bank cannot be charged for this, and so little is allowed where there is one.
        let has_bank = self.limits.fuel_per_hand.is_some();
        let allowance = if has_bank { INSTANTIATION_FUEL } else { self.limits.start_up_fuel() };
        let fuel = allowance + (self.limits.module_mb << 20);
        let mut store = Store::new(engine, self);
        store.limiter(|guest| &mut guest.limiter);
        store.fuel_async_yield_interval(Some(FUEL_BETWEEN_PAUSES))?;
        store.set_fuel(fuel)?;
        Ok(store)
    }

    pub fn arguments(&self) -> &'static [&'static str] {
        if self.limits.has_argv0 { &[PROGRAM_NAME] } else { &[] }
    }

    pub fn elapsed(&self) -> u64 {
        self.elapsed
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

/// Passes on how the guest ended, after noting the fuel of its last turn.
pub(super) fn finish<T>(store: impl AsContext<Data = GuestState>, ending: Result<T>) -> Result<T> {
    let fuel = spent(&store)?;
    store.as_context().data().pipes.lock().usage.fuel = fuel;
    ending
}

/// Ends the guest's turn, and starts the next with fresh fuel once the host has posted a message.
pub(super) async fn next_message(mut store: impl AsContextMut<Data = GuestState>) -> Result<()> {
    let fuel = spent(&store)?;
    let mut store = store.as_context_mut();
    let GuestState { pipes, limiter, .. } = store.data_mut();
    let usage = FuelAndMemory { fuel, memory_bytes: limiter.used() };
    let mut is_first_poll = true;
    let budget = poll_fn(|_| {
        let mut pipes = pipes.lock();
        if std::mem::take(&mut is_first_poll) {
            (pipes.usage, pipes.grown_bytes, pipes.blocked) = (usage, limiter.grown, true);
        }
        if pipes.blocked { Poll::Pending } else { Poll::Ready(pipes.budget) }
    })
    .await;
    start_turn(store, fuel, budget)
}

/// Replaces whatever fuel is left with the budget that the host has set.
pub(super) fn refuel(store: impl AsContextMut<Data = GuestState>) -> Result<()> {
    let (spent, budget) = (spent(&store)?, store.as_context().data().pipes.lock().budget);
    start_turn(store, spent, budget)
}

fn start_turn(mut store: impl AsContextMut<Data = GuestState>, spent: u64, budget: u64) -> Result<()> {
    let mut store = store.as_context_mut();
    let guest = store.data_mut();
    guest.sleep(spent);
    guest.budget = budget;
    guest.fuel_at_last_look = budget;
    store.set_fuel(budget)
}

/// What every virtual clock shows, in nanoseconds.
pub(super) fn now(store: impl AsContext<Data = GuestState>) -> Result<u64> {
    Ok(EPOCH.saturating_add(store.as_context().data().elapsed).saturating_add(spent(&store)?))
}

/// Takes the price of the host's work from the guest's fuel, before the work is done.
pub(super) fn charge(mut store: impl AsContextMut<Data = GuestState>, fuel: u64) -> Result<()> {
    let mut store = store.as_context_mut();
    let left = store.get_fuel()?.checked_sub(fuel).ok_or(Trap::OutOfFuel)?;
    // Setting the fuel puts off the next pause, so a guest that keeps making calls never pauses.
    let guest = store.data_mut();
    if guest.fuel_at_last_look.abs_diff(left) >= FUEL_BETWEEN_PAUSES {
        guest.fuel_at_last_look = left;
        guest.interrupt.check()?;
    }
    store.set_fuel(left)
}

pub(super) fn answer(mut store: impl AsContextMut<Data = GuestState>, query: &[u8]) -> Result<String> {
    let version = store.as_context().data().limits.query_version;
    let answer = query::answer_in_version(version, query, |fuel| charge(&mut store, fuel))?;
    if answer == query::SKIPPING_HAND_END {
        store.as_context().data().pipes.lock().skips_hand_end = true;
    }
    Ok(answer)
}

fn spent(store: impl AsContext<Data = GuestState>) -> Result<u64> {
    let store = store.as_context();
    Ok(store.data().budget.saturating_sub(store.get_fuel()?))
}
