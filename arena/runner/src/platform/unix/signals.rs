//! The signals that end a process.

use std::ffi::c_int;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use signal_hook::consts::{SIGBUS, SIGHUP, SIGINT, SIGSEGV, SIGTERM, SIGXCPU};

use crate::platform::Termination;

/// The signal that a process gets when its terminal is closed.
pub const HANG_UP: c_int = SIGHUP;

/// `None` if the process exited by itself.
pub(crate) fn termination(status: ExitStatus) -> Option<Termination> {
    status.signal().map(|signal| match signal {
        SIGINT | SIGTERM => Termination::Interrupted,
        SIGXCPU => Termination::OutOfTime,
        SIGSEGV | SIGBUS => Termination::Crashed,
        _ => Termination::Other,
    })
}
