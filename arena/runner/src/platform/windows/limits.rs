//! Limits on what a process may use.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::ptr;

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_PROCESS_MEMORY, JOB_OBJECT_LIMIT_PROCESS_TIME, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

const TICKS_PER_SECOND: u64 = 10_000_000;

/// Windows has no limits on a process's files that are low enough to matter.
pub fn relax_file_limits() {}

/// Puts this process in a job object with these limits, if the system accepts that.
pub fn limit_this_process(cpu_seconds: u64, memory_bytes: u64) {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // The last keeps a crash from opening a dialog, which would wait for a click.
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_TIME
        | JOB_OBJECT_LIMIT_PROCESS_MEMORY
        | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    limits.BasicLimitInformation.PerProcessUserTimeLimit = (cpu_seconds * TICKS_PER_SECOND).cast_signed();
    limits.ProcessMemoryLimit = memory_bytes.try_into().unwrap_or(usize::MAX);

    // SAFETY: both arguments are optional, and the result is null or a handle that nobody else owns.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
    // A job outlives its handle for as long as it has a process.
    let Ok(job) = OwnedHandle::try_from(job) else { return };
    let size = size_of_val(&limits) as u32;
    // SAFETY: the handle is open, and `limits` has the type and size that its class names.
    unsafe {
        let job = job.as_raw_handle();
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, (&raw const limits).cast(), size);
        AssignProcessToJobObject(job, GetCurrentProcess());
    }
}

/// Whether a child could have this much memory. Windows promises no more than it has.
pub fn can_give_memory(bytes: u64) -> bool {
    let mut memory = MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..Default::default() };
    // SAFETY: `memory` states its own size.
    super::check(unsafe { GlobalMemoryStatusEx(&mut memory) }).is_ok() && memory.ullAvailPageFile >= bytes
}

/// Windows would copy each instance's memory all the same.
pub fn most_pooled_bots() -> u64 {
    0
}
