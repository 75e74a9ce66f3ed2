//! Looking up the fields of a PHH hand's TOML table.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Result};

/// A hand's table.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a>(pub &'a DeTable<'a>);

impl Fields<'_> {
    pub fn get(&self, key: &str) -> Option<&DeValue<'_>> {
        self.0.get(key).map(Spanned::get_ref)
    }

    pub fn required(&self, key: &str) -> Result<&DeValue<'_>> {
        self.get(key).ok_or_else(|| Error::input(format_args!("the hand has no `{key}`")))
    }

    pub fn list(&self, key: &str) -> Result<impl ExactSizeIterator<Item = &DeValue<'_>>> {
        Ok(self.required(key)?.as_array().ok_or_else(|| wrong(key, "a list"))?.iter().map(Spanned::get_ref))
    }
}

/// A decimal number or `inf`, as it was written.
pub(super) fn number<'a>(value: &'a DeValue<'_>) -> Option<&'a str> {
    match value {
        DeValue::Integer(integer) if integer.radix() == 10 => Some(integer.as_str()),
        DeValue::Float(float) => Some(float.as_str()),
        _ => None,
    }
}

pub(super) fn wrong(key: &str, expected: &str) -> Error {
    Error::input(format_args!("`{key}` must be {expected}"))
}
