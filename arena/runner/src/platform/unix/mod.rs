//! The system calls of Linux and macOS.

pub mod files;
pub mod limits;
pub mod permissions;
pub mod process_group;
pub mod signals;
pub mod terminal;

/// The type in which wasmtime passes on a failed system call.
pub type SystemError = rustix::io::Errno;
