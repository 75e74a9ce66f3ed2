//! The kinds of game.

use std::fmt;

/// What is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Play goes on until one player has every chip, and places win prizes.
    Tournament,
    /// Stacks are reset for every hand, and chips won count.
    Cash,
}

/// What may be bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Betting {
    /// Up to the whole stack.
    NoLimit,
    /// Up to the call plus the pot after that call.
    PotLimit,
    /// One big blind preflop and on the flop, and two later.
    FixedLimit,
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[Format::Tournament, Format::Cash];

    /// Its name in files and messages.
    pub const fn as_str(self) -> &'static str {
        match self {
            Format::Tournament => "tournament",
            Format::Cash => "cash",
        }
    }
}

impl Betting {
    /// Every betting structure.
    pub const ALL: &[Betting] = &[Betting::NoLimit, Betting::PotLimit, Betting::FixedLimit];

    /// Its name in files and messages.
    pub const fn as_str(self) -> &'static str {
        match self {
            Betting::NoLimit => "no-limit",
            Betting::PotLimit => "pot-limit",
            Betting::FixedLimit => "fixed-limit",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl fmt::Display for Betting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}
