//! The processor time and memory that compiling one module may take.

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::error::Error;
use crate::platform;

/// What a module of a given size may take to compile. Honest modules stay far below it.
#[derive(Clone, Copy)]
pub(super) struct CompileLimits {
    /// Processor time rather than a clock, so that a busy machine refuses no module.
    pub cpu_seconds: u64,
    pub memory_mb: u64,
}

impl CompileLimits {
    pub fn for_module(module: &[u8]) -> Self {
        let size_mb = (module.len() >> 20) as u64;
        Self { cpu_seconds: (15 + 10 * size_mb).min(180), memory_mb: 1_024 + 32 * size_mb }
    }

    /// The error for a module that needs more.
    pub fn exceeded_error(self) -> Error {
        let Self { cpu_seconds, memory_mb } = self;
        Error::input(format_args!(
            "cannot be compiled within {cpu_seconds} seconds and {memory_mb} MB; build it with optimisation, or split its largest functions"
        ))
    }

    /// Measures a running process. This holds the allowance where the system has no limits to set.
    pub fn is_exceeded_by(self, process_id: u32, system: &mut System) -> bool {
        let id = Pid::from_u32(process_id);
        let figures = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, figures);
        system.process(id).is_some_and(|process| {
            process.accumulated_cpu_time() > self.cpu_seconds * 1_000
                || process.memory() > self.memory_bytes()
        })
    }

    /// Sets those limits on this process that the system accepts.
    pub fn impose(self) {
        platform::limit_this_process(self.cpu_seconds, self.memory_bytes());
    }

    /// Whether a child that is refused memory has used up this allowance, and not all that the machine gives.
    pub fn is_the_memory_limit(self) -> bool {
        platform::can_give_memory(self.memory_bytes())
    }

    fn memory_bytes(self) -> u64 {
        self.memory_mb << 20
    }
}
