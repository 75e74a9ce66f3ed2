//! One CSV cell, read in the spellings that spreadsheets give it.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use holdem_sdk::HandId;

use super::number::{self, DecimalMark};
use crate::error::{Error, Result};
use crate::records::Value;
use crate::text::excerpt;

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub(super) text: &'a str,
    pub column: &'static str,
    pub(super) path: &'a Path,
    pub(super) line: u64,
    pub(super) decimal_mark: DecimalMark,
}

impl<'a> Cell<'a> {
    /// Without the spaces around it.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// A whole number, also as `1,000` or `380.00`.
    #[inline]
    pub fn number<T: FromStr>(&self) -> Result<T> {
        let formatted = || number::whole(self.text)?.parse().ok();
        self.text.parse().ok().or_else(formatted).ok_or_else(|| self.unreadable("a whole number"))
    }

    /// A finite number, with a point or a comma before its decimals.
    pub fn decimal(&self) -> Result<f64> {
        number::decimal(self.text, self.decimal_mark).ok_or_else(|| self.unreadable("a number"))
    }

    /// The items of a list with `|` between them.
    #[inline]
    pub fn items(&self) -> impl Iterator<Item = Cell<'a>> + use<'a> {
        let whole = *self;
        let items = self.text.split(['|']).take(if self.text.is_empty() { 0 } else { usize::MAX });
        items.map(move |item| Cell { text: item.trim_ascii(), ..whole })
    }

    /// In any case and the commoner languages, or as a digit.
    pub fn flag(&self) -> Result<bool> {
        match &*self.text.to_lowercase() {
            "true" | "1" | "yes" | "wahr" | "vrai" | "verdadero" | "verdadeiro" | "vero" | "waar"
            | "sant" => Ok(true),
            "false" | "0" | "no" | "falsch" | "faux" | "falso" | "onwaar" | "falskt" => Ok(false),
            _ => Err(self.unreadable("true or false")),
        }
    }

    pub fn hand_id(&self) -> Result<HandId> {
        self.parse("a hand id such as g3t2h41")
    }

    pub fn parse<T: FromStr>(&self, expected: &str) -> Result<T> {
        self.text.parse().map_err(|_| self.unreadable(expected))
    }

    /// Whether the cell holds `value`, in any spelling.
    pub fn holds(&self, value: Value<'_>) -> Result<bool> {
        match value {
            Value::Text(text) => Ok(self.text == text),
            _ if self.text.is_empty() => Ok(value == Value::Empty),
            Value::Empty => Ok(false),
            Value::Whole(number) => Ok(self.number::<i128>()? == number),
            Value::Decimal(number) if self.decimal()? == number => Ok(true),
            // Only a number such as `1,200` can match by the other mark. That is not proof of a wrong result.
            Value::Decimal(number) => {
                let marks = [DecimalMark::Point, DecimalMark::Comma];
                if !marks.iter().any(|&mark| number::decimal(self.text, mark) == Some(number)) {
                    return Ok(false);
                }
                Err(self.error(format_args!(
                    "is \"{}\", and its comma could mark thousands or decimals; use the original file",
                    self.text
                )))
            }
        }
    }

    pub fn error(&self, problem: impl Display) -> Error {
        Error::input(format_args!("`{}` {problem}", self.column)).in_file(self.path).on_line(self.line)
    }

    /// The error for a cell that does not hold `expected`.
    #[cold]
    pub fn unreadable(&self, expected: impl Display) -> Error {
        self.error(format_args!("should be {expected}, not \"{}\"", excerpt(self.text)))
            .adding("if a spreadsheet changed it, use the original file, or import the column as text")
    }
}
