//! Bots that are ONNX networks. A bot's module is the player that `bots/policy` builds, and the bot's files.

use crate::error::Result;
use crate::source::Source;

/// One self-contained module. The same files and arena give the same bytes.
#[cfg(feature = "sandbox")]
pub(super) fn module_of(source: Source) -> Result<Vec<u8>> {
    use crate::players::sections::{BOT_MARK, LIBRARY_MARK, append_files, append_mark};

    let mut module = include_bytes!("../../assets/network/policy.wasm").to_vec();
    append_mark(&mut module, LIBRARY_MARK);
    append_files(&mut module, "/arena", [("CREDITS.txt", include_str!("../../assets/network/CREDITS.txt"))]);
    append_mark(&mut module, BOT_MARK);
    append_files(&mut module, "/bot", source.files);
    Ok(module)
}

#[cfg(not(feature = "sandbox"))]
pub(super) fn module_of(_: Source) -> Result<Vec<u8>> {
    Err(crate::players::no_sandbox_error())
}
