//! Core modules: ordinary programs on a WASI preview 1 that has three streams and nothing else.

mod arguments;
mod streams;
mod time;
mod unsupported;

use wasmtime::{Caller, ExternType, InstancePre, Linker, Module, Result, UnknownImportError};

use super::checked_memory::{Errno, memory_of};
use super::guest::{BYTE_FUEL, CALL_FUEL, Exit, GuestState, charge, finish, refuel};
use crate::error::Error;
use crate::text::excerpt;

pub(super) const NO_REPLY_DETAIL: &str =
    "read on without writing and flushing a line whose very first character is {";

const MODULE: &str = "wasi_snapshot_preview1";

enum CallError {
    /// The guest is told, and goes on.
    Refused(Errno),
    /// The instance ends.
    Trapped(wasmtime::Error),
}

type CallResult = Result<(), CallError>;

/// Checks what the module imports and exports.
pub(super) fn link(module: &Module) -> Result<InstancePre<GuestState>, Error> {
    let mut linker = Linker::new(module.engine());
    define(&mut linker).expect("each call is defined once");
    let linked =
        linker.instantiate_pre(module).map_err(|cause| match cause.downcast_ref::<UnknownImportError>() {
            Some(import) => Error::input(format_args!(
                "imports `{}.{}`, but a bot may import only WASI preview 1",
                excerpt(import.module()),
                excerpt(import.name())
            )),
            None => Error::input(format_args!("has an invalid import: {}", excerpt(&cause.to_string()))),
        })?;
    match (module.get_export("_start"), module.get_export("memory")) {
        (Some(ExternType::Func(start)), memory) if start.params().len() + start.results().len() == 0 => {
            match memory {
                Some(ExternType::Memory(_)) => Ok(linked),
                _ => Err(Error::input("exports no `memory`, so it could not read its messages")),
            }
        }
        _ => Err(Error::input(
            "exports no `_start()`; build it as a WASI command or, in Rust, with holdem_sdk::export_bot!",
        )),
    }
}

pub(super) async fn run(linked: InstancePre<GuestState>, guest: GuestState) -> Result<()> {
    let mut store = guest.into_store(linked.module().engine())?;
    let instance = linked.instantiate_async(&mut store).await?;
    store.data_mut().memory = instance.get_memory(&mut store, "memory");
    refuel(&mut store)?;
    let ending = instance.get_typed_func::<(), ()>(&mut store, "_start")?.call_async(&mut store, ()).await;
    finish(&store, ending)
}

fn define(linker: &mut Linker<GuestState>) -> Result<()> {
    linker.func_wrap(MODULE, "proc_exit", |status: i32| -> Result<()> { Err(Exit(status).into()) })?;
    linker.func_wrap(
        MODULE,
        "random_get",
        |mut caller: Caller<'_, GuestState>, address: u32, len: u32| {
            call(&mut caller, |caller| random_get(caller, address, len))
        },
    )?;
    arguments::define(linker)?;
    streams::define(linker)?;
    time::define(linker)?;
    unsupported::define(linker)
}

/// Charges for a call, makes it, and gives the guest its error number.
fn call(
    caller: &mut Caller<'_, GuestState>,
    body: impl FnOnce(&mut Caller<'_, GuestState>) -> CallResult,
) -> Result<i32> {
    charge(&mut *caller, CALL_FUEL)?;
    errno(body(caller))
}

fn errno(result: CallResult) -> Result<i32> {
    match result {
        Ok(()) => Ok(0),
        Err(CallError::Refused(errno)) => Ok(errno as i32),
        Err(CallError::Trapped(cause)) => Err(cause),
    }
}

fn random_get(caller: &mut Caller<'_, GuestState>, address: u32, len: u32) -> CallResult {
    memory_of(caller).0.slice(address, len)?;
    charge(&mut *caller, BYTE_FUEL * u64::from(len))?;
    let (mut memory, guest) = memory_of(caller);
    guest.fill_with_random(memory.slice(address, len)?);
    Ok(())
}

impl From<Errno> for CallError {
    fn from(errno: Errno) -> Self {
        Self::Refused(errno)
    }
}

impl From<wasmtime::Error> for CallError {
    fn from(cause: wasmtime::Error) -> Self {
        Self::Trapped(cause)
    }
}
