//! Ctrl-C and `SIGTERM`: the first asks the command to stop, and a second ends the process.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

use crate::error::{Error, Result};

/// Set once a signal has come. One flag serves the whole process.
pub(super) fn stop_requested() -> Result<&'static AtomicBool> {
    static FLAG: OnceLock<io::Result<Arc<AtomicBool>>> = OnceLock::new();
    let register = || {
        let stop = Arc::new(AtomicBool::new(false));
        for &signal in TERM_SIGNALS {
            flag::register_conditional_default(signal, stop.clone())?;
            flag::register(signal, stop.clone())?;
        }
        Ok(stop)
    };
    FLAG.get_or_init(register)
        .as_deref()
        .map_err(|cause| Error::host(format_args!("signals cannot be handled: {cause}")))
}
