//! Virtual clocks: a nanosecond passes for each unit of fuel, and a sleep passes at once.

use wasmtime::{Caller, Linker, Result};

use super::{CallResult, MODULE, call};
use crate::players::wasm::checked_memory::{Errno, field, memory_of};
use crate::players::wasm::guest::{BYTE_FUEL, GuestState, charge, now};

const CLOCKS: u32 = 4;

const SUBSCRIPTION_BYTES: u32 = 48;
const EVENT_BYTES: usize = 32;
const MAX_SUBSCRIPTIONS: u32 = 1_024;
const CLOCK_EVENT: u8 = 0;

pub(super) fn define(linker: &mut Linker<GuestState>) -> Result<()> {
    linker.func_wrap(MODULE, "clock_res_get", |mut caller: Caller<'_, GuestState>, clock, result| {
        call(&mut caller, |caller| answer(caller, clock, result, 1))
    })?;
    linker.func_wrap(
        MODULE,
        "clock_time_get",
        |mut caller: Caller<'_, GuestState>, clock, _precision: u64, result| {
            call(&mut caller, |caller| {
                let time = now(&*caller)?;
                answer(caller, clock, result, time)
            })
        },
    )?;
    linker.func_wrap(
        MODULE,
        "poll_oneoff",
        |mut caller: Caller<'_, GuestState>, subscriptions, events, count, result| {
            call(&mut caller, |caller| poll(caller, subscriptions, events, count, result))
        },
    )?;
    Ok(())
}

fn answer(caller: &mut Caller<'_, GuestState>, clock: u32, result: u32, nanoseconds: u64) -> CallResult {
    if clock >= CLOCKS {
        return Err(Errno::Invalid.into());
    }
    Ok(memory_of(caller).0.write(result, &nanoseconds.to_le_bytes())?)
}

/// Streams are always ready. If only clocks are awaited, time jumps to the earliest.
fn poll(
    caller: &mut Caller<'_, GuestState>,
    subscriptions: u32,
    events: u32,
    count: u32,
    result: u32,
) -> CallResult {
    if !(1..=MAX_SUBSCRIPTIONS).contains(&count) {
        return Err(Errno::Invalid.into());
    }
    charge(&mut *caller, BYTE_FUEL * u64::from(count * SUBSCRIPTION_BYTES))?;
    let time = now(&*caller)?;
    let (mut memory, guest) = memory_of(caller);
    let records =
        memory.slice(subscriptions, count * SUBSCRIPTION_BYTES)?.chunks(SUBSCRIPTION_BYTES as usize);

    let wait = records.clone().map(|record| wait_of(record, time)).min().unwrap_or(0);
    let ready: Vec<[u8; EVENT_BYTES]> =
        records.filter(|record| wait_of(record, time) == wait).map(event_of).collect();
    guest.sleep(wait);
    memory.write(events, ready.as_flattened())?;
    Ok(memory.write(result, &(ready.len() as u32).to_le_bytes())?)
}

fn wait_of(subscription: &[u8], time: u64) -> u64 {
    let (timeout, is_absolute) = (u64::from_le_bytes(field(subscription, 24)), subscription[40] & 1 == 1);
    match subscription[8] {
        CLOCK_EVENT if is_absolute => timeout.saturating_sub(time),
        CLOCK_EVENT => timeout,
        _ => 0,
    }
}

/// The subscription's own tag and kind, with no error and one byte ready.
fn event_of(subscription: &[u8]) -> [u8; EVENT_BYTES] {
    let mut event = [0; EVENT_BYTES];
    event[..8].copy_from_slice(&subscription[..8]);
    event[10] = subscription[8];
    event[16] = 1;
    event
}
