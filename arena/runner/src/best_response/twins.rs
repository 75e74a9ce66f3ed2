//! More instances of the bot, with seeds of their own.
//!
//! A running bot cannot be copied, so each twin lives through the game, and is told how every real hand ended.
//! A bot may remember its cards, so a twin gets at most one hole in a hand. Most wait in reserve, and are dealt
//! in as the range narrows.

use holdem_sdk::{Action, Card, HandEnd, HandId, Range, Rng};

use super::range::WeightedRange;
use super::situation::Situation;
use super::street_cards::{HOLES, Hole, StreetCards};
use crate::error::Result;
use crate::players::{BotReport, Fault, Player};
use crate::records::logged_hand::play_order;

/// One in so many twins answers each question.
const TWINS_PER_ANSWER: usize = 4;

pub(super) struct Twins<'a> {
    players: Vec<Player<'a>>,
    /// How many have been dealt into this hand. They are the first of `players`.
    dealt: usize,
    /// Those who answer the next question.
    active: Vec<(usize, Hole)>,
    /// The bot's real decisions in this hand, which a twin that is dealt in late is asked first.
    decisions: Vec<Situation>,
    report: BotReport,
    pub totals: TwinTotals,
}

#[derive(Clone, Default)]
pub(crate) struct TwinTotals {
    pub questions: u64,
    pub faults: u64,
    pub first_fault: Option<(HandId, Fault)>,
}

#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub hole: Hole,
    /// As it would be played.
    pub action: Action,
}

impl<'a> Twins<'a> {
    pub fn new(players: Vec<Player<'a>>) -> Self {
        let (active, decisions, report, totals) = Default::default();
        Self { players, dealt: 0, active, decisions, report, totals }
    }

    /// Has one twin stand for each part of the range, as far as the reserve goes.
    pub fn cover(
        &mut self,
        range: &WeightedRange,
        cards: &StreetCards,
        board: &[Card],
        rng: &mut Rng,
    ) -> Result<()> {
        let mut twin_with = vec![None; HOLES];
        self.active.iter().for_each(|&(twin, hole)| twin_with[hole] = Some(twin));
        // Later streets need their share of the reserve.
        let spare = (self.players.len() - self.dealt).div_ceil(if board.len() == 5 { 1 } else { 2 });
        let count = self.players.len().div_ceil(TWINS_PER_ANSWER).min(self.active.len() + spare);
        self.active.clear();
        for stratum in range.strata(cards, count, rng) {
            let held =
                cards.possible[stratum.places].iter().filter_map(|&hole| Some((twin_with[hole]?, hole)));
            if let Some(likeliest) = held.max_by(|a, b| range.weights[a.1].total_cmp(&range.weights[b.1])) {
                self.active.push(likeliest);
            } else if let Some(player) = self.players.get_mut(self.dealt) {
                for decision in &self.decisions {
                    ask(player, decision, Range::HANDS[stratum.sample], board, &mut self.report)?;
                    self.totals.questions += 1;
                }
                self.active.push((self.dealt, stratum.sample));
                self.dealt += 1;
            }
        }
        Ok(())
    }

    /// What each active twin would do in the bot's place.
    pub fn ask(&mut self, situation: &Situation, board: &[Card]) -> Result<Vec<Answer>> {
        self.totals.questions += self.active.len() as u64;
        let answer = |&(twin, hole): &(usize, Hole)| {
            let action =
                ask(&mut self.players[twin], situation, Range::HANDS[hole], board, &mut self.report)?;
            Ok(Answer { hole, action })
        };
        self.active.iter().map(answer).collect()
    }

    /// After a real decision of the bot's, keeps the twins whose holes are `fitting`.
    pub fn keep(&mut self, decision: Situation, fitting: &[Hole]) {
        self.decisions.push(decision);
        self.active.retain(|(_, hole)| fitting.contains(hole));
    }

    /// Tells every twin what the bot was told.
    pub fn hand_end(&mut self, hand: &HandEnd<'_>) -> Result<()> {
        for player in &mut self.players {
            player.refill_bank();
            player.hand_end(hand, &mut self.report)?;
            self.report.log.clear();
        }
        let first_fault = self.report.faults.first().map(|fault| (hand.hand(), fault.clone()));
        self.totals.add(&TwinTotals { questions: 0, faults: self.report.faults.len() as u64, first_fault });
        self.report.clear();
        self.dealt = 0;
        self.active.clear();
        self.decisions.clear();
        Ok(())
    }
}

impl Drop for Twins<'_> {
    fn drop(&mut self) {
        Player::dismiss_all(&mut self.players);
    }
}

impl TwinTotals {
    /// Games may be added in any order.
    pub fn add(&mut self, other: &Self) {
        self.questions += other.questions;
        self.faults += other.faults;
        let faults = self.first_fault.take().into_iter().chain(other.first_fault.clone());
        self.first_fault = faults.min_by_key(|&(hand, _)| play_order(hand));
    }
}

/// A twin answers many more questions than the bot does, so its fuel bank does not pay for them.
fn ask(
    twin: &mut Player<'_>,
    situation: &Situation,
    hole: [Card; 2],
    board: &[Card],
    report: &mut BotReport,
) -> Result<Action> {
    twin.refill_bank();
    let decision = twin.decide(&situation.view(hole, board), situation.turn(), report)?;
    report.log.clear();
    Ok(decision.to_move(&situation.hand, report).action())
}
