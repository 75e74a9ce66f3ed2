//! The signals and exceptions that end a process.

use std::ffi::c_int;
use std::process::ExitStatus;

use signal_hook::consts::SIGBREAK;
use windows_sys::Win32::Foundation::{
    ERROR_NOT_ENOUGH_QUOTA, STATUS_ACCESS_VIOLATION, STATUS_CONTROL_C_EXIT, STATUS_QUOTA_EXCEEDED,
    STATUS_STACK_OVERFLOW,
};

use crate::platform::Termination;

/// The signal that a process gets when its terminal is closed, and for Ctrl-Break.
pub const HANG_UP: c_int = SIGBREAK;

/// `None` if the process exited by itself. Windows has no other record of that than the status.
pub(crate) fn termination(status: ExitStatus) -> Option<Termination> {
    const OVER_JOB_LIMIT: i32 = ERROR_NOT_ENOUGH_QUOTA.cast_signed();
    match status.code()? {
        STATUS_CONTROL_C_EXIT => Some(Termination::Interrupted),
        STATUS_QUOTA_EXCEEDED | OVER_JOB_LIMIT => Some(Termination::OutOfTime),
        STATUS_STACK_OVERFLOW | STATUS_ACCESS_VIOLATION => Some(Termination::Crashed),
        // The system's own errors.
        code if code.cast_unsigned() >> 28 == 0xC => Some(Termination::Other),
        _ => None,
    }
}
