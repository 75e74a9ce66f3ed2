//! The one place where a file's bytes become text.
//!
//! A file is UTF-8, or UTF-16 with a byte-order mark, which is what PowerShell's `>` writes. Any
//! other encoding is refused, because a wrong guess would garble names.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result};

/// Converts UTF-16 to UTF-8, and drops a byte-order mark. Other bytes pass through unchecked.
pub(crate) fn utf8_reader(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// The text of a whole file that a person wrote.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let mut utf8 = Vec::new();
    utf8_reader(bytes).read_to_end(&mut utf8).expect("a slice can always be read");
    let text = String::from_utf8_lossy(&utf8);
    // Old Mac programs end lines with CR alone.
    let text = if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") };
    // Zero bytes are a sign of UTF-16 without its mark, or of a file that is not text.
    match text.lines().position(|line| line.contains(['\0', char::REPLACEMENT_CHARACTER])) {
        Some(index) => Err(not_utf8(index as u64 + 1)),
        None => Ok(text),
    }
}

/// The error for a line that is in another encoding.
pub(crate) fn not_utf8(line: u64) -> Error {
    let advice = "save the original file again as UTF-8 (in a spreadsheet, choose \"CSV UTF-8\")";
    Error::input("this line is not UTF-8 text").adding(advice).on_line(line)
}
