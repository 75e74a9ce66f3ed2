//! How many games this machine can play at once. It never changes a result.

use std::num::NonZeroUsize;
use std::thread;

use holdem_sdk::Format;
use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

use crate::event::Event;
use crate::players::Field;
use crate::text::{counted, grouped};

/// Each Wasm instance takes several memory mappings, and Linux allows a process 65,530.
const MAX_WASM_INSTANCES: usize = 4_000;
const MAX_PROCESSES: usize = 1_000;
const MAX_THREADS: usize = 1_024;

pub(crate) struct ThreadCount {
    pub threads: usize,
    pub warning: Option<String>,
}

impl ThreadCount {
    pub fn of_this_machine(event: &Event, field: &Field, jobs: Option<NonZeroUsize>) -> Self {
        Self::with_twins(event, field, jobs, 0, 0)
    }

    /// For games in which each bot has so many twins, of `twin_mb` each.
    pub fn with_twins(
        event: &Event,
        field: &Field,
        jobs: Option<NonZeroUsize>,
        twins: usize,
        twin_mb: u64,
    ) -> Self {
        let wanted = jobs.map_or_else(cores, NonZeroUsize::get);
        let [instances, processes] =
            [field.wasm_entrants(), field.command_entrants()].map(|entrants| at_once(event, entrants));
        let threads = (wanted.min(MAX_THREADS).min(event.games() as usize))
            .min(MAX_WASM_INSTANCES / (instances * (1 + twins)).max(1))
            .min(MAX_PROCESSES / (processes * (1 + twins)).max(1))
            .max(1);
        match (instances > 0).then(machine_mb).flatten() {
            Some(machine_mb) => Self::within(
                threads,
                instances as u64 * (event.limits().memory_mb + twins as u64 * twin_mb),
                machine_mb,
            ),
            None => Self { threads, warning: None },
        }
    }

    fn within(threads: usize, game_mb: u64, machine_mb: u64) -> Self {
        let fitting = (machine_mb / game_mb) as usize;
        let warning = (fitting < threads).then(|| {
            let consequence = match fitting {
                0 => "games are played one at a time, and bots that use all of their memory would stop the run".to_owned(),
                _ => format!("{} will be played at a time", counted(fitting as u64, "game")),
            };
            let (game, machine) = (grouped(game_mb), grouped(machine_mb));
            format!("the Wasm bots of one game may take {game} MB by memory_mb, and this machine has {machine} MB; {consequence}")
        });
        Self { threads: threads.min(fitting).max(1), warning }
    }
}

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// The most instances that so many entrants can have in one game.
fn at_once(event: &Event, entrants: usize) -> usize {
    let tables = if event.format() == Format::Cash { event.config().cash_tables() } else { 1 };
    entrants.min(event.config().players_per_game()) * tables
}

/// The machine's memory, or the lowest limit of this process's cgroup and those above it, as a
/// container, Slurm or systemd sets them.
fn machine_mb() -> Option<u64> {
    let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let mut system = System::new_with_specifics(memory).ok()?;
    let own_limits = sysinfo::get_current_pid().ok().and_then(|id| {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, nothing);
        system.process(id).and_then(Process::cgroup_limits)
    });
    let limits = own_limits.or_else(|| system.cgroup_limits());
    let bytes = limits.map_or(system.total_memory(), |limits| limits.total_memory);
    Some(bytes >> 20).filter(|&mb| mb > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_are_cut_to_what_fits_and_the_user_is_told() {
        let plan = |game_mb| {
            let ThreadCount { threads, warning } = ThreadCount::within(8, game_mb, 8_000);
            (threads, warning.is_some())
        };
        assert_eq!([1_000, 1_001, 8_000, 8_001].map(plan), [(8, false), (7, true), (1, true), (1, true)]);
    }
}
