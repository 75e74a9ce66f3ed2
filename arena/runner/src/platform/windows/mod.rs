//! The system calls of Windows.

#![allow(unsafe_code, reason = "some of these calls have no well-kept safe wrapper")]

pub mod files;
pub mod limits;
pub mod permissions;
pub mod process_group;
mod security;
pub mod signals;
pub mod terminal;

use std::io;

/// The type in which wasmtime passes on a failed system call.
pub type SystemError = io::Error;

/// The outcome of a call that returns zero when it fails.
fn check(result: windows_sys::core::BOOL) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
