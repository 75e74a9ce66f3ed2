use wasmtime::{Caller, Linker, Result};

use super::{CallResult, MODULE, call};
use crate::players::wasm::checked_memory::{Errno, memory_of};
use crate::players::wasm::guest::GuestState;

pub(super) fn define(linker: &mut Linker<GuestState>) -> Result<()> {
    linker.func_wrap(MODULE, "args_sizes_get", |mut caller: Caller<'_, GuestState>, count, bytes| {
        call(&mut caller, |caller| write_sizes(caller, count, bytes))
    })?;
    linker.func_wrap(MODULE, "args_get", |mut caller: Caller<'_, GuestState>, pointers, text| {
        call(&mut caller, |caller| write_arguments(caller, pointers, text))
    })?;
    Ok(())
}

fn write_sizes(caller: &mut Caller<'_, GuestState>, count: u32, bytes: u32) -> CallResult {
    let (mut memory, guest) = memory_of(caller);
    let arguments = guest.arguments();
    let len: usize = arguments.iter().map(|argument| argument.len() + 1).sum();
    memory.write(count, &(arguments.len() as u32).to_le_bytes())?;
    Ok(memory.write(bytes, &(len as u32).to_le_bytes())?)
}

fn write_arguments(caller: &mut Caller<'_, GuestState>, mut pointer: u32, mut text: u32) -> CallResult {
    let (mut memory, guest) = memory_of(caller);
    for argument in guest.arguments() {
        let bytes = [argument.as_bytes(), b"\0"].concat();
        memory.write(pointer, &text.to_le_bytes())?;
        memory.write(text, &bytes)?;
        pointer = pointer.checked_add(4).ok_or(Errno::Invalid)?;
        text = text.checked_add(bytes.len() as u32).ok_or(Errno::Invalid)?;
    }
    Ok(())
}
