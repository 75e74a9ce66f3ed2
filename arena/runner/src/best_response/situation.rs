//! What both players know of a heads-up hand, whether it is real or imagined.

use holdem_engine::rules::{Hand, Turn};
use holdem_sdk::host::{PreDealInfo, ViewData};
use holdem_sdk::{Action, Card, Move, Street, View};

/// The limits between sizes of bet that are told apart, in pots.
const SIZE_LIMITS: [f64; 4] = [0.6, 1.3, 3.0, 10.0];
pub(super) const SIZE_CLASSES: usize = SIZE_LIMITS.len() + 1;

/// It has no field for a hole card.
#[derive(Clone)]
pub(super) struct Situation {
    pub opening: PreDealInfo,
    pub hand: Hand,
    pub moves: Vec<Move>,
}

impl Situation {
    /// The situation after a legal action.
    pub fn after(&self, action: Action) -> Self {
        let mut next = self.clone();
        next.moves.push(next.hand.act(action).expect("the action is legal"));
        next
    }

    pub fn turn(&self) -> &Turn {
        self.hand.turn().expect("a player is due")
    }

    /// Whether a player still has to act on `street`.
    pub fn is_open_on(&self, street: Street) -> bool {
        self.hand.turn().is_some() && self.hand.street() == street
    }

    /// What the player who is due would see with these cards. `board` may go beyond this street.
    pub fn view<'a>(&'a self, hole: [Card; 2], board: &'a [Card]) -> View<'a> {
        let Self { opening, hand, moves } = self;
        let board = &board[..hand.street().board_len()];
        ViewData { opening, state: hand.state(), turn: self.turn(), hole, board, moves }.into_view()
    }
}

/// By how much an action of the player who is due raises, as a share of the pot after a call.
pub(crate) fn raise_in_pots(hand: &Hand, action: Action) -> Option<f64> {
    let (Action::RaiseTo(total), Some(turn)) = (action, hand.turn()) else { return None };
    Some((total - hand.to_match()).as_f64() / (hand.pot() + turn.to_call).as_f64())
}

pub(crate) fn size_class(pots: f64) -> usize {
    SIZE_LIMITS.partition_point(|&limit| limit <= pots)
}

/// The chips that `player` ends with on average, if whoever is due checks or calls and no more is bet.
pub(crate) fn showdown_value(hand: &Hand, player: usize, equity: f64) -> f64 {
    let turn = hand.turn().expect("a player is due");
    let caller = turn.player.index();
    let uncalled = hand.to_match() - hand.bets()[caller] - turn.to_call;
    let stack = hand.stacks()[player];
    let stack = if player == caller { stack - turn.to_call } else { stack + uncalled };
    stack.as_f64() + equity * ((hand.pot() + turn.to_call).as_f64() - uncalled.as_f64())
}
