//! Putting recorded actions through the rules.

use holdem_sdk::{Action, Chips, Move, Position, Street};

use super::{Hand, Setup, Turn};

/// A recorded action, and what it did.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub played: Move,
    /// The pot, and the total that a caller had to reach, before the action.
    pub pot: Chips,
    pub to_match: Chips,
    /// What a call would have cost the player.
    pub to_call: Chips,
    /// What the action added to the pot.
    pub paid: Chips,
    pub all_in: bool,
}

/// Why recorded actions are not a hand. It displays as what the rules wanted instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("player {player} on the {street} as action {}", .index + 1)]
    OutOfTurn { index: usize, player: Position, street: Street },
    #[error("one of {turn} by player {} as action {}", .turn.player, .index + 1)]
    Illegal { index: usize, turn: Turn },
    #[error("no more after action {index}")]
    TooLong { index: usize },
    #[error("more, since player {player} is still due")]
    TooShort { player: Position },
}

impl Step {
    /// Such as `raises to 60`, with each amount as `written`.
    pub fn in_words(&self, written: impl Fn(Chips) -> String) -> String {
        let action = match self.played.action() {
            Action::Fold => "folds".to_owned(),
            Action::Check => "checks".to_owned(),
            Action::RaiseTo(total) if self.to_match == Chips::ZERO => format!("bets {}", written(total)),
            Action::RaiseTo(total) => format!("raises to {}", written(total)),
            _ => format!("calls {}", written(self.paid)),
        };
        action + if self.all_in { ", all in" } else { "" }
    }
}

impl Hand {
    /// Plays `recorded`, the action at `index`, if it is just what the rules would have recorded.
    #[inline]
    pub fn follow(&mut self, index: usize, recorded: Move) -> Result<Step, ReplayError> {
        let (&turn, street) = (self.turn().ok_or(ReplayError::TooLong { index })?, self.street());
        if (turn.player, street) != (recorded.player(), recorded.street()) {
            return Err(ReplayError::OutOfTurn { index, player: turn.player, street });
        }
        let (pot, to_match) = (self.pot(), self.to_match());
        let calls_nothing = recorded.action() == Action::Call && turn.to_call == Chips::ZERO;
        if calls_nothing || self.act(recorded.action()).is_err() {
            return Err(ReplayError::Illegal { index, turn });
        }
        let all_in = self.stacks()[turn.player.index()] == Chips::ZERO;
        Ok(Step { played: recorded, pot, to_match, to_call: turn.to_call, paid: self.pot() - pot, all_in })
    }

    /// Plays a whole hand's recorded actions.
    #[inline]
    pub(crate) fn follow_all(
        &mut self,
        moves: &[Move],
        mut visit: impl FnMut(Step),
    ) -> Result<(), ReplayError> {
        for (index, &recorded) in moves.iter().enumerate() {
            visit(self.follow(index, recorded)?);
        }
        self.turn().map_or(Ok(()), |turn| Err(ReplayError::TooShort { player: turn.player }))
    }
}

/// Plays a whole hand's recorded actions, and returns the hand with its betting over.
pub fn replay_actions(setup: &Setup, moves: &[Move], visit: impl FnMut(Step)) -> Result<Hand, ReplayError> {
    let mut hand = Hand::new(setup);
    hand.follow_all(moves, visit).map(|()| hand)
}
