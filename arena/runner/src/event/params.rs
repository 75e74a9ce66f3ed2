//! An entrant's parameters, which its bot is sent in `game_start`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Entrant;
use crate::error::{Error, Result};
use crate::text::{excerpt, grouped};

/// Of one entrant's parameters, as JSON.
const MAX_BYTES: usize = 4 << 10;
/// Of all the entrants' together, which keeps `run.json` small enough to be read.
const MAX_EVENT_BYTES: usize = 4 << 20;
/// Of lists and tables inside one another.
const MAX_DEPTH: usize = 8;

/// A JSON object on one line with its keys in order, or nothing. Equal parameters have equal text.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Params(Option<Arc<str>>);

impl Params {
    pub(super) fn new(values: impl IntoIterator<Item = (String, Value)>) -> Result<Self> {
        let mut sorted = BTreeMap::new();
        for (name, value) in values {
            let refuse = |problem| Error::input(format_args!("the parameter `{}` {problem}", excerpt(&name)));
            if !is_name(&name) {
                return Err(refuse("may have only A to Z, digits, _ and - in its name"));
            }
            check_value(&value, 0).map_err(refuse)?;
            if sorted.insert(name.clone(), value).is_some() {
                return Err(refuse("is given twice"));
            }
        }
        let json = serde_json::to_string(&sorted).expect("parameters are plain data");
        if json.len() > MAX_BYTES {
            return Err(Error::input(format_args!(
                "the parameters take {} bytes as JSON, over the limit of {}; put large data in a file of the bot's",
                grouped(json.len() as u64),
                grouped(MAX_BYTES as u64)
            )));
        }
        Ok(Self((!sorted.is_empty()).then(|| json.into())))
    }

    pub fn json(&self) -> Option<&str> {
        self.0.as_deref()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Each parameter as an argument would give it, such as `bluff=0.2`.
    pub(super) fn assignments(&self) -> BTreeSet<String> {
        let values: BTreeMap<String, &RawValue> =
            self.json().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
        let assignment = |(name, value): (String, &RawValue)| {
            let text = serde_json::from_str::<String>(value.get()).ok();
            let bare = text.filter(|text| !text.contains(['&', '=']) && value_of(text) == **text);
            format!("{name}={}", bare.as_deref().unwrap_or(value.get()))
        };
        values.into_iter().map(assignment).collect()
    }
}

pub(super) fn check_total_size(entrants: &[Entrant]) -> Result<()> {
    let bytes: usize = entrants.iter().filter_map(|entrant| entrant.params.json()).map(str::len).sum();
    if bytes > MAX_EVENT_BYTES {
        return Err(Error::input("the parameters of all the entrants together may take at most 4 MiB"));
    }
    Ok(())
}

/// Reads `bluff=0.2&style=loose`.
pub(super) fn parse_query(query: &str) -> Result<Vec<(String, Value)>> {
    let parse = |assignment: &str| match assignment.split_once('=') {
        Some((name, value)) if hides_assignment(value) => Err(Error::input(format_args!(
            "the parameter `{}` seems to hold another; separate parameters with &, or put the text in double quotes",
            excerpt(name)
        ))),
        Some((name, value)) => Ok((name.to_owned(), value_of(value))),
        None => Err(Error::input(format_args!(
            "the parameter `{}` has no value; write parameters as in BOT?bluff=0.2&style=loose",
            excerpt(assignment)
        ))),
    };
    query.split_terminator('&').map(parse).collect()
}

/// As in `a=1,b=2`.
fn hides_assignment(value: &str) -> bool {
    let is_assignment = |part: &str| part.split_once('=').is_some_and(|(name, _)| is_name(name.trim()));
    value_of(value) == value && value.split([',', ';', '?']).skip(1).any(is_assignment)
}

/// A number, a flag or JSON if the text is one, and otherwise the text itself.
pub(super) fn value_of(text: &str) -> Value {
    let flag = || text.to_ascii_lowercase().parse::<bool>().ok().map(Value::from);
    let json = || read_exactly(text).filter(|value| !value.is_null());
    number(text).or_else(flag).or_else(json).unwrap_or_else(|| text.into())
}

fn number(text: &str) -> Option<Value> {
    let whole = text.parse::<i64>().map(Value::from).or_else(|_| text.parse::<u64>().map(Value::from));
    whole.ok().or_else(|| text.parse::<f64>().ok().filter(|number| number.is_finite()).map(Value::from))
}

/// Reads JSON. `serde_json` alone may get a number's last digit wrong, and a rerun must send the same bytes.
fn read_exactly(json: &str) -> Option<Value> {
    match serde_json::from_str(json).ok()? {
        Value::Number(_) => number(json.trim()),
        Value::Array(_) => {
            let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
            items.into_iter().map(|item| read_exactly(item.get())).collect()
        }
        Value::Object(_) => {
            let fields: BTreeMap<String, &RawValue> = serde_json::from_str(json).ok()?;
            fields.into_iter().map(|(name, field)| Some((name, read_exactly(field.get())?))).collect()
        }
        other => Some(other),
    }
}

pub(super) fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter))
}

fn check_value(value: &Value, depth: usize) -> Result<(), &'static str> {
    match value {
        _ if depth > MAX_DEPTH => Err("has lists or tables that are nested more than 8 deep"),
        Value::Null => Err("must be a finite number, true, false, text, a list or a table"),
        Value::String(text) if text.contains(char::is_control) => Err("may not contain control characters"),
        Value::Array(items) => items.iter().try_for_each(|item| check_value(item, depth + 1)),
        Value::Object(fields) => fields.values().try_for_each(|field| check_value(field, depth + 1)),
        _ => Ok(()),
    }
}

impl Serialize for Params {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json: &RawValue =
            serde_json::from_str(self.json().unwrap_or("{}")).map_err(ser::Error::custom)?;
        json.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Params {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Box::<RawValue>::deserialize(deserializer)?;
        match read_exactly(json.get()) {
            Some(Value::Object(values)) => Self::new(values).map_err(de::Error::custom),
            _ => Err(de::Error::custom("`params` must be an object")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_separator_is_not_taken_for_text() {
        for query in ["a=1,b=2", "a=1; b=2", "a=1?b=2"] {
            assert!(parse_query(query).unwrap_err().to_string().contains("separate parameters with &"));
        }
        assert_eq!(parse_query(r#"a=QQ+,AK&b="1,c=2""#).unwrap()[1].1, "1,c=2");
    }

    #[test]
    fn they_are_the_same_however_the_file_is_laid_out() {
        for number in (1..2_000).map(|step| 1e-5 / f64::from(step)) {
            let params = Params::new(parse_query(&format!("b=[{number}]&a=é&c=1.0")).unwrap()).unwrap();
            assert!(params.json().unwrap().contains(&Value::from(number).to_string()));
            let by_python = format!("{{\n \"c\": 1.0, \"a\": \"\\u00e9\", \"b\": [{number:e}]}}");
            assert_eq!(serde_json::from_str::<Params>(&by_python).unwrap(), params);
        }
    }
}
