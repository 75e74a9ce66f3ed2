//! Following a PHH hand's actions by the rules.

use holdem_engine::rules::{Hand, PerPlayer, Setup, Turn};
use holdem_sdk::{Action, Chips, Move, Street};

use super::cards::DealtCards;
use super::pokerkit::{self, OtherRule};
use crate::records::phh::{PhhAction, PhhHand};

/// Its errors say what should have come instead of an action.
pub(super) struct PhhTable<'a> {
    pub hand: Hand,
    pub cards: DealtCards,
    pub moves: Vec<Move>,
    /// Those that take the place of ours.
    pub rules: &'a [OtherRule],
    phh: &'a PhhHand,
    setup: Setup,
    last_acted_on: PerPlayer<Option<Street>>,
    /// The street of each bet or raise, and how much it added. Kept only under other rules.
    increases: Vec<(Street, Chips)>,
}

impl<'a> PhhTable<'a> {
    pub fn new(phh: &'a PhhHand, rules: &'a [OtherRule]) -> Self {
        let setup = pokerkit::setup(phh, rules);
        Self {
            hand: Hand::new(&setup),
            cards: DealtCards::new(phh.players.len()),
            moves: Vec::with_capacity(phh.actions.len()),
            rules,
            phh,
            setup,
            last_acted_on: phh.players.iter().map(|_| None).collect(),
            increases: Vec::new(),
        }
    }

    pub fn apply(&mut self, act: &PhhAction) -> Result<(), String> {
        match *act {
            PhhAction::DealHole(player, ref cards) if cards.len() <= self.cards.holes_due(player) => {
                self.cards.deal_hole(player, cards)
            }
            _ if self.cards.undealt_player().is_some() => Err(self.awaited()),
            PhhAction::DealBoard(ref cards)
                if self.cards.board_len() + cards.len() <= self.hand.street().board_len() =>
            {
                self.cards.deal_board(cards)
            }
            PhhAction::DealBoard(ref cards) if self.may_run_again(cards.len()) => {
                self.cards.run_again(self.last_street_bet().board_len());
                self.cards.deal_board(cards)
            }
            PhhAction::CheckOrCall(player) if self.may_check_idly(player) => {
                self.last_acted_on[player] = Some(self.last_street_bet());
                Ok(())
            }
            PhhAction::CheckOrCall(player) => self.bet(player, Action::Call),
            PhhAction::Fold(player) => self.bet(player, Action::Fold),
            PhhAction::RaiseTo(player, total) => {
                self.raise(player, self.phh.scale.chips(total).unwrap_or(Chips(u64::MAX)))
            }
            PhhAction::Show(player, ref cards) if self.may_show(player) => self.cards.show(player, cards),
            PhhAction::ShowAsDealt(player) if self.may_show(player) => {
                self.cards.show_as_dealt(player);
                Ok(())
            }
            PhhAction::Muck(player) if self.hand.turn().is_none() => {
                self.cards.muck(player);
                Ok(())
            }
            _ => Err(self.awaited()),
        }
    }

    /// Whether nothing is left but to pay out.
    pub fn is_over(&self) -> bool {
        let contenders = self.hand.live().filter(|&player| !self.cards.has_mucked(player)).count();
        let needs_board = contenders > 1 || self.cards.is_run_again();
        self.hand.turn().is_none() && (!needs_board || self.cards.board_len() == 5)
    }

    /// What the hand is waiting for.
    pub fn awaited(&self) -> String {
        let street = self.hand.street();
        match (self.cards.undealt_player(), self.hand.turn()) {
            (Some(player), _) => format!("the hole cards of p{}", player + 1),
            _ if self.cards.board_len() < street.board_len() => {
                format!("{} board cards in all", street.board_len())
            }
            (None, Some(turn)) => format!("an action by p{}: {}", turn.player, self.options(turn)),
            (None, None) => "no more betting or dealing".to_owned(),
        }
    }

    fn options(&self, turn: &Turn) -> String {
        match turn.raise.map(|range| [range.min, range.max].map(|total| self.phh.scale.show(total))) {
            None => "f or cc".to_owned(),
            Some([min, max]) if min == max => format!("f, cc or cbr {min}"),
            Some([min, max]) => format!("f, cc or cbr {min} to {max}"),
        }
    }

    fn raise(&mut self, player: usize, total: Chips) -> Result<(), String> {
        if !self.rules.is_empty() {
            let range = pokerkit::raise_range(&self.hand, &self.setup, &self.increases, self.rules);
            self.hand.offer_raise(range);
            self.increases.push((self.hand.street(), total.saturating_sub(self.hand.to_match())));
        }
        self.bet(player, Action::RaiseTo(total))
    }

    fn bet(&mut self, player: usize, action: Action) -> Result<(), String> {
        let street = self.hand.street();
        let is_due = self.cards.board_len() == street.board_len()
            && self.hand.turn().is_some_and(|turn| turn.player.index() == player);
        let played = is_due.then(|| self.hand.act(action).ok()).flatten();
        self.moves.push(played.ok_or_else(|| self.awaited())?);
        self.last_acted_on[player] = Some(street);
        Ok(())
    }

    /// Whether so many `cards` can start another board. It replaces those dealt after the betting ended.
    fn may_run_again(&self, cards: usize) -> bool {
        let is_run_out = self.hand.turn().is_none() && self.hand.live().len() > 1;
        is_run_out
            && !self.phh.is_from_arena
            && self.cards.board_len() == 5
            && self.last_street_bet().board_len() + cards <= 5
    }

    /// Our rules spare the last player with chips a check that could change nothing. Other
    /// software asks for it, on the street on which the betting ended.
    fn may_check_idly(&self, player: usize) -> bool {
        let is_spared =
            self.hand.turn().is_none() && self.hand.live().len() > 1 && !self.has_no_chips_in_play(player);
        let street = self.last_street_bet();
        is_spared && self.cards.board_len() == street.board_len() && self.last_acted_on[player] < Some(street)
    }

    fn may_show(&self, player: usize) -> bool {
        self.hand.turn().is_none() || self.has_no_chips_in_play(player)
    }

    fn last_street_bet(&self) -> Street {
        self.last_acted_on.iter().flatten().copied().max().unwrap_or(Street::Preflop)
    }

    fn has_no_chips_in_play(&self, player: usize) -> bool {
        self.hand.folded()[player] || self.hand.stacks()[player] == Chips::ZERO
    }
}
