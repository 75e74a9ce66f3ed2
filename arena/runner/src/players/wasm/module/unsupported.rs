//! The calls for what a bot does not have: an environment, files and sockets.
//!
//! Runtimes import them whether or not they are used, so each must exist and answer.

use wasmtime::{Caller, FuncType, Linker, Result, Val, ValType};

use super::{MODULE, call};
use crate::players::wasm::checked_memory::Errno::{self, BadDescriptor, NotSeekable, NotSupported};
use crate::players::wasm::checked_memory::memory_of;
use crate::players::wasm::guest::GuestState;

/// Each call's name, its parameters (`i` for 32 bits, `I` for 64), and its error if it has one.
const FIXED_ANSWERS: &[(&str, &str, Option<Errno>)] = &[
    ("environ_get", "ii", None),
    ("sched_yield", "", None),
    ("fd_close", "i", None),
    ("fd_datasync", "i", None),
    ("fd_sync", "i", None),
    ("fd_seek", "iIii", Some(NotSeekable)),
    ("fd_tell", "ii", Some(NotSeekable)),
    ("fd_pread", "iiiIi", Some(NotSeekable)),
    ("fd_pwrite", "iiiIi", Some(NotSeekable)),
    ("fd_advise", "iIIi", Some(NotSupported)),
    ("fd_allocate", "iII", Some(NotSupported)),
    ("fd_fdstat_set_flags", "ii", Some(NotSupported)),
    ("fd_fdstat_set_rights", "iII", Some(NotSupported)),
    ("fd_filestat_set_size", "iI", Some(NotSupported)),
    ("fd_filestat_set_times", "iIIi", Some(NotSupported)),
    ("fd_renumber", "ii", Some(NotSupported)),
    ("proc_raise", "i", Some(NotSupported)),
    // libc looks for opened folders until it is told that the descriptor is bad.
    ("fd_prestat_get", "ii", Some(BadDescriptor)),
    ("fd_prestat_dir_name", "iii", Some(BadDescriptor)),
    ("fd_readdir", "iiiIi", Some(BadDescriptor)),
    ("path_create_directory", "iii", Some(BadDescriptor)),
    ("path_filestat_get", "iiiii", Some(BadDescriptor)),
    ("path_filestat_set_times", "iiiiIIi", Some(BadDescriptor)),
    ("path_link", "iiiiiii", Some(BadDescriptor)),
    ("path_open", "iiiiiIIii", Some(BadDescriptor)),
    ("path_readlink", "iiiiii", Some(BadDescriptor)),
    ("path_remove_directory", "iii", Some(BadDescriptor)),
    ("path_rename", "iiiiii", Some(BadDescriptor)),
    ("path_symlink", "iiiii", Some(BadDescriptor)),
    ("path_unlink_file", "iii", Some(BadDescriptor)),
    ("sock_accept", "iii", Some(BadDescriptor)),
    ("sock_recv", "iiiiii", Some(BadDescriptor)),
    ("sock_send", "iiiii", Some(BadDescriptor)),
    ("sock_shutdown", "ii", Some(BadDescriptor)),
];

pub(super) fn define(linker: &mut Linker<GuestState>) -> Result<()> {
    linker.func_wrap(
        MODULE,
        "environ_sizes_get",
        |mut caller: Caller<'_, GuestState>, count: u32, bytes: u32| {
            call(&mut caller, |caller| {
                let (mut memory, _) = memory_of(caller);
                memory.write(count, &[0; 4])?;
                Ok(memory.write(bytes, &[0; 4])?)
            })
        },
    )?;
    for &(name, parameters, error) in FIXED_ANSWERS {
        let parameters =
            parameters.chars().map(|width| if width == 'I' { ValType::I64 } else { ValType::I32 });
        let signature = FuncType::new(linker.engine(), parameters, [ValType::I32]);
        linker.func_new(MODULE, name, signature, move |mut caller, _, results| {
            results[0] = Val::I32(call(&mut caller, |_| error.map_or(Ok(()), |errno| Err(errno.into())))?);
            Ok(())
        })?;
    }
    Ok(())
}
