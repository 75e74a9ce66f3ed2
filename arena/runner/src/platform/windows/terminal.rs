//! The console that a person types into.

use std::io;
use std::os::windows::io::AsRawHandle;

use windows_sys::Win32::System::Console::{
    ENABLE_VIRTUAL_TERMINAL_PROCESSING, FlushConsoleInputBuffer, GetConsoleMode, SetConsoleMode,
};

/// Makes the terminal obey escape sequences, and says whether it now does.
pub fn enable_escapes() -> bool {
    // Either stream may be redirected. Git Bash's terminal is no console, but it sets `TERM`.
    enable_on(&io::stdout()) || enable_on(&io::stderr()) || std::env::var_os("TERM").is_some()
}

fn enable_on(stream: &impl AsRawHandle) -> bool {
    let console = stream.as_raw_handle();
    let mut mode = 0;
    // SAFETY: both calls fail harmlessly on a handle that is not a console's.
    unsafe {
        GetConsoleMode(console, &mut mode) != 0
            && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0
    }
}

/// Makes the terminal on stdin forget what was typed and not yet read.
pub fn discard_typed_input() {
    // SAFETY: the call fails harmlessly on a handle that is not a console's.
    unsafe { FlushConsoleInputBuffer(io::stdin().as_raw_handle()) };
}
