//! The arena's side of the SDK: the plain data behind views, and the writing of messages.
//!
//! Not part of the public API. It may change in any release, which is why the arena depends on an
//! exact version of this crate.

use std::fmt;

use arrayvec::ArrayVec;

use crate::action::MoveKind;
pub use crate::wire::actions::{actions_text, parse_actions, write_actions};
pub use crate::wire::encode::{write_act, write_game_start, write_hand_end};
pub use crate::wire::reply::{ReplyError, parse_reply};
use crate::{
    Action, Betting, Card, Chips, Context, Format, GameStart, HandEnd, HandId, Move, Position, Street, View,
};

/// The most players in a hand. Events seat 9; some online tables have 10.
pub const MAX_PLAYERS: usize = 10;

/// The blinds and antes of a hand. A player who is short of one pays what they have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Level {
    /// The small blind.
    pub small_blind: Chips,
    /// The big blind, which is also the smallest bet.
    pub big_blind: Chips,
    /// The ante that every player pays.
    pub ante: Chips,
    /// The ante that the big blind pays for the whole table.
    pub big_blind_ante: Chips,
}

/// The totals that a player may bet or raise to on this street.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RaiseRange {
    /// The smallest total.
    pub min: Chips,
    /// The largest total.
    pub max: Chips,
}

/// Who is due to act, and what they may do. A fold is always legal, and so is a check or a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The player who is due.
    pub player: Position,
    /// What a call costs, up to the player's stack. It is zero if they may check.
    pub to_call: Chips,
    /// `None` if they may not bet or raise.
    pub raise: Option<RaiseRange>,
}

/// What everyone knows of a hand before it is dealt.
#[derive(Clone, Debug, PartialEq)]
pub struct PreDealInfo {
    pub hand: HandId,
    pub level: Level,
    pub dead_small_blind: bool,
    pub remaining: usize,
    /// In player order.
    pub ids: ArrayVec<u32, MAX_PLAYERS>,
}

/// What lies on the table as a hand goes on. Lists are in player order, and blank past the last player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableState {
    pub street: Street,
    pub pot: Chips,
    pub stacks: [Chips; MAX_PLAYERS],
    pub bets: [Chips; MAX_PLAYERS],
    pub folded: [bool; MAX_PLAYERS],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameStartData<'a> {
    pub format: Format,
    pub betting: Betting,
    pub id: u32,
    pub entrants: usize,
    pub payouts: &'a [f64],
    pub seed: u64,
    /// A JSON object on one line.
    pub params: Option<&'a str>,
}

/// It borrows what the rules keep anyway, since one is made for every decision. No field could hold
/// another player's cards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewData<'a> {
    pub opening: &'a PreDealInfo,
    pub state: &'a TableState,
    pub turn: &'a Turn,
    pub hole: [Card; 2],
    pub board: &'a [Card],
    /// Not a slice: the processor stalls on copying a length that was only just stored.
    pub moves: &'a Vec<Move>,
}

/// What everyone learns when a hand ends. Lists are in player order, and blank past the last player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcomes {
    pub stacks: [Chips; MAX_PLAYERS],
    pub nets: [i64; MAX_PLAYERS],
    pub shown: [Option<[Card; 2]>; MAX_PLAYERS],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandEndData<'a> {
    pub hand: &'a HandId,
    pub you: Position,
    pub hole: [Card; 2],
    pub board: &'a [Card],
    pub moves: &'a Vec<Move>,
    pub ids: &'a ArrayVec<u32, MAX_PLAYERS>,
    pub outcomes: &'a Outcomes,
}

impl Level {
    /// These blinds, with no antes.
    pub const fn blinds(small_blind: Chips, big_blind: Chips) -> Self {
        Self { small_blind, big_blind, ante: Chips::ZERO, big_blind_ante: Chips::ZERO }
    }
}

impl Turn {
    /// What is played for a bot that gave no legal action.
    #[inline]
    pub fn check_or_fold(&self) -> Action {
        if self.to_call == Chips::ZERO { Action::Check } else { Action::Fold }
    }
}

/// The legal actions, in words.
impl fmt::Display for Turn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_call {
            Chips::ZERO => formatter.write_str("fold, check")?,
            to_call => write!(formatter, "fold, call {to_call}")?,
        }
        match self.raise {
            Some(RaiseRange { min, max }) if min == max => write!(formatter, ", raise to {min}"),
            Some(RaiseRange { min, max }) => write!(formatter, ", raise to {min}..{max}"),
            None => Ok(()),
        }
    }
}

// Methods here rather than `From` impls, which would show in the public docs.
impl<'a> GameStartData<'a> {
    pub fn into_view(self) -> GameStart<'a> {
        GameStart(self)
    }
}

impl<'a> ViewData<'a> {
    #[inline]
    pub fn into_view(self) -> View<'a> {
        View(self)
    }
}

impl<'a> HandEndData<'a> {
    #[inline]
    pub fn into_view(self) -> HandEnd<'a> {
        HandEnd(self)
    }
}

pub fn with_params<'a>(game: GameStart<'a>, params: Option<&'a str>) -> GameStart<'a> {
    GameStart(GameStartData { params, ..game.0 })
}

#[inline]
pub fn new_move(street: Street, player: Position, action: Action) -> Move {
    let (kind, total) = match action {
        Action::Fold => (MoveKind::Fold, Chips::ZERO),
        Action::Check => (MoveKind::Check, Chips::ZERO),
        Action::Call => (MoveKind::Call, Chips::ZERO),
        Action::RaiseTo(total) => (MoveKind::Raise, total),
        Action::AllIn => unreachable!("an all-in is played as a raise or a call"),
    };
    Move { street, player, kind, total }
}

#[inline]
pub fn letters_of(card: Card) -> [u8; 2] {
    card.letters()
}

/// Only as [`letters_of`] gives them.
#[inline]
pub fn card_of(letters: [u8; 2]) -> Option<Card> {
    Card::from_letters(letters)
}

/// The lines that a bot has logged. The host clears them once it has read them.
#[inline]
pub fn log_of(context: &mut Context) -> &mut String {
    &mut context.log
}
