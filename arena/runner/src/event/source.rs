//! An event file's bytes as text, however an editor saved them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result};

const MAX_BYTES: usize = 4 << 20;

pub fn read(path: &Path) -> Result<String> {
    if path.is_dir() {
        return Err(Error::input("this is a folder; name an event file, such as tournaments/home-game.toml"));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::reading(path, cause))?;
    if bytes.starts_with(b"\0asm") {
        return Err(Error::input("this is a Wasm module; name it as an entrant's `bot` in an event file"));
    }
    check_size(bytes.len())?;
    decode(&bytes)
}

pub(super) fn check_size(bytes: usize) -> Result<()> {
    if bytes > MAX_BYTES { Err(Error::input("an event file may be at most 4 MiB")) } else { Ok(()) }
}

/// UTF-8, or UTF-16 with a byte-order mark, which is what PowerShell's `>` writes.
fn decode(bytes: &[u8]) -> Result<String> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((encoding_rs::UTF_8, 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if damaged {
        let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).unwrap_or(0);
        return Err(
            Error::input("this line is not UTF-8 text; save the file as UTF-8").on_line(line as u64 + 1)
        );
    }
    // Old Mac programs end lines with CR alone.
    Ok(if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") })
}
