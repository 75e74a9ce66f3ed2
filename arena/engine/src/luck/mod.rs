//! Taking the luck of the cards out of cash results, in a way that cannot bias them.
//!
//! Each deal of cards gives each player some [`LuckTerms`], whose mean is exactly zero given all that
//! came before the deal. Any sum of them, with weights that were fixed beforehand, can therefore be
//! taken from a result without moving its mean. This is the chance part of AIVAT (Burch and others,
//! 2018). Nothing here touches a file, a clock or a bot.

mod board_terms;
mod hole_card_terms;
#[cfg(test)]
mod tests;
mod weight_fitting;

use std::ops::Range;

use holdem_sdk::{Action, Card, CardSet, Chips, Move, Street};

use crate::rules::{Hand, PerPlayer, Setup};
use crate::seeds::SampleSeed;
pub use weight_fitting::{GameLuck, LuckAdjuster};

/// Amounts are whole numbers of these parts of a big blind, so that equal luck cancels exactly.
pub const PARTS: u64 = 1 << 32;

/// Where each kind of term is. A run-out is all the cards that follow the last decision.
const RUN_OUT: usize = 0;
const FLOP: usize = 1;
/// A street has a set of terms for when nobody has raised yet, the player did last, or another did.
const LEADS: usize = 3;
const HOLE: Range<usize> = FLOP + 3 * LEADS * board_terms::TERMS..TERMS;
const TERMS: usize = FLOP + 3 * LEADS * board_terms::TERMS + hole_card_terms::TERMS;

/// One player's luck, in one hand or summed over several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LuckTerms([i128; TERMS]);

/// A hand that was played by the rules, with every card known.
pub struct OpenHand<'a> {
    pub setup: &'a Setup,
    pub big_blind: Chips,
    pub holes: &'a [[Card; 2]],
    /// As far as it was dealt.
    pub board: &'a [Card],
    pub moves: &'a [Move],
    pub seed: SampleSeed,
}

impl OpenHand<'_> {
    /// In player order.
    pub fn luck(&self) -> PerPlayer<LuckTerms> {
        self.luck_from(Card::ALL.iter().collect(), board_terms::samples_for)
    }

    /// As if dealt from `deck`, with `samples` in place of [`board_terms::samples_for`].
    fn luck_from(&self, deck: CardSet, samples: fn(u64, bool) -> u64) -> PerPlayer<LuckTerms> {
        let mut luck: PerPlayer<LuckTerms> = self.holes.iter().map(|_| LuckTerms::default()).collect();
        for (player, terms) in luck.iter_mut().enumerate() {
            hole_card_terms::write_terms(self.holes, player, self.setup, &mut terms.0[HOLE]);
        }
        let (mut hand, mut dealt, mut moves) = (Hand::new(self.setup), Street::Preflop, self.moves.iter());
        let mut last_raiser = None;
        loop {
            if hand.street() > dealt && self.board.len() >= hand.street().board_len() {
                let samples = |pot| samples(pot, last_raiser.is_some() && hand.turn().is_some());
                for (player, change) in
                    board_terms::change(self, &hand, dealt, deck, samples).iter().enumerate()
                {
                    let lead = last_raiser.map_or(0, |raiser| if raiser == player { 1 } else { 2 });
                    let place = FLOP + (dealt as usize * LEADS + lead) * board_terms::TERMS;
                    match hand.turn() {
                        Some(_) => luck[player].0[place..][..board_terms::TERMS].copy_from_slice(change),
                        None => luck[player].0[RUN_OUT] = change[0],
                    }
                }
                dealt = hand.street();
            }
            let Some(played) = moves.next() else { return luck };
            hand.act(played.action()).expect("the hand was played by the rules");
            if matches!(played.action(), Action::RaiseTo(_)) {
                last_raiser = Some(played.player().index());
            }
        }
    }
}

/// Chips won, in parts of a big blind.
pub fn in_parts(chips: i128, big_blind: u64) -> i128 {
    chips * i128::from(PARTS) / i128::from(big_blind)
}

impl LuckTerms {
    /// Luck that was worked out elsewhere, in parts of a big blind. No weight is ever fitted to it.
    pub fn in_full(parts: i128) -> Self {
        let mut terms = Self::default();
        terms.0[RUN_OUT] = parts;
        terms
    }

    pub fn plus(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += other);
        self
    }

    /// The luck in the difference between two players' results, when both had the same hole cards.
    pub fn less(mut self, other: &Self) -> Self {
        self.0[..HOLE.start].iter_mut().zip(other.0).for_each(|(own, other)| *own -= other);
        self
    }

    /// What the board cards added to the player's share of the pots.
    pub(crate) fn of_the_pots(&self) -> i128 {
        self.0[RUN_OUT] + self.0[FLOP..HOLE.start].iter().step_by(board_terms::TERMS).sum::<i128>()
    }
}

impl Default for LuckTerms {
    fn default() -> Self {
        Self([0; TERMS])
    }
}
