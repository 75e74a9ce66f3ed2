//! What a PHH hand's optional fields say of which hand it is.

use std::hash::{DefaultHasher, Hash, Hasher};

use holdem_engine::seeds::DealSeed;
use sha2::{Digest, Sha256};
use toml::de::DeValue;

use super::fields::{Fields, number};

/// Sites number all their hands in one series. Shorter numbers count the hands of one match.
const SITE_NUMBER_DIGITS: usize = 9;
const LABEL_FIELDS: [&str; 6] = ["hand", "table", "time", "day", "month", "year"];

#[derive(Clone, Copy, Debug, Default)]
pub struct Identity {
    /// Of a hand that the arena exported: the [`deal_id`] of its seed.
    pub deal: Option<u128>,
    /// A hash of the hand's number, table and time, if it has any of them.
    pub label: Option<u64>,
    /// Whether no other hand can have that label.
    pub is_label_unique: bool,
    /// Whether some player has no name of their own.
    pub is_anonymous: bool,
}

/// Tells deals apart, and gives no card away.
pub fn deal_id(seed: DealSeed) -> u128 {
    u128::from_le_bytes(*Sha256::digest(seed.hex()).first_chunk().expect("SHA-256 has 32 bytes"))
}

impl Identity {
    pub(super) fn of(fields: Fields<'_>) -> Self {
        let text = |key: &str| match fields.get(key)? {
            DeValue::Datetime(time) => Some(time.to_string()),
            value => value.as_str().or(number(value)).map(str::to_owned),
        };
        let labels = LABEL_FIELDS.map(text);
        let mut hasher = DefaultHasher::new();
        labels.hash(&mut hasher);
        let names: Vec<_> = fields.list("players").into_iter().flatten().map(DeValue::as_str).collect();
        let lacks_own_name =
            |(index, name): (usize, &Option<&str>)| *name == Some("") || names[..index].contains(name);
        let is_site_number =
            |hand: &str| hand.bytes().filter(u8::is_ascii_digit).count() >= SITE_NUMBER_DIGITS;
        let seed = text("_deal_seed").and_then(|seed| seed.parse().ok());
        Self {
            deal: seed.map(deal_id).or_else(|| text("_deal_id")?.parse().ok()),
            label: labels.iter().any(Option::is_some).then(|| hasher.finish()),
            is_label_unique: text("hand").is_some_and(|hand| is_site_number(&hand) || text("time").is_some()),
            is_anonymous: names.is_empty() || names.iter().enumerate().any(lacks_own_name),
        }
    }
}
