//! WASI preview 1 for a program with three streams and nothing else.

mod absent;
mod streams;
mod time;

use wasmtime::{Caller, Linker, Result};

use super::guest::{Guest, charge, memory_of};
use super::memory::Errno;

const MODULE: &str = "wasi_snapshot_preview1";

/// The price of any call, and of each byte that the host must look at or make up. They keep a
/// loop of calls from taking much longer than a loop of instructions.
const CALL_FUEL: u64 = 500;
const BYTE_FUEL: u64 = 8;

/// The guest called `proc_exit`.
#[derive(Debug, thiserror::Error)]
#[error("exited with status {0}")]
pub(super) struct Exit(pub i32);

/// Why a call did not succeed.
enum Failure {
    /// The guest is told, and goes on.
    Refused(Errno),
    /// The instance ends.
    Trapped(wasmtime::Error),
}

type CallResult = Result<(), Failure>;

pub(super) fn define(linker: &mut Linker<Guest>) -> Result<()> {
    linker.func_wrap(MODULE, "proc_exit", |status: i32| -> Result<()> { Err(Exit(status).into()) })?;
    linker.func_wrap(MODULE, "random_get", |mut caller: Caller<'_, Guest>, address: u32, len: u32| {
        call(&mut caller, |caller| random_get(caller, address, len))
    })?;
    streams::define(linker)?;
    time::define(linker)?;
    absent::define(linker)
}

/// Charges for a call, makes it, and gives the guest its error number.
fn call(
    caller: &mut Caller<'_, Guest>,
    body: impl FnOnce(&mut Caller<'_, Guest>) -> CallResult,
) -> Result<i32> {
    charge(caller, CALL_FUEL)?;
    errno(body(caller))
}

fn errno(result: CallResult) -> Result<i32> {
    match result {
        Ok(()) => Ok(0),
        Err(Failure::Refused(errno)) => Ok(errno as i32),
        Err(Failure::Trapped(cause)) => Err(cause),
    }
}

fn random_get(caller: &mut Caller<'_, Guest>, address: u32, len: u32) -> CallResult {
    memory_of(caller).0.slice(address, len)?;
    charge(caller, BYTE_FUEL * u64::from(len))?;
    let (mut memory, guest) = memory_of(caller);
    for chunk in memory.slice(address, len)?.chunks_mut(8) {
        chunk.copy_from_slice(&guest.rng.next_u64().to_le_bytes()[..chunk.len()]);
    }
    Ok(())
}

impl From<Errno> for Failure {
    fn from(errno: Errno) -> Self {
        Self::Refused(errno)
    }
}

impl From<wasmtime::Error> for Failure {
    fn from(cause: wasmtime::Error) -> Self {
        Self::Trapped(cause)
    }
}
