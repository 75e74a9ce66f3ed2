//! The memory cap, which a bot's memory and tables share.

use wasmtime::{Error, ResourceLimiter, Result};

#[derive(Debug, thiserror::Error)]
#[error("asked for more than memory_mb = {0}")]
pub(super) struct OverCap(u64);

/// The operating system refused memory that the cap allowed.
#[derive(Debug, thiserror::Error)]
#[error("its memory could not grow")]
pub(super) struct GrowthFailed;

pub(super) struct MemoryLimiter {
    memory_mb: u64,
    used: u64,
    /// The part of that which memories and tables did not start with.
    pub grown: u64,
}

/// For one bot. A component has several.
pub(super) const MAX_CORE_INSTANCES: usize = 200;
/// Fixed rather than the host's pointer size, so that the cap falls in the same place everywhere.
const TABLE_ELEMENT_BYTES: u64 = 8;

impl MemoryLimiter {
    pub fn new(memory_mb: u64) -> Self {
        Self { memory_mb, used: 0, grown: 0 }
    }

    pub fn raise_cap(&mut self, by_mb: u64) {
        self.memory_mb += by_mb;
    }

    pub fn used(&self) -> u64 {
        self.used
    }

    pub fn check(&self, bytes: u64) -> Result<(), OverCap> {
        if bytes > self.memory_mb << 20 { Err(OverCap(self.memory_mb)) } else { Ok(()) }
    }

    /// Passing the cap ends the instance. Passing only the module's own maximum just fails.
    fn grow(&mut self, current: usize, desired: usize, maximum: Option<usize>, unit: u64) -> Result<bool> {
        let used = self.used.saturating_add(((desired - current) as u64).saturating_mul(unit));
        self.check(used)?;
        let allowed = maximum.is_none_or(|maximum| desired <= maximum);
        if allowed {
            self.grown += if current > 0 { used - self.used } else { 0 };
            self.used = used;
        }
        Ok(allowed)
    }
}

impl ResourceLimiter for MemoryLimiter {
    fn memory_growing(&mut self, current: usize, desired: usize, maximum: Option<usize>) -> Result<bool> {
        self.grow(current, desired, maximum, 1)
    }

    fn table_growing(&mut self, current: usize, desired: usize, maximum: Option<usize>) -> Result<bool> {
        self.grow(current, desired, maximum, TABLE_ELEMENT_BYTES)
    }

    /// The growth was allowed, so the operating system refused. That must never count as play.
    fn memory_grow_failed(&mut self, cause: Error) -> Result<()> {
        Err(cause.context(GrowthFailed))
    }

    /// Each memory reserves gigabytes of addresses, however small it is.
    fn memories(&self) -> usize {
        2
    }

    fn instances(&self) -> usize {
        MAX_CORE_INSTANCES
    }
}
