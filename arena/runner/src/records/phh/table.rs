//! The TOML of one PHH hand, as the few kinds of value that PHH uses.
//!
//! Programs write each field on one line, without escapes or comments. Those hands are read
//! directly, which halves the time to check them, and all else is left to the `toml` crate. A property test
//! holds the two readers to the same result.

use std::borrow::Cow;

use toml::de::{DeTable, DeValue};

use crate::error::{Error, Result};

#[derive(Debug, Default, PartialEq)]
pub(super) struct HandToml<'a> {
    /// Its name in a `.phhs` file, and how many lines stand above that.
    pub heading: Option<(Cow<'a, str>, u64)>,
    fields: Vec<(Cow<'a, str>, Value<'a>)>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Value<'a> {
    Text(Cow<'a, str>),
    /// In decimal, or `inf`.
    Number(Cow<'a, str>),
    Flag(bool),
    Time(String),
    List(Vec<Value<'a>>),
    Other,
}

/// More would make the search for doubled keys slow.
const MAX_PLAIN_FIELDS: usize = 64;

impl<'a> HandToml<'a> {
    /// `text` starts on `first_line` of its file.
    pub fn parse(text: &'a str, first_line: u64) -> Result<Self> {
        Self::plain(text).map_or_else(|| Self::general(text, first_line), Ok)
    }

    pub fn get(&self, key: &str) -> Option<&Value<'a>> {
        self.fields.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    fn general(text: &'a str, first_line: u64) -> Result<Self> {
        let lines_above =
            |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u64;
        let mut root = DeTable::parse(text).map(toml::Spanned::into_inner).map_err(|cause| {
            let line = first_line + lines_above(cause.span().map_or(0, |span| span.start));
            Error::input(format_args!("is not PHH: {}", cause.message())).on_line(line)
        })?;
        let (mut heading, is_alone) = (None, root.len() == 1);
        if let Some((key, DeValue::Table(table))) =
            root.iter_mut().next().filter(|_| is_alone).map(|(key, value)| (key, value.get_mut()))
        {
            heading = Some((key.get_ref().clone(), lines_above(key.span().start)));
            root = std::mem::take(table);
        }
        let fields = root.into_iter().map(|(key, value)| (key.into_inner(), Value::of(value.into_inner())));
        Ok(Self { heading, fields: fields.collect() })
    }

    /// `None` unless the text is certainly valid, and in the plainest form.
    fn plain(text: &'a str) -> Option<Self> {
        let is_key = |key: &str| {
            !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        let mut table = Self { heading: None, fields: Vec::with_capacity(16) };
        for (lines_above, line) in (0..).zip(text.lines()).filter(|(_, line)| !line.is_empty()) {
            if let Some(name) = line.strip_prefix('[').filter(|_| table == Self::default()) {
                table.heading =
                    Some((name.strip_suffix(']').filter(|name| is_key(name))?.into(), lines_above));
                continue;
            }
            let (key, rest) = line.split_at(line.bytes().position(|byte| byte == b' ')?);
            if !is_key(key) || table.get(key).is_some() {
                return None;
            }
            let (value, "") = Value::plain(rest.strip_prefix(" = ")?)? else { return None };
            table.fields.push((key.into(), value));
            if table.fields.len() > MAX_PLAIN_FIELDS {
                return None;
            }
        }
        Some(table)
    }
}

impl<'a> Value<'a> {
    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    pub fn number(&self) -> Option<&str> {
        if let Value::Number(number) = self { Some(number) } else { None }
    }

    pub fn flag(&self) -> Option<bool> {
        if let Value::Flag(flag) = self { Some(*flag) } else { None }
    }

    pub fn list(&self) -> Option<&[Value<'a>]> {
        if let Value::List(items) = self { Some(items) } else { None }
    }

    fn of(value: DeValue<'a>) -> Self {
        match value {
            DeValue::String(text) => Value::Text(text),
            DeValue::Integer(integer) if integer.radix() == 10 => {
                Value::Number(integer.as_str().to_owned().into())
            }
            DeValue::Float(float) => Value::Number(float.as_str().to_owned().into()),
            DeValue::Datetime(time) => Value::Time(time.to_string()),
            DeValue::Boolean(flag) => Value::Flag(flag),
            DeValue::Array(items) => {
                Value::List(items.into_iter().map(|item| Value::of(item.into_inner())).collect())
            }
            _ => Value::Other,
        }
    }

    /// A scalar or a flat list, and what follows it.
    fn plain(text: &'a str) -> Option<(Self, &'a str)> {
        let Some(mut rest) = text.strip_prefix('[') else { return Self::plain_scalar(text) };
        let mut items = Vec::with_capacity(16);
        loop {
            let (item, after) = Self::plain_scalar(rest)?;
            items.push(item);
            match after.strip_prefix(", ") {
                Some(next) => rest = next,
                None => return Some((Value::List(items), after.strip_prefix(']')?)),
            }
        }
    }

    fn plain_scalar(text: &'a str) -> Option<(Self, &'a str)> {
        if let Some(inner) = text.strip_prefix('\'') {
            let (string, rest) =
                inner.split_at(inner.bytes().position(|byte| byte == b'\'' || byte.is_ascii_control())?);
            return Some((Value::Text(string.into()), rest.strip_prefix('\'')?));
        }
        let (word, rest) =
            text.split_at(text.bytes().position(|byte| byte == b',' || byte == b']').unwrap_or(text.len()));
        let is_digits = |digits: &[u8]| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
        let mut parts = word.as_bytes().splitn(2, |&byte| byte == b'.');
        let is_number =
            parts.next().is_some_and(|whole| is_digits(whole) && (whole[0] != b'0' || whole.len() == 1))
                && parts.all(is_digits);
        match word {
            _ if is_number => Some((Value::Number(word.into()), rest)),
            "true" | "false" => Some((Value::Flag(word == "true"), rest)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{mutations_of, seeded};

    const HAND: &str =
        "\n[7]\na1 = 'N T'\na2 = true\na3 = [0, 10.50, 3]\r\na4 = ['p1 f', 'é # 2']\n_5 = 0.5\n\n";

    #[test]
    fn a_hand_as_programs_write_it_is_plain() {
        assert_eq!(
            HandToml::plain(HAND).unwrap().get("a3").unwrap().list().unwrap()[1].number(),
            Some("10.50")
        );
    }

    proptest! {
        #![proptest_config(seeded(20_000))]

        #[test]
        fn the_plain_reader_agrees_with_the_toml_crate(text in mutations_of(vec![HAND.into(), HAND.replace("[7]", "")])) {
            if let Some(mut plain) = HandToml::plain(&text) {
                plain.fields.sort_by(|a, b| a.0.cmp(&b.0));
                prop_assert_eq!(Some(plain), HandToml::general(&text, 1).ok());
            }
        }
    }
}
