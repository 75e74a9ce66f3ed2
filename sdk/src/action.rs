//! What players do in a hand, and who and when.

use std::fmt;

use crate::Chips;
use crate::host::MAX_PLAYERS;

/// A bot's answer when it is due to act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Give up the hand. Always legal, even with nothing to call.
    Fold,
    /// Legal only with nothing to call.
    Check,
    /// Match the bet as far as the stack goes. With nothing to call it is a check.
    Call,
    /// Bet or raise to this total for the street.
    RaiseTo(Chips),
    /// The largest legal raise, or a call where raising is closed.
    AllIn,
}

/// An action as it was played: never [`Action::AllIn`], and a call only if it cost chips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) street: Street,
    pub(crate) player: Position,
    // Apart rather than as an `Action`, whose copy stalls the processor when it was just built.
    pub(crate) kind: MoveKind,
    pub(crate) total: Chips,
}

/// Each kind's value is its letter in a hand's actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum MoveKind {
    Fold = b'f',
    Check = b'x',
    Call = b'c',
    Raise = b'r',
}

/// A player's place in one hand, clockwise from the first seat left of the button.
///
/// It is displayed as the player number that logs and messages use, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(u8);

/// A round of betting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Street {
    Preflop,
    Flop,
    Turn,
    River,
}

impl Move {
    /// When it was played.
    #[inline]
    pub const fn street(&self) -> Street {
        self.street
    }

    /// Who played it.
    #[inline]
    pub const fn player(&self) -> Position {
        self.player
    }

    /// What was played.
    #[inline]
    pub const fn action(&self) -> Action {
        match self.kind {
            MoveKind::Fold => Action::Fold,
            MoveKind::Check => Action::Check,
            MoveKind::Call => Action::Call,
            MoveKind::Raise => Action::RaiseTo(self.total),
        }
    }
}

impl Position {
    /// The position at `index`, counted from 0.
    ///
    /// # Panics
    /// If `index` is 10 or more, since no table is that large.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        assert!(index < MAX_PLAYERS, "a hand has at most 10 players");
        Self(index as u8)
    }

    /// Counted from 0, for lists in player order.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Counted from 1, as in logs and messages.
    #[inline]
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// The position of player `number` in a hand of `players`, if there is one.
    pub(crate) fn from_number(number: usize, players: usize) -> Option<Self> {
        (1..=players.min(MAX_PLAYERS)).contains(&number).then(|| Self::from_index(number - 1))
    }
}

impl Street {
    /// In the order of play.
    pub const ALL: [Street; 4] = [Street::Preflop, Street::Flop, Street::Turn, Street::River];

    /// How many board cards are out on this street.
    #[inline]
    pub const fn board_len(self) -> usize {
        const LENS: &[u8; 4] = &[0, 3, 4, 5];
        LENS[self as usize] as usize
    }

    /// The street after this one.
    #[inline]
    pub fn next(self) -> Option<Street> {
        Self::ALL.get(self as usize + 1).copied()
    }

    /// Its name in messages.
    pub const fn as_str(self) -> &'static str {
        ["preflop", "flop", "turn", "river"][self as usize]
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Fold => formatter.write_str("fold"),
            Action::Check => formatter.write_str("check"),
            Action::Call => formatter.write_str("call"),
            Action::RaiseTo(total) => write!(formatter, "raise to {total}"),
            Action::AllIn => formatter.write_str("all in"),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(formatter)
    }
}

impl fmt::Display for Street {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}
