//! The one loop that feeds a file to a hash or a checksum.

use std::io::{self, BufRead};

/// Passes all of `source` to `update`, one buffer at a time.
pub(crate) fn for_each_chunk(mut source: impl BufRead, mut update: impl FnMut(&[u8])) -> io::Result<()> {
    loop {
        let chunk = source.fill_buf()?;
        let len @ 1.. = chunk.len() else { return Ok(()) };
        update(chunk);
        source.consume(len);
    }
}
