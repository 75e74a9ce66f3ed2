//! The name of one hand in a run.

use std::fmt;
use std::str::FromStr;

use crate::ParseError;
use crate::text::digits;

/// A hand's game, table and round, each counted from 1 and written like `g3t2h41`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandId {
    game: u32,
    table: u32,
    round: u32,
}

impl HandId {
    /// The hand played at `table` in `round` of `game`.
    pub const fn new(game: u32, table: u32, round: u32) -> Self {
        Self { game, table, round }
    }

    /// The game within the run.
    pub const fn game(self) -> u32 {
        self.game
    }

    /// The table within the game.
    pub const fn table(self) -> u32 {
        self.table
    }

    /// The round within the game. Every table plays one hand a round.
    pub const fn round(self) -> u32 {
        self.round
    }
}

impl fmt::Display for HandId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "g{}t{}h{}", self.game, self.table, self.round)
    }
}

impl FromStr for HandId {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let count = |text| digits(text).filter(|&number| number > 0);
        let parse = || {
            let (game, rest) = text.trim().strip_prefix(['g', 'G'])?.split_once(['t', 'T'])?;
            let (table, round) = rest.split_once(['h', 'H'])?;
            Some(Self::new(count(game)?, count(table)?, count(round)?))
        };
        parse().ok_or_else(|| ParseError::new(text, "a hand id such as g3t2h41 (game 3, table 2, round 41)"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_reads_back() {
        let id = HandId::new(3, 2, 41);
        assert_eq!(id.to_string(), "g3t2h41");
        assert_eq!(" G3T2H41 ".parse(), Ok(id));
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "g3t2", "g0t1h1", "g+1t1h1", "g1t1h1x", "g1h1t1", "g99999999999t1h1"] {
            assert!(text.parse::<HandId>().is_err(), "{text}");
        }
    }
}
