//! The inside of a Wasm module: standard input and output for a target whose `std` has none.

use std::io::{BufReader, Write};

use streams::{stderr, stdin, stdout};

use crate::{Bot, wire};

/// Makes the crate a Wasm bot. The argument is an expression that gives a fresh [`Bot`](crate::Bot).
///
/// Build the crate as a `cdylib` for `wasm32-unknown-unknown`. On other targets the macro exports
/// nothing, so the same file can also be compiled into the arena.
#[macro_export]
macro_rules! export_bot {
    ($new_bot:expr $(,)?) => {
        const _: () = {
            // Defined on every target, so that the expression is always type-checked.
            #[cfg_attr(target_arch = "wasm32", unsafe(export_name = "_start"))]
            #[allow(dead_code)]
            extern "C" fn holdem_bot_start() {
                $crate::guest::run(|| $new_bot);
            }
        };
    };
}

/// Plays until the input ends. Not part of the public API.
pub fn run<B: Bot>(new_bot: impl FnMut() -> B) {
    // A failure to write the log has nowhere to be reported.
    std::panic::set_hook(Box::new(|panic| drop(writeln!(stderr(), "{panic}"))));
    if let Err(error) = wire::serve(new_bot, BufReader::new(stdin()), stdout(), stderr()) {
        let _ = writeln!(stderr(), "{error}");
    }
}

#[cfg(target_arch = "wasm32")]
pub(crate) fn flush_log(log: &mut String) {
    let _ = stderr().write_all(log.as_bytes());
    log.clear();
}

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
use std::io as streams;

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
#[allow(unsafe_code, reason = "calling an imported function is unsafe")]
mod streams {
    use std::io::{Error, Read, Result, Write};

    pub(super) struct Descriptor(u32);

    pub(super) fn stdin() -> Descriptor {
        Descriptor(0)
    }

    pub(super) fn stdout() -> Descriptor {
        Descriptor(1)
    }

    pub(super) fn stderr() -> Descriptor {
        Descriptor(2)
    }

    /// WASI's `iovec`.
    #[repr(C)]
    struct Buffer<P> {
        start: P,
        len: usize,
    }

    #[link(wasm_import_module = "wasi_snapshot_preview1")]
    unsafe extern "C" {
        fn fd_read(descriptor: u32, buffers: *const Buffer<*mut u8>, count: usize, read: *mut usize) -> i32;
        fn fd_write(
            descriptor: u32,
            buffers: *const Buffer<*const u8>,
            count: usize,
            written: *mut usize,
        ) -> i32;
    }

    impl Read for Descriptor {
        fn read(&mut self, bytes: &mut [u8]) -> Result<usize> {
            let (buffer, mut read) = (Buffer { start: bytes.as_mut_ptr(), len: bytes.len() }, 0);
            // SAFETY: the host writes only within `bytes` and to `read`, and both outlive the call.
            let errno = unsafe { fd_read(self.0, &buffer, 1, &mut read) };
            if errno == 0 { Ok(read) } else { Err(Error::from_raw_os_error(errno)) }
        }
    }

    impl Write for Descriptor {
        fn write(&mut self, bytes: &[u8]) -> Result<usize> {
            let (buffer, mut written) = (Buffer { start: bytes.as_ptr(), len: bytes.len() }, 0);
            // SAFETY: the host reads only within `bytes` and writes only to `written`.
            let errno = unsafe { fd_write(self.0, &buffer, 1, &mut written) };
            if errno == 0 { Ok(written) } else { Err(Error::from_raw_os_error(errno)) }
        }

        fn flush(&mut self) -> Result<()> {
            Ok(())
        }
    }
}
