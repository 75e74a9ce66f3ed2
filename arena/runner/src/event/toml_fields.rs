//! Typed reading of TOML values, with errors that name the line, the key and the fix.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::params::value_of;
use crate::error::{Error, Result};
use crate::text::{excerpt, grouped, letters_and_digits, suggest};

/// The text of a file, for turning offsets into lines.
pub(super) struct Document<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
}

/// A table whose keys have been checked against the known ones.
pub(super) struct TomlTable<'a> {
    document: &'a Document<'a>,
    entries: &'a DeTable<'a>,
    /// What the table is, for messages.
    title: &'static str,
    span: Range<usize>,
}

/// One value, and the key that it stands under.
#[derive(Clone, Copy)]
pub(super) struct TomlField<'a> {
    document: &'a Document<'a>,
    key: &'static str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str) -> Self {
        let later_starts = text.match_indices('\n').map(|(offset, _)| offset + 1);
        Self { text, line_starts: [0].into_iter().chain(later_starts).collect() }
    }

    /// For a text that the user never saw, so that no error names a line.
    pub fn without_lines(text: &'a str) -> Self {
        Self { text, line_starts: Vec::new() }
    }

    pub fn parse(&self) -> Result<Spanned<DeTable<'a>>> {
        DeTable::parse(self.text).map_err(|cause| {
            let line = self.line_at(cause.span().map_or(0, |span| span.start));
            let text = self.text.lines().nth(line.unwrap_or(1) as usize - 1).unwrap_or_default().trim();
            let error =
                Error::input(format_args!("{} in `{}`", cause.message(), excerpt(text))).on_line(line);
            match syntax_advice(text) {
                Some(advice) => error.adding(advice),
                None => error,
            }
        })
    }

    fn line_at(&self, offset: usize) -> Option<u64> {
        Some(self.line_starts.partition_point(|&start| start <= offset) as u64).filter(|&line| line > 0)
    }
}

fn syntax_advice(line: &str) -> Option<&'static str> {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    if line.contains(['“', '”', '‘', '’']) {
        Some("use straight quotes, \" or '")
    } else if line.contains(['\u{a0}', '\u{200b}', '\u{202f}']) {
        Some("the line contains an invisible or no-break space, so type it again")
    } else if line.contains('\\') {
        Some("write paths with /, not \\")
    } else if value.starts_with(|first: char| first.is_ascii_digit()) && value.contains([',', ' ']) {
        Some("write a number as 1000 or 1_000")
    } else if ["true", "false"].contains(&&*value.to_lowercase()) && value != value.to_lowercase() {
        Some("write true or false in lower case")
    } else if value.starts_with(char::is_alphanumeric)
        && value.contains(char::is_alphabetic)
        && !["true", "false"].contains(&value)
    {
        Some("put text in quotes")
    } else {
        None
    }
}

impl<'a> TomlTable<'a> {
    pub fn root(
        document: &'a Document<'a>,
        root: &'a Spanned<DeTable<'a>>,
        keys: &AllowedKeys,
    ) -> Result<Self> {
        Self { document, entries: root.get_ref(), title: keys.title, span: root.span() }.checked(keys)
    }

    pub fn get(&self, key: &'static str) -> Option<TomlField<'a>> {
        self.entries.get(key).map(|value| TomlField { document: self.document, key, value })
    }

    pub fn require(&self, key: &'static str) -> Result<TomlField<'a>> {
        let missing = || Error::input(format_args!("{} needs `{key}`", self.title));
        self.get(key).ok_or_else(|| missing().on_line(self.document.line_at(self.span.start)))
    }

    /// The whole number under `key`, or `default` if the key is absent.
    pub fn count<T: Into<u64> + TryFrom<u64> + Copy>(
        &self,
        key: &'static str,
        range: RangeInclusive<T>,
        default: T,
    ) -> Result<T> {
        self.get(key).map_or(Ok(default), |field| field.count(range))
    }

    fn checked(self, keys: &AllowedKeys) -> Result<Self> {
        let unknown = self.entries.keys().filter(|key| !keys.known.contains(&&**key.get_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(self) };
        let name: &str = key.get_ref();
        let advice = match keys.misplaced.iter().find(|(other, _)| other.known.contains(&name)) {
            Some((_, advice)) => (*advice).to_owned(),
            None => suggest(name, keys.known),
        };
        let error = Error::input(format_args!("{} has no key `{}`; {advice}", self.title, excerpt(name)));
        Err(error.on_line(self.document.line_at(key.span().start)))
    }
}

/// The keys that one kind of table may have.
pub(super) struct AllowedKeys {
    pub title: &'static str,
    pub known: &'static [&'static str],
    /// Other tables whose keys may be put here by mistake, and where to move those.
    pub misplaced: &'static [(&'static AllowedKeys, &'static str)],
}

impl<'a> TomlField<'a> {
    pub fn line(&self) -> Option<u64> {
        self.document.line_at(self.value.span().start)
    }

    pub fn error(&self, problem: impl Display) -> Error {
        Error::input(format_args!("`{}` {problem}", self.key)).on_line(self.line())
    }

    pub fn expected(&self, what: impl Display) -> Error {
        let written = self.document.text.get(self.value.span()).unwrap_or_default();
        self.error(format_args!(
            "must be {what}, not {}",
            excerpt(written.lines().next().unwrap_or_default())
        ))
    }

    pub fn text(&self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn flag(&self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    /// An integer as decimal digits, however it was written and however long it is.
    pub fn integer_text(&self) -> Option<String> {
        let integer = self.value.get_ref().as_integer()?;
        match i128::from_str_radix(integer.as_str(), integer.radix()) {
            Ok(number) => Some(number.to_string()),
            Err(_) => (integer.radix() == 10).then(|| integer.as_str().trim_start_matches('+').to_owned()),
        }
    }

    pub fn number(&self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            DeValue::String(text) if text.bytes().all(|byte| byte.is_ascii_digit()) => text.parse().ok(),
            _ => self.integer_text()?.parse().ok(),
        }
    }

    /// A whole number, which may be written `2e8` or `1000.0` too. Every range ends below 2^53.
    pub fn count<T: Into<u64> + TryFrom<u64> + Copy>(&self, range: RangeInclusive<T>) -> Result<T> {
        let (min, max): (u64, u64) = ((*range.start()).into(), (*range.end()).into());
        self.number()
            .filter(|number| number.fract() == 0.0 && (min as f64..=max as f64).contains(number))
            .and_then(|number| T::try_from(number as u64).ok())
            .ok_or_else(|| {
                self.expected(format_args!("a whole number from {} to {}", grouped(min), grouped(max)))
            })
    }

    /// One of `options` by its name, whatever the case and punctuation.
    pub fn choice<T: Copy>(&self, options: &[T], name_of: fn(T) -> &'static str) -> Result<T> {
        let text = self.text()?;
        options
            .iter()
            .copied()
            .find(|&option| letters_and_digits(name_of(option)) == letters_and_digits(text))
            .ok_or_else(|| {
                let names: Vec<_> = options.iter().copied().map(name_of).collect();
                self.error(format_args!("cannot be \"{}\"; use one of {}", excerpt(text), names.join(", ")))
            })
    }

    /// The items of an array. `example` shows how to write one.
    pub fn list(&self, example: &str) -> Result<impl Iterator<Item = TomlField<'a>> + use<'a>> {
        let this = *self;
        let items = self
            .value
            .get_ref()
            .as_array()
            .ok_or_else(|| self.expected(format_args!("a list, as in {example}")))?;
        Ok(items.iter().map(move |value| TomlField { value, ..this }))
    }

    /// The keys and values of a table that may have any keys. What JSON cannot hold becomes null.
    pub fn json_fields(&self, example: &str) -> Result<Vec<(String, Value)>> {
        match self.to_json() {
            Value::Object(fields) => Ok(fields.into_iter().collect()),
            _ => Err(self.expected(format_args!("written with keys, as in {example}"))),
        }
    }

    fn to_json(self) -> Value {
        let inner = |value| Self { value, ..self }.to_json();
        match self.value.get_ref() {
            DeValue::String(text) => (**text).into(),
            DeValue::Integer(_) => self.integer_text().map_or(Value::Null, |digits| value_of(&digits)),
            DeValue::Float(_) => self.number().into(),
            DeValue::Boolean(flag) => (*flag).into(),
            DeValue::Datetime(_) => Value::Null,
            DeValue::Array(items) => items.iter().map(inner).collect(),
            DeValue::Table(entries) => {
                entries.iter().map(|(key, value)| (key.get_ref().to_string(), inner(value))).collect()
            }
        }
    }

    pub fn table(&self, keys: &AllowedKeys) -> Result<TomlTable<'a>> {
        let expected =
            || self.expected(format_args!("written with keys, as in {{ {} = ... }}", keys.known[0]));
        let entries = self.value.get_ref().as_table().ok_or_else(expected)?;
        TomlTable { document: self.document, entries, title: keys.title, span: self.value.span() }
            .checked(keys)
    }
}
