//! How an event's games are laid out: plain, duplicate, or two bots taking one seat in turn.

use holdem_sdk::Format;

use super::{CashRules, Event, GameRules};

impl Event {
    /// How many players a tournament starts with, or a cash table has.
    pub(crate) fn players_per_game(&self) -> usize {
        let field = self.entrants.len() - usize::from(self.in_turn);
        if self.format() == Format::Cash { field.min(self.seats) } else { field }
    }

    /// How many entrants have a score in each game.
    pub(crate) fn scores_per_game(&self) -> usize {
        self.players_per_game() + usize::from(self.in_turn && self.format() == Format::Cash)
    }

    /// Of a cash game.
    pub(crate) fn deals_per_game(&self) -> Option<u32> {
        if let GameRules::Cash(rules) = &self.rules { Some(rules.hands_per_game) } else { None }
    }

    /// How many tables a cash game has.
    pub(crate) fn cash_tables(&self) -> usize {
        match &self.rules {
            _ if self.in_turn => 2,
            GameRules::Cash(rules) if rules.duplicate => self.players_per_game(),
            _ => 1,
        }
    }

    pub(crate) fn is_in_turn(&self) -> bool {
        self.in_turn
    }

    /// The first two entrants take one seat in turn: at the two tables of each cash game, or in each
    /// pair of tournaments. There must be a third.
    pub(crate) fn in_turn(self) -> Self {
        assert!(self.entrants.len() > 2, "there is nobody to play against");
        Self { in_turn: true, ..self.with_duplicate(false) }
    }

    pub(crate) fn with_duplicate(self, duplicate: bool) -> Self {
        self.with_cash_rules(|rules| rules.duplicate = duplicate)
    }

    pub(crate) fn with_hands_per_game(self, hands: u32) -> Self {
        self.with_cash_rules(|rules| rules.hands_per_game = hands)
    }

    fn with_cash_rules(mut self, change: impl FnOnce(&mut CashRules)) -> Self {
        if let GameRules::Cash(rules) = &mut self.rules {
            change(rules);
        }
        self
    }
}
