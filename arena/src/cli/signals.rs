//! Ctrl-C and `SIGTERM`: the first asks the command to stop, and a second ends the process.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use holdem_runner::error::{Error, Result};
use holdem_runner::platform::HANG_UP;
use signal_hook::consts::{SIGINT, SIGTERM, TERM_SIGNALS};
use signal_hook::flag;

/// Set once a signal has come. One flag serves the whole process.
pub(super) fn stop_requested() -> Result<&'static Arc<AtomicBool>> {
    static FLAG: OnceLock<io::Result<Arc<AtomicBool>>> = OnceLock::new();
    let register = || {
        let stop = Arc::new(AtomicBool::new(false));
        for &signal in TERM_SIGNALS {
            flag::register_conditional_default(signal, stop.clone())?;
            flag::register(signal, stop.clone())?;
        }
        Ok(stop)
    };
    FLAG.get_or_init(register).as_ref().map_err(unhandled)
}

/// For a game that cannot be resumed. A closed terminal sets it too, and a second signal does no harm.
pub(super) fn leave_requested() -> Result<Arc<AtomicBool>> {
    let leave = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM, HANG_UP] {
        flag::register(signal, leave.clone()).map_err(|cause| unhandled(&cause))?;
    }
    Ok(leave)
}

fn unhandled(cause: &io::Error) -> Error {
    Error::host(format_args!("signals cannot be handled: {cause}"))
}
