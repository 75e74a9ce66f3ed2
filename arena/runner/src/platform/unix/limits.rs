//! Limits on what a process may use.

use std::sync::Arc;

use rlimit::Resource;
use signal_hook::consts::SIGXFSZ;

/// Lets this process open many files, and survive a limit on their size.
pub fn relax_file_limits() {
    // With a handler, passing a file size limit is a failed write and not the end of the process.
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    // Each Wasm bot holds a file open, and each command bot several. The usual limit is 1,024.
    let _ = rlimit::increase_nofile_limit(65_536);
}

/// Sets those limits on this process that the system accepts. macOS refuses the one on memory.
pub fn limit_this_process(cpu_seconds: u64, memory_bytes: u64) {
    // The soft limit on time sends SIGXCPU. The hard one sends SIGKILL, as a lack of memory does.
    let limits = [
        (Resource::CPU, cpu_seconds, cpu_seconds + 5),
        (Resource::DATA, memory_bytes, memory_bytes),
        (Resource::CORE, 0, 0),
    ];
    for (resource, soft, hard) in limits {
        let _ = resource.get_hard().and_then(|most| resource.set(soft.min(most), hard.min(most)));
    }
}

/// Whether a child could have this much memory, and no lower `ulimit` stands in its way.
pub fn can_give_memory(bytes: u64) -> bool {
    // Address space also counts the program, and what the allocator reserves for each thread.
    Resource::DATA.get_hard().is_ok_and(|most| most >= bytes)
        && Resource::AS.get_soft().is_ok_and(|most| most >= 2 * bytes)
}

/// How many bots may have instances in a pool. Only Linux can reset their memory in place. A pool reserves many
/// addresses, and each of its bots holds more files open, so it must not use up a `ulimit`.
pub fn most_pooled_bots() -> u64 {
    let limit = |resource: Resource| resource.get_soft().unwrap_or(0);
    let has_room = limit(Resource::AS) == rlimit::INFINITY && limit(Resource::DATA) == rlimit::INFINITY;
    if cfg!(target_os = "linux") && has_room { limit(Resource::NOFILE) / 64 } else { 0 }
}
