//! The settings that an event or an argument gives one bot.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

/// A bot's parameters, from `params = { bluff = 0.2 }` in an event file or `BOT?bluff=0.2` as an argument.
///
/// Each method gives `None` if there is no such parameter, or if it has another type. Each reads all
/// the parameters again, so keep what you need in [`Bot::game_start`](crate::Bot::game_start).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Params<'a>(pub(crate) Option<&'a str>);

impl<'a> Params<'a> {
    /// A number, whole or not.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.value(name)?.parse().ok()
    }

    /// A number that was written without a point or an exponent.
    pub fn integer(&self, name: &str) -> Option<i64> {
        self.value(name)?.parse().ok()
    }

    /// `true` or `false`.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.value(name)?.parse().ok()
    }

    /// A text.
    pub fn text(&self, name: &str) -> Option<String> {
        serde_json::from_str(self.value(name)?).ok()
    }

    /// All the parameters as a JSON object, for reading lists and tables. It is `{}` if there are none.
    pub fn json(&self) -> &'a str {
        self.0.unwrap_or("{}")
    }

    fn value(&self, name: &str) -> Option<&'a str> {
        let values: BTreeMap<String, &RawValue> = serde_json::from_str(self.0?).ok()?;
        values.get(name).copied().map(RawValue::get)
    }
}
