//! Memories and stacks that are reset for the next game, and not mapped afresh. Threads that map memory wait
//! for each other in the kernel.
//!
//! The pool only saves time. Every bot is also loaded in the ordinary engine, which takes what does not fit.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, Weak};

use wasmparser::{Parser, Payload};
use wasmtime::{Enabled, Engine, InstanceAllocationStrategy, PoolingAllocationConfig};

use super::engine::config;
use super::memory_limiter::MAX_CORE_INSTANCES;
use crate::executor::cores;
use crate::platform::most_pooled_bots;

/// Enough for a duplicate game of six, or a tournament of a class. Each slot reserves 4 GiB of addresses.
const SLOTS_PER_CORE: u32 = 48;
const MAX_SLOTS: u32 = 1_024;
const TABLES_PER_SLOT: u32 = 4;
const TABLE_ELEMENTS: usize = 1 << 16;
/// How much of what a bot wrote is overwritten in place. The rest goes back to the kernel.
const RESET_BYTES: usize = 8 << 20;

pub(super) struct InstancePool {
    pub engine: Engine,
    free_slots: AtomicU32,
}

/// Room for one instance. It must outlive the instance.
pub(super) struct Slot(Arc<InstancePool>);

impl InstancePool {
    /// The process's one pool, unless this machine cannot have one. It lasts as long as any bot that uses it.
    pub fn shared() -> Option<Arc<Self>> {
        static SHARED: Mutex<Weak<InstancePool>> = Mutex::new(Weak::new());
        let mut shared = SHARED.lock().ok()?;
        shared.upgrade().or_else(|| Self::new().map(Arc::new).inspect(|pool| *shared = Arc::downgrade(pool)))
    }

    pub fn take_slot(self: &Arc<Self>) -> Option<Slot> {
        let taken =
            self.free_slots.try_update(Ordering::Acquire, Ordering::Relaxed, |free| free.checked_sub(1));
        taken.ok().map(|_| Slot(self.clone()))
    }

    fn new() -> Option<Self> {
        (most_pooled_bots() > 0).then_some(())?;
        let slots = SLOTS_PER_CORE.saturating_mul(cores().try_into().ok()?).min(MAX_SLOTS);
        // An older kernel cannot say which pages were written, and copying them all would be slower.
        let reset_bytes = if PoolingAllocationConfig::is_pagemap_scan_available() { RESET_BYTES } else { 0 };
        let mut pool = PoolingAllocationConfig::new();
        pool.total_memories(slots)
            .max_memories_per_module(1)
            .max_memories_per_component(1)
            .total_tables(slots * TABLES_PER_SLOT)
            .max_tables_per_module(TABLES_PER_SLOT)
            .max_tables_per_component(TABLES_PER_SLOT)
            .table_elements(TABLE_ELEMENTS)
            .total_stacks(slots)
            .total_component_instances(slots)
            .total_core_instances(slots * (MAX_CORE_INSTANCES as u32 + 1))
            .max_unused_warm_slots(slots)
            .pagemap_scan(Enabled::Auto)
            .linear_memory_keep_resident(reset_bytes)
            .table_keep_resident(TABLE_ELEMENTS * size_of::<usize>());
        let engine =
            Engine::new(config().allocation_strategy(InstanceAllocationStrategy::Pooling(pool))).ok()?;
        Some(Self { engine, free_slots: slots.into() })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.0.free_slots.fetch_add(1, Ordering::Release);
    }
}

/// Whether no table of a module or component can outgrow a slot. Wasmtime checks only its first size.
pub(super) fn tables_fit(file: &[u8]) -> bool {
    let fits =
        |table: wasmparser::Table<'_>| table.ty.maximum.is_some_and(|most| most <= TABLE_ELEMENTS as u64);
    Parser::new(0).parse_all(file).all(|payload| match payload {
        Ok(Payload::TableSection(tables)) => tables.into_iter().all(|table| table.is_ok_and(fits)),
        other => other.is_ok(),
    })
}
