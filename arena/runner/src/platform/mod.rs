//! Everything that differs between operating systems. No other module asks which one it runs on.
//!
//! `unix` and `windows` hold the system calls, under the same names. The other modules are compiled
//! everywhere, so the rules that Windows has for text are tested on Linux too.

mod file_names;
mod files;
mod programs;
mod shell;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub(crate) use file_names::{can_name_a_file, escape_for_glob};
pub(crate) use files::{open_as_only_writer, truncate};
pub use files::{open_for_writing, try_lock, wait_for_lock};
pub(crate) use programs::{NPM, Package, SYSTEM_PYTHON, TEMP_VARIABLE, VENV_PYTHON, rust_install_command};
pub use shell::{expand_wildcards, quote_program};
pub(crate) use shell::{quote, split_command};
pub(crate) use system::files::start_write_back;
pub use system::files::{rename, sync_file, sync_folder};
pub use system::limits::relax_file_limits;
pub use system::permissions::restrict_to_owner;
pub(crate) use system::process_group::{GroupChild, Pipe, ProcessGroup};
pub use system::signals::HANG_UP;
pub(crate) use system::signals::termination;
pub use system::terminal::{discard_typed_input, enable_escapes};
#[cfg(feature = "sandbox")]
pub(crate) use system::{
    SystemError,
    files::touch,
    limits::{can_give_memory, limit_this_process, most_pooled_bots},
    permissions::make_private_folder,
};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

/// Why a process ended without choosing its own exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Termination {
    /// By Ctrl-C, or a like request to stop.
    Interrupted,
    /// It used up its limit on processor time.
    OutOfTime,
    /// It overflowed its stack, or used memory that it does not have.
    Crashed,
    Other,
}
