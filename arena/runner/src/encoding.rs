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
    // Zero bytes are a sign of UTF-16 without its mark, or of a file that is not text.
    let is_bad = |line: &[u8]| line.contains(&0) || str::from_utf8(line).is_err();
    // Old Mac programs end lines with CR alone.
    let line_end = if utf8.contains(&b'\n') { b'\n' } else { b'\r' };
    match utf8.split(|&byte| byte == line_end).position(is_bad) {
        Some(index) => Err(not_utf8(index as u64 + 1)),
        None => Ok(String::from_utf8_lossy(&utf8).replace(char::from(line_end), "\n")),
    }
}

/// The error for a line that is in another encoding.
pub(crate) fn not_utf8(line: u64) -> Error {
    let advice = "save the original file again as UTF-8 (in a spreadsheet, choose \"CSV UTF-8\")";
    Error::input("this line is not UTF-8 text").adding(advice).on_line(line)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_replacement_character_is_text_and_another_encoding_is_not() {
        assert_eq!(super::decode("a\r\u{fffd}".as_bytes()).unwrap(), "a\n\u{fffd}");
        assert!(super::decode(b"a\nb\xe9").unwrap_err().to_string().starts_with("line 2: "));
    }
}
