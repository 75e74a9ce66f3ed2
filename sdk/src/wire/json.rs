//! The messages as a bot reads them.

use std::borrow::Cow;
use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

use arrayvec::ArrayVec;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::host::MAX_PLAYERS;
use crate::{Card, HandId};

#[derive(Deserialize)]
pub(super) struct Envelope<'a> {
    #[serde(rename = "type", borrow)]
    pub kind: Cow<'a, str>,
}

#[derive(Deserialize)]
pub(super) struct GameStart<'a> {
    #[serde(borrow)]
    pub format: Cow<'a, str>,
    #[serde(borrow)]
    pub betting: Cow<'a, str>,
    pub id: u32,
    pub entrants: usize,
    pub payouts: Vec<f64>,
    pub seed: u64,
    #[serde(borrow)]
    pub params: Option<&'a RawValue>,
    pub fuel_left: Option<u64>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub(super) struct Act<'a> {
    pub hand: Text<HandId>,
    #[serde(borrow)]
    pub street: Cow<'a, str>,
    pub you: usize,
    pub hole: [Text<Card>; 2],
    pub board: ArrayVec<Text<Card>, 5>,
    pub pot: u64,
    pub to_call: u64,
    pub min_raise_to: Option<u64>,
    pub max_raise_to: Option<u64>,
    pub small_blind: u64,
    pub big_blind: u64,
    pub ante: u64,
    pub big_blind_ante: u64,
    pub dead_small_blind: bool,
    pub remaining: usize,
    pub players: ArrayVec<Player, MAX_PLAYERS>,
    #[serde(borrow)]
    pub actions: Cow<'a, str>,
    pub fuel_left: Option<u64>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub(super) struct Player {
    pub id: u32,
    pub stack: u64,
    pub bet: u64,
    pub folded: bool,
}

#[derive(Debug, PartialEq, Deserialize)]
pub(super) struct HandEnd<'a> {
    pub hand: Text<HandId>,
    pub you: usize,
    pub hole: [Text<Card>; 2],
    pub board: ArrayVec<Text<Card>, 5>,
    #[serde(borrow)]
    pub actions: Cow<'a, str>,
    pub players: ArrayVec<Outcome, MAX_PLAYERS>,
    pub fuel_left: Option<u64>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub(super) struct Outcome {
    pub id: u32,
    pub stack: u64,
    pub net: i64,
    pub shown: Option<[Text<Card>; 2]>,
}

/// A value that travels as a JSON string. The wrapper keeps `serde` out of the public API.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Text<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(FromStrVisitor(PhantomData)).map(Text)
    }
}

/// Deserialises a string through `FromStr` without copying it.
struct FromStrVisitor<T>(PhantomData<T>);

impl<T: FromStr<Err: Display>> serde::de::Visitor<'_> for FromStrVisitor<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}
