//! The arena's side of the SDK: the plain data behind views, and the writing of messages.
//!
//! Not part of the public API. It may change in any release, which is why the arena depends on an
//! exact version of this crate.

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameStartData<'a> {
    pub format: Format,
    pub betting: Betting,
    pub id: u32,
    pub entrants: usize,
    pub payouts: &'a [f64],
    pub seed: u64,
}

/// Lists are in player order. No field could hold another player's cards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewData<'a> {
    pub hand: HandId,
    pub street: Street,
    pub you: Position,
    pub hole: [Card; 2],
    pub board: &'a [Card],
    pub pot: Chips,
    pub to_call: Chips,
    pub raise: Option<&'a RaiseRange>,
    pub level: &'a Level,
    pub dead_small_blind: bool,
    pub remaining: usize,
    pub ids: &'a [u32],
    pub stacks: &'a [Chips],
    pub bets: &'a [Chips],
    pub folded: &'a [bool],
    pub moves: &'a [Move],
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

/// The lines that a bot has logged. The host clears them once it has read them.
#[inline]
pub fn log_of(context: &mut Context) -> &mut String {
    &mut context.log
}
