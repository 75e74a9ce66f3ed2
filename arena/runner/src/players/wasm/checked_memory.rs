//! A guest's memory, with every pointer checked.

use std::ops::Range;

use wasmtime::Caller;

use super::guest::GuestState;

/// WASI's error numbers, as far as they are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Errno {
    BadDescriptor = 8,
    BadAddress = 21,
    Invalid = 28,
    IsFolder = 31,
    TooManyOpen = 33,
    NameTooLong = 37,
    NoEntry = 44,
    NotSupported = 52,
    TooLarge = 68,
    NotSeekable = 70,
}

pub(super) struct GuestMemory<'a>(pub &'a mut [u8]);

/// POSIX's `IOV_MAX`.
pub(super) const MAX_BUFFERS: u32 = 1_024;

/// Until the module is instantiated its memory is empty, so every pointer is refused.
pub(super) fn memory_of<'a>(caller: &'a mut Caller<'_, GuestState>) -> (GuestMemory<'a>, &'a mut GuestState) {
    match caller.data().memory {
        Some(memory) => {
            let (bytes, guest) = memory.data_and_store_mut(caller);
            (GuestMemory(bytes), guest)
        }
        None => (GuestMemory(&mut []), caller.data_mut()),
    }
}

impl GuestMemory<'_> {
    pub fn slice(&mut self, address: u32, len: u32) -> Result<&mut [u8], Errno> {
        let range = self.range(address.into(), len.into())?;
        Ok(&mut self.0[range])
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), Errno> {
        self.slice(address, bytes.len() as u32).map(|target| target.copy_from_slice(bytes))
    }

    /// Where buffer `index` of the `iovec` list at `list` lies.
    pub fn buffer(&self, list: u32, index: u32) -> Result<Range<usize>, Errno> {
        let entry = &self.0[self.range(u64::from(list) + 8 * u64::from(index), 8)?];
        let [address, len] = [0, 4].map(|offset| u32::from_le_bytes(field(entry, offset)).into());
        self.range(address, len)
    }

    /// Checks a whole `iovec` list, and returns the total length of its buffers.
    pub fn total_len(&self, list: u32, count: u32) -> Result<u32, Errno> {
        if count > MAX_BUFFERS {
            return Err(Errno::Invalid);
        }
        (0..count).try_fold(0_u32, |total, index| {
            total.checked_add(self.buffer(list, index)?.len() as u32).ok_or(Errno::Invalid)
        })
    }

    fn range(&self, address: u64, len: u64) -> Result<Range<usize>, Errno> {
        let end = address + len;
        if end <= self.0.len() as u64 { Ok(address as usize..end as usize) } else { Err(Errno::BadAddress) }
    }
}

/// The bytes of one field of a WASI record.
pub(super) fn field<const N: usize>(record: &[u8], offset: usize) -> [u8; N] {
    *record[offset..].first_chunk().expect("the field lies within its record")
}
