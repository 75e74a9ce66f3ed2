//! Which of a run's games one shard plays.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The `index`th of `count` unbroken stretches of a run's games, written as `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u32,
    count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write a shard as I/N, such as 2/8, where I is from 1 to N")]
pub struct BadShard;

impl Shard {
    pub fn index(self) -> u32 {
        self.index
    }

    pub fn count(self) -> u32 {
        self.count
    }

    /// Its share of so many games. Shares differ by at most one game, and may be empty.
    pub fn share_of(self, games: u32) -> RangeInclusive<u32> {
        let end_of = |index: u32| (u64::from(games) * u64::from(index) / u64::from(self.count)) as u32;
        end_of(self.index - 1).saturating_add(1)..=end_of(self.index)
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        let (index, count) = text.split_once('/').ok_or(BadShard)?;
        let (Ok(index), Ok(count)) = (index.parse(), count.parse()) else { return Err(BadShard) };
        (1..=count).contains(&index).then_some(Self { index, count }).ok_or(BadShard)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = BadShard;

    fn try_from(text: String) -> Result<Self, BadShard> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_are_even_and_hold_each_game_once() {
        for (games, count) in (1..=20).flat_map(|games| (1..=25).map(move |count| (games, count))) {
            let shares = (1..=count).map(|index| Shard { index, count }.share_of(games));
            assert!(shares.clone().flatten().eq(1..=games));
            assert!(shares.map(Iterator::count).all(|len| len as u32 - games / count <= 1));
        }
        let last = Shard { index: u32::MAX, count: u32::MAX };
        assert_eq!(last.share_of(1_000_000_000), 1_000_000_000..=1_000_000_000);
    }
}
