//! One CSV cell, read in the spellings that spreadsheets give it.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use super::number::{self, DecimalMark};
use crate::error::{Error, Result};
use crate::records::Value;
use crate::text::{decoded, excerpt};

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub bytes: &'a [u8],
    pub column: &'static str,
    pub(super) path: &'a Path,
    pub(super) line: u64,
    pub(super) decimal_mark: DecimalMark,
}

impl<'a> Cell<'a> {
    pub fn text(&self) -> Cow<'a, str> {
        decoded(self.bytes)
    }

    /// A whole number, also as `1,000` or `380.00`.
    #[inline]
    pub fn number<T: FromStr + TryFrom<u64>>(&self) -> Result<T> {
        let add =
            |number: u64, digit: &u8| digit.is_ascii_digit().then(|| 10 * number + u64::from(digit - b'0'));
        // So few digits cannot overflow.
        let plain =
            (1..=19).contains(&self.bytes.len()).then(|| self.bytes.iter().try_fold(0, add)?.try_into().ok());
        plain.flatten().map_or_else(|| self.formatted_number(), Ok)
    }

    #[inline(never)]
    fn formatted_number<T: FromStr>(&self) -> Result<T> {
        let digits = number::whole(&self.text());
        digits.and_then(|digits| digits.parse().ok()).ok_or_else(|| self.unreadable("a whole number"))
    }

    /// A finite number, with a point or a comma before its decimals.
    pub fn decimal(&self) -> Result<f64> {
        number::decimal(&self.text(), self.decimal_mark).ok_or_else(|| self.unreadable("a number"))
    }

    /// The items of a list with `|` between them.
    #[inline]
    pub fn items(&self) -> impl Iterator<Item = Cell<'a>> + use<'a> {
        let whole = *self;
        let items =
            self.bytes.split(|&byte| byte == b'|').take(if self.bytes.is_empty() { 0 } else { usize::MAX });
        items.map(move |item| Cell { bytes: item.trim_ascii(), ..whole })
    }

    /// In any case and the commoner languages, or as a digit.
    pub fn flag(&self) -> Result<bool> {
        match &*self.text().to_lowercase() {
            "true" | "1" | "yes" | "wahr" | "vrai" | "verdadero" | "verdadeiro" | "vero" | "waar"
            | "sant" => Ok(true),
            "false" | "0" | "no" | "falsch" | "faux" | "falso" | "onwaar" | "falskt" => Ok(false),
            _ => Err(self.unreadable("true or false")),
        }
    }

    pub fn parse<T: FromStr>(&self, expected: &str) -> Result<T> {
        self.text().parse().map_err(|_| self.unreadable(expected))
    }

    /// Whether the cell holds `value`, in any spelling.
    pub fn holds(&self, value: Value<'_>) -> Result<bool> {
        match value {
            Value::Text(text) => Ok(self.text() == text),
            _ if self.bytes.is_empty() => Ok(value == Value::Empty),
            Value::Empty => Ok(false),
            Value::Whole(number) => Ok(self.number::<i128>()? == number),
            Value::Decimal(number) => Ok(self.decimal()? == number),
        }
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
