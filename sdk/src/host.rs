//! The arena's side of the SDK: the plain data behind views, and the writing of messages.
//!
//! Not part of the public API. It may change in any release, which is why the arena depends on an
//! exact version of this crate.

use std::fmt;

use crate::action::MoveKind;
pub use crate::wire::actions::{actions_text, parse_actions, write_actions};
pub use crate::wire::encode::{write_act, write_game_start, write_hand_end};
pub use crate::wire::reply::{ReplyError, parse_reply};
use crate::{
    Action, Betting, Card, Chips, Context, Format, GameStart, HandEnd, HandId, Move, Position, Street, View,
};

/// The most players in a hand. Events seat 9; some online tables have 10.
pub const MAX_PLAYERS: usize = 10;

/// The nominal forced bets of a hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Level {
    pub small_blind: Chips,
    pub big_blind: Chips,
    pub ante: Chips,
    pub big_blind_ante: Chips,
}

/// The smallest and the largest total that a player may raise to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RaiseRange {
    pub min: Chips,
    pub max: Chips,
}

/// Who is due, and what they may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub player: Position,
    /// Capped by the player's stack.
    pub to_call: Chips,
    pub raise: Option<RaiseRange>,
}

/// What everyone knows of a hand before it is dealt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opening<'a> {
    pub hand: HandId,
    pub level: &'a Level,
    pub dead_small_blind: bool,
    pub remaining: usize,
    /// In player order.
    pub ids: &'a [u32],
}

/// What lies on the table as a hand goes on. Lists are in player order, and blank past the last player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Felt {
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
}

/// It borrows what the rules keep anyway, since one is made for every decision. No field could hold
/// another player's cards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewData<'a> {
    pub opening: &'a Opening<'a>,
    pub felt: &'a Felt,
    pub turn: &'a Turn,
    pub hole: [Card; 2],
    pub board: &'a [Card],
    /// Not a slice: the processor stalls on copying a length that was only just stored.
    pub moves: &'a Vec<Move>,
}

/// Lists are in player order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandEndData<'a> {
    pub hand: HandId,
    pub you: Position,
    pub hole: [Card; 2],
    pub board: &'a [Card],
    pub moves: &'a [Move],
    pub ids: &'a [u32],
    pub stacks: &'a [Chips],
    pub nets: &'a [i64],
    pub shown: &'a [Option<[Card; 2]>],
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
    pub fn view(&'a self) -> View<'a> {
        View(self)
    }
}

impl<'a> HandEndData<'a> {
    #[inline]
    pub fn view(&'a self) -> HandEnd<'a> {
        HandEnd(self)
    }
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
