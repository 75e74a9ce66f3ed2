use wasmtime::{Caller, Linker, Result};

use super::{CallResult, MODULE, call, errno};
use crate::players::output_parser::Stream;
use crate::players::wasm::checked_memory::{Errno, MAX_BUFFERS, memory_of};
use crate::players::wasm::guest::{BYTE_FUEL, CALL_FUEL, GuestState, answer, charge, next_message};
use crate::players::wasm::pipes::WantedLine;

const BUFFER_FUEL: u64 = 50;
const CHARACTER_DEVICE: u8 = 2;

pub(super) fn define(linker: &mut Linker<GuestState>) -> Result<()> {
    linker.func_wrap_async(MODULE, "fd_read", |mut caller, (descriptor, list, count, result)| {
        Box::new(async move { errno(read(&mut caller, descriptor, list, count, result).await) })
    })?;
    linker.func_wrap(
        MODULE,
        "fd_write",
        |mut caller: Caller<'_, GuestState>, descriptor, list, count, result| {
            call(&mut caller, |caller| write(caller, descriptor, list, count, result))
        },
    )?;
    linker.func_wrap(MODULE, "fd_fdstat_get", |mut caller: Caller<'_, GuestState>, descriptor, result| {
        // A character device that cannot seek is a terminal to libc, which then flushes by line.
        const READ_WRITE_POLL: u64 = 1 << 1 | 1 << 6 | 1 << 27;
        let mut record = [0; 24];
        record[0] = CHARACTER_DEVICE;
        record[8..16].copy_from_slice(&READ_WRITE_POLL.to_le_bytes());
        call(&mut caller, |caller| describe(caller, descriptor, result, &record))
    })?;
    linker.func_wrap(
        MODULE,
        "fd_filestat_get",
        |mut caller: Caller<'_, GuestState>, descriptor, result| {
            let mut record = [0; 64];
            record[16] = CHARACTER_DEVICE;
            call(&mut caller, |caller| describe(caller, descriptor, result, &record))
        },
    )?;
    Ok(())
}

async fn read(
    caller: &mut Caller<'_, GuestState>,
    descriptor: u32,
    list: u32,
    count: u32,
    result: u32,
) -> CallResult {
    charge(&mut *caller, CALL_FUEL + BUFFER_FUEL * u64::from(count.min(MAX_BUFFERS)))?;
    if descriptor != 0 {
        return Err(Errno::BadDescriptor.into());
    }
    let (mut memory, guest) = memory_of(caller);
    memory.slice(result, 4)?;
    if memory.total_len(list, count)? > 0 {
        let wanted = guest.pipes.lock().wanted_line();
        match wanted {
            WantedLine::None => {}
            WantedLine::Message => next_message(&mut *caller).await?,
            WantedLine::Answer(query) => {
                let answer = answer(&mut *caller, &query)?;
                caller.data().pipes.lock().post(|line| line.extend(answer.bytes().chain([b'\n'])));
            }
        }
    }

    let (mut memory, guest) = memory_of(caller);
    let mut total = 0;
    for index in 0..count {
        // An earlier buffer may have been the list itself, so each entry is checked again.
        let buffer = memory.buffer(list, index)?;
        total += guest.pipes.lock().read(&mut memory.0[buffer]) as u32;
    }
    Ok(memory.write(result, &total.to_le_bytes())?)
}

fn write(
    caller: &mut Caller<'_, GuestState>,
    descriptor: u32,
    list: u32,
    count: u32,
    result: u32,
) -> CallResult {
    charge(&mut *caller, BUFFER_FUEL * u64::from(count.min(MAX_BUFFERS)))?;
    let stream = match descriptor {
        1 => Stream::Protocol,
        2 => Stream::Log,
        _ => return Err(Errno::BadDescriptor.into()),
    };
    let (mut memory, _) = memory_of(caller);
    memory.slice(result, 4)?;
    let total = memory.total_len(list, count)?;
    charge(&mut *caller, BYTE_FUEL * u64::from(total))?;

    let (mut memory, guest) = memory_of(caller);
    let mut pipes = guest.pipes.lock();
    for index in 0..count {
        pipes.output.write(stream, &memory.0[memory.buffer(list, index)?]);
    }
    Ok(memory.write(result, &total.to_le_bytes())?)
}

fn describe(caller: &mut Caller<'_, GuestState>, descriptor: u32, result: u32, record: &[u8]) -> CallResult {
    if descriptor > 2 {
        return Err(Errno::BadDescriptor.into());
    }
    Ok(memory_of(caller).0.write(result, record)?)
}
