//! The terminal that a person types into.

use std::io;

use rustix::termios::{QueueSelector, tcflush};

/// Makes the terminal obey escape sequences, and says whether it now does. On Unix it always has.
pub fn enable_escapes() -> bool {
    true
}

/// Makes the terminal on stdin forget what was typed and not yet read.
pub fn discard_typed_input() {
    // It fails only if the terminal is gone, which the next read finds out.
    let _ = tcflush(io::stdin(), QueueSelector::IFlush);
}
