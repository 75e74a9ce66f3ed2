//! One CSV cell, read in the spellings that spreadsheets give it.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::text::excerpt;

#[derive(Clone, Copy)]
pub(crate) struct Cell<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) column: &'static str,
    pub(super) path: &'a Path,
    pub(super) line: u64,
}

impl<'a> Cell<'a> {
    /// UTF-8, or else the Windows code page that Excel's plain CSV uses in western locales.
    pub fn text(&self) -> Cow<'a, str> {
        match std::str::from_utf8(self.bytes) {
            Ok(text) => text.trim().into(),
            Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(self.bytes).0,
        }
    }

    /// A whole number, also as `1,000` or `380.00`.
    pub fn number<T: FromStr>(&self) -> Result<T> {
        let text = self.text();
        let reformatted = || plain_digits(&text)?.parse().ok();
        text.parse().ok().or_else(reformatted).ok_or_else(|| self.unreadable("a whole number"))
    }

    pub fn error(&self, problem: impl Display) -> Error {
        Error::input(format_args!("`{}` {problem}", self.column)).in_file(self.path).on_line(self.line)
    }

    /// The cell does not hold `expected`. Says how that may have come about.
    pub fn unreadable(&self, expected: impl Display) -> Error {
        let text = self.text();
        let error = self.error(format_args!("should be {expected}, not \"{}\"", excerpt(&text)));
        match likely_cause(&text) {
            Some(cause) => {
                error.adding(format_args!("{cause}. Use the original file, or import the column as text"))
            }
            None => error,
        }
    }
}

/// Takes away digit grouping and decimals that are all zero. `1.000` is left alone, since it could
/// be one or a thousand.
fn plain_digits(text: &str) -> Option<String> {
    let (sign, digits) = text.strip_prefix(['-', '−']).map_or(("", text), |digits| ("-", digits));
    let whole = match digits.rsplit_once(['.', ',']) {
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0') => whole,
        Some((whole, _)) if !whole.contains('.') && digits.contains('.') => return None,
        _ => digits,
    };
    let groups: Vec<&str> = whole.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let grouped = groups.len() == 1
        || ((1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3));
    grouped.then(|| format!("{sign}{}", groups.concat()))
}

fn likely_cause(text: &str) -> Option<&'static str> {
    let numeric = |extra: &str| {
        !text.is_empty() && text.chars().all(|letter| letter.is_ascii_digit() || extra.contains(letter))
    };
    if text.starts_with('#') || text.starts_with("Err:") {
        Some("a spreadsheet has probably replaced it with an error")
    } else if numeric(".,+-eE") && text.contains(['e', 'E']) {
        Some("a spreadsheet has probably rounded it to scientific notation")
    } else if numeric("/-: ") && text[1..].contains(['/', '-', ':']) {
        Some("a spreadsheet has probably turned it into a date or a time")
    } else if numeric(".,-") && text.contains(['.', ',']) {
        Some("a spreadsheet has probably formatted it, and its point may mark decimals or thousands")
    } else {
        None
    }
}
