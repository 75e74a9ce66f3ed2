//! What the arena does for an interpreter. Stored bots import these by name and pay these prices, so
//! neither may change. `assets/interpreter` builds libc and `_holdem` on them.

use std::io::SeekFrom;

use holdem_sdk::{Card, Strength};
use wasmtime::{Linker, Result};

use super::file_system::FileSystem;
use crate::players::output_parser::Stream;
use crate::players::wasm::checked_memory::{Errno, GuestMemory, memory_of};
use crate::players::wasm::guest::{
    BYTE_FUEL, CALL_FUEL, Exit, GuestState, answer, charge, next_message, now,
};

pub const HOST_MODULE: &str = "arena-interpreter-1";

/// A call about a file looks its path up, which takes longer than other calls do.
const FILE_CALL_FUEL: u64 = 4_000;

type Caller<'a> = wasmtime::Caller<'a, GuestState>;

pub(super) fn define(linker: &mut Linker<GuestState>) -> Result<()> {
    define_file_calls(linker)?;
    define_process_calls(linker)?;
    define_protocol_calls(linker)
}

/// Each returns a number, or an error as its negative.
fn define_file_calls(linker: &mut Linker<GuestState>) -> Result<()> {
    linker.func_wrap(HOST_MODULE, "open", |caller: Caller<'_>, path: u32, len: u32| {
        file_call(caller, BYTE_FUEL * u64::from(len), |memory, files| {
            Ok(files.open(memory.slice(path, len)?)?.into())
        })
    })?;
    linker.func_wrap(HOST_MODULE, "close", |caller: Caller<'_>, file: u32| {
        file_call(caller, 0, |_, files| files.close(file).map(|()| 0))
    })?;
    linker.func_wrap(HOST_MODULE, "read", |mut caller: Caller<'_>, file: u32, target: u32, len: u32| {
        let read = file_call(&mut caller, 0, |memory, files| {
            Ok(files.read(file, memory.slice(target, len)?)? as u64)
        })?;
        // As for a copy in memory, and only for what there was to read.
        charge(caller, read.max(0) as u64).map(|()| read)
    })?;
    linker.func_wrap(HOST_MODULE, "seek", |caller: Caller<'_>, file: u32, offset: i64, whence: u32| {
        file_call(caller, 0, |_, files| match whence {
            0 => files.seek(file, SeekFrom::Start(offset as u64)),
            1 => files.seek(file, SeekFrom::Current(offset)),
            2 => files.seek(file, SeekFrom::End(offset)),
            _ => Err(Errno::Invalid),
        })
    })?;
    linker.func_wrap(HOST_MODULE, "size", |caller: Caller<'_>, file: u32| {
        file_call(caller, 0, |_, files| files.size(file))
    })?;
    linker.func_wrap(HOST_MODULE, "inode", |caller: Caller<'_>, file: u32| {
        file_call(caller, 0, |_, files| files.inode(file).map(u64::from))
    })?;
    linker.func_wrap(
        HOST_MODULE,
        "next_name",
        |caller: Caller<'_>, folder: u32, target: u32, len: u32| {
            file_call(caller, 0, |memory, files| {
                files.next_name(folder)?.map_or(Ok(0), |name| write_text(memory.slice(target, len)?, &name))
            })
        },
    )?;
    linker.func_wrap(HOST_MODULE, "change_folder", |caller: Caller<'_>, folder: u32| {
        file_call(caller, 0, |_, files| files.change_folder(folder).map(|()| 0))
    })?;
    linker.func_wrap(HOST_MODULE, "working_folder", |caller: Caller<'_>, target: u32, len: u32| {
        file_call(caller, 0, |memory, files| write_text(memory.slice(target, len)?, files.working_folder()))
    })?;
    Ok(())
}

fn define_process_calls(linker: &mut Linker<GuestState>) -> Result<()> {
    linker.func_wrap(HOST_MODULE, "log", |caller: Caller<'_>, text: u32, len: u32| {
        with_bytes(caller, text, len, |bytes, guest| guest.pipes.lock().output.write(Stream::Log, bytes))
    })?;
    linker.func_wrap(HOST_MODULE, "random", |caller: Caller<'_>, target: u32, len: u32| {
        with_bytes(caller, target, len, |bytes, guest| guest.fill_with_random(bytes))
    })?;
    linker.func_wrap(HOST_MODULE, "now", |mut caller: Caller<'_>| {
        charge(&mut caller, CALL_FUEL).and_then(|()| now(&caller))
    })?;
    linker.func_wrap(HOST_MODULE, "sleep", |mut caller: Caller<'_>, nanoseconds: u64| {
        charge(&mut caller, CALL_FUEL).map(|()| caller.data_mut().sleep(nanoseconds))
    })?;
    linker.func_wrap(HOST_MODULE, "exit", |status: i32| -> Result<()> { Err(Exit(status).into()) })?;
    Ok(())
}

/// `receive` and `ask` return the length of a line, which `take` then copies.
fn define_protocol_calls(linker: &mut Linker<GuestState>) -> Result<()> {
    linker.func_wrap_async(HOST_MODULE, "receive", |mut caller, ()| {
        Box::new(async move {
            caller.data().pipes.lock().output.end_lines();
            next_message(&mut caller).await?;
            Ok(caller.data().pipes.lock().unread().len() as u32)
        })
    })?;
    linker.func_wrap(HOST_MODULE, "ask", |mut caller: Caller<'_>, query: u32, len: u32| {
        let query = with_bytes(&mut caller, query, len, |bytes, _| bytes.to_vec())?;
        let answer = answer(&mut caller, &query)?;
        caller.data().pipes.lock().post(|line| line.extend_from_slice(answer.as_bytes()));
        Ok(answer.len() as u32)
    })?;
    linker.func_wrap(HOST_MODULE, "take", |caller: Caller<'_>, target: u32, len: u32| {
        with_bytes(caller, target, len, |bytes, guest| _ = guest.pipes.lock().read(bytes))
    })?;
    linker.func_wrap(HOST_MODULE, "reply", |caller: Caller<'_>, text: u32, len: u32| {
        with_bytes(caller, text, len, |bytes, guest| guest.pipes.lock().output.write_returned(bytes))
    })?;
    linker.func_wrap(HOST_MODULE, "eval7_value", |caller: Caller<'_>, cards: u64| {
        charge(caller, CALL_FUEL).map(|()| eval7_value(cards))
    })?;
    Ok(())
}

fn file_call<'a>(
    mut caller: impl std::borrow::BorrowMut<Caller<'a>>,
    fuel: u64,
    body: impl FnOnce(&mut GuestMemory<'_>, &mut FileSystem) -> Result<u64, Errno>,
) -> Result<i64> {
    let caller = caller.borrow_mut();
    charge(&mut *caller, FILE_CALL_FUEL + fuel)?;
    let (mut memory, guest) = memory_of(caller);
    Ok(body(&mut memory, &mut guest.files).map_or_else(|errno| -(errno as i64), |number| number as i64))
}

/// Charges for the bytes, and gives them to `body`. A bad pointer is a crash.
fn with_bytes<'a, T>(
    mut caller: impl std::borrow::BorrowMut<Caller<'a>>,
    address: u32,
    len: u32,
    body: impl FnOnce(&mut [u8], &mut GuestState) -> T,
) -> Result<T> {
    let caller = caller.borrow_mut();
    charge(&mut *caller, CALL_FUEL + BYTE_FUEL * u64::from(len))?;
    let (mut memory, guest) = memory_of(caller);
    let bytes = memory.slice(address, len).map_err(|_| wasmtime::Error::msg("a pointer is out of bounds"))?;
    Ok(body(bytes, guest))
}

/// Writes a C string, and returns its size.
fn write_text(target: &mut [u8], text: &str) -> Result<u64, Errno> {
    let target = target.get_mut(..=text.len()).ok_or(Errno::TooLarge)?;
    target[..text.len()].copy_from_slice(text.as_bytes());
    target[text.len()] = 0;
    Ok(target.len() as u64)
}

/// The number that the package eval7 gives to cards, each of which is bit `13 * suit + rank`. It has
/// the category from bit 24, and then the ranks that decide a tie, in four bits each from bit 16 down.
fn eval7_value(mut mask: u64) -> u32 {
    let cards = std::iter::from_fn(|| {
        let bit = Some(mask.trailing_zeros() as usize).filter(|&bit| bit < Card::ALL.len())?;
        mask &= mask - 1;
        Some(Card::ALL[bit % 13 * 4 + bit / 13])
    });
    let strength = Strength::of(cards.collect());
    // A strength ends with two sets of 13 ranks: those that make the category, and the kickers.
    let mut ranks = strength.value() % (1 << 26);
    let mut value = (strength.category() as u32) << 24;
    for shift in [16, 12, 8, 4, 0] {
        let Some(highest) = ranks.checked_ilog2() else { break };
        ranks ^= 1 << highest;
        value |= (highest % 13) << shift;
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_those_of_eval7() {
        for (cards, value) in [
            ("As 2d 3c 4h 5s", 0x403_0000),
            ("As Ks Qs Js Ts", 0x80c_0000),
            ("As Ad Kc Kd 2h 2c Qh", 0x20c_ba00),
            ("As Ad Ac Kd Kh", 0x60c_b000),
            ("As Qs 9s 4s 2s 3s", 0x50c_a721),
            ("As Ad 9c 8c 2d", 0x10c_7600),
            ("As Kd", 0xc_b000),
        ] {
            let cards = holdem_sdk::parse_cards(cards).unwrap();
            let mask =
                cards.iter().map(|card| 1 << (13 * card.suit() as u64 + card.index() as u64 / 4)).sum();
            assert_eq!(eval7_value(mask), value, "{cards:?}");
        }
    }
}
