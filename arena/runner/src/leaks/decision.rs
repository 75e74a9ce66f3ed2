//! A logged hand as a list of decisions, each with the table as it stood.

use std::cmp::Ordering;

use holdem_engine::rules::{
    Deal, ExactEquity, Hand, PerPlayer, ReplayError, Setup, Step, Structure, position_index,
};
use holdem_engine::seeds::SampleSeed;
use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{Action, Betting, Chips, HandId, Move, Street};

use super::hand_class::HandClass;
use crate::records::logged_hand::LoggedHand;

/// Equities are only ever added up over many hands, so a few rollouts for each are enough.
const ROLLOUTS: usize = 16;

pub(super) struct ReviewedHand {
    pub id: HandId,
    pub betting: Betting,
    pub decisions: Vec<Decision>,
    /// With its betting over.
    pub end: Hand,
    pub after: PerPlayer<Chips>,
    big_blind: Chips,
    dead_small_blind: bool,
    deal: Deal,
    sample_seed: SampleSeed,
}

/// An action, and the table just before it.
pub(super) struct Decision {
    pub step: Step,
    pub player: usize,
    pub street: Street,
    pub stack: Chips,
    pub can_raise: bool,
    /// The bets and raises so far on this street. Blinds are neither.
    pub raises: u32,
    /// How many other players are still in.
    pub opponents: usize,
    /// The most that an opponent could still put in beyond what a call would match.
    pub opponents_behind: Chips,
    /// Whether nobody else has yet to pay to stay in.
    pub closes_action: bool,
    /// The pot without the chips that the player is too short to match.
    pub pot_to_win: Chips,
    folded: [bool; MAX_PLAYERS],
}

impl ReviewedHand {
    /// Fails with what is wrong with the row. Its result is taken at face value.
    pub fn of_log(logged: &LoggedHand, structure: Structure) -> Result<Self, String> {
        let deal = Deal::from_seed(logged.deal_seed, logged.before.len());
        if deal.holes() != &logged.holes[..] {
            return Err("its cards do not follow from its seed".to_owned());
        }
        Self::new(logged, structure, deal).map_err(|misplay| format!("`actions`: expected {misplay}"))
    }

    pub fn new(logged: &LoggedHand, structure: Structure, deal: Deal) -> Result<Self, ReplayError> {
        let setup = Setup::new(structure, &logged.level, &logged.before, logged.dead_small_blind);
        let mut hand = Hand::new(&setup);
        let mut decisions: Vec<Decision> = Vec::with_capacity(logged.moves.len());
        for (index, &played) in logged.moves.iter().enumerate() {
            let raises = match decisions.last() {
                Some(last) if last.street == played.street() => last.raises + u32::from(last.is_raise()),
                _ => 0,
            };
            decisions.push(Decision::take(&mut hand, index, played, raises)?);
        }
        if let Some(turn) = hand.turn() {
            return Err(ReplayError::TooShort { player: turn.player });
        }
        Ok(Self {
            id: logged.id,
            betting: structure.betting(),
            decisions,
            end: hand,
            after: logged.after.clone(),
            big_blind: logged.level.big_blind,
            dead_small_blind: logged.dead_small_blind,
            deal,
            sample_seed: SampleSeed::of_deal(logged.deal_seed),
        })
    }

    /// A player's decisions, each with its index.
    pub fn decisions_of(&self, player: usize) -> impl Iterator<Item = (usize, &Decision)> {
        self.decisions.iter().enumerate().filter(move |(_, decision)| decision.player == player)
    }

    pub fn position(&self, player: usize) -> usize {
        position_index(player, self.after.len(), self.dead_small_blind)
    }

    pub fn in_big_blinds(&self, chips: Chips) -> f64 {
        chips.as_f64() / self.big_blind.as_f64()
    }

    pub fn class(&self, decision: &Decision) -> HandClass {
        HandClass::of(self.deal.holes()[decision.player], self.deal.board(decision.street))
    }

    /// How the player's hand compares with the best of the others that are in, on the board so far.
    pub fn standing(&self, decision: &Decision) -> Ordering {
        let strength = |player| self.deal.strength(player, decision.street);
        let others = (0..self.after.len()).filter(|&it| it != decision.player && !decision.folded[it]);
        Some(strength(decision.player)).cmp(&others.map(strength).max())
    }

    /// An unbiased estimate of the player's equity against the hands that are in.
    pub fn equity(&self, decision: &Decision) -> f64 {
        let rng = &mut self.sample_seed.rng(0, decision.street as u32);
        ExactEquity::estimate(decision.street, &self.deal, &decision.folded, ROLLOUTS, rng).shares()
            [decision.player]
    }
}

impl Decision {
    /// Plays the move at `index`.
    fn take(hand: &mut Hand, index: usize, played: Move, raises: u32) -> Result<Self, ReplayError> {
        let turn = *hand.turn().ok_or(ReplayError::TooLong { index })?;
        let (player, stacks, bets) = (turn.player.index(), hand.stacks(), hand.bets());
        let (stack, matched) = (stacks[player], bets[player] + turn.to_call);
        let others = hand.live().filter(|&other| other != player);
        let opponents = others.clone().count();
        let deepest = others.clone().map(|other| bets[other] + stacks[other]).max().unwrap_or_default();
        let closes_action = others.clone().all(|it| bets[it] >= hand.to_match() || stacks[it] == Chips::ZERO);
        let pot_to_win = hand.pot() - bets.iter().map(|bet| bet.saturating_sub(matched)).sum();
        let mut folded = [false; MAX_PLAYERS];
        folded[..stacks.len()].copy_from_slice(hand.folded());
        Ok(Self {
            step: hand.follow(index, played)?,
            player,
            street: played.street(),
            stack,
            can_raise: turn.raise.is_some(),
            raises,
            opponents,
            opponents_behind: deepest.saturating_sub(matched),
            closes_action,
            pot_to_win,
            folded,
        })
    }

    pub fn action(&self) -> Action {
        self.step.played.action()
    }

    pub fn is_fold(&self) -> bool {
        self.action() == Action::Fold
    }

    /// A bet counts too.
    pub fn is_raise(&self) -> bool {
        matches!(self.action(), Action::RaiseTo(_))
    }

    /// The most that could be bet between the player and one opponent after a call.
    pub fn effective_stack(&self) -> Chips {
        self.opponents_behind.min(self.stack - self.step.to_call)
    }

    /// What the action puts at risk, without the chips that nobody could match.
    pub fn risk(&self) -> Chips {
        self.step.paid.min(self.step.to_call + self.opponents_behind)
    }
}
