//! An event file's bytes as text, however an editor saved them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::encoding::decode;
use crate::error::{Error, Result};

const MAX_BYTES: usize = 4 << 20;

pub fn read(path: &Path) -> Result<String> {
    if path.is_dir() {
        return Err(Error::input(
            "this is a folder; give the path of an event file, such as tournaments/home-game.toml",
        ));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::reading(path, cause))?;
    if bytes.starts_with(b"\0asm") {
        return Err(Error::input(
            "this is a Wasm module; to play it, use it as an entrant's `bot` in an event file",
        ));
    }
    check_size(bytes.len())?;
    decode(&bytes)
}

pub(super) fn check_size(bytes: usize) -> Result<()> {
    if bytes > MAX_BYTES { Err(Error::input("an event file may be at most 4 MiB")) } else { Ok(()) }
}
