//! A human's seat: they are shown the hand as it is played, and no card that a bot there would not see.

use std::sync::{Mutex, MutexGuard, PoisonError};

use holdem_engine::director::HandAssignment;
use holdem_engine::rules::{Hand, PerPlayer, Step};
use holdem_engine::{Game, Participant, Score, Table};
use holdem_sdk::host::Level;
use holdem_sdk::{Action, Card, Chips, Format, HandId, Street};

use super::bot_driver::{BotDriver, HandObserver};
use crate::error::Result;
use crate::event::{BotSource, Event};
use crate::players::{BotReport, Decision, Fault};

/// Whoever sits at the table in place of a bot.
pub trait Human: Send {
    /// The blinds are posted, and nobody has acted.
    fn see_deal(&mut self, view: &HumanView<'_>);

    /// The action must be legal.
    fn decide(&mut self, view: &HumanView<'_>) -> Action;

    /// `view` is the state after the move, which may be the human's own.
    fn see_move(&mut self, view: &HumanView<'_>, step: &Step);

    /// A fault's detail quotes the bot, and so may give away its cards.
    fn note_fault(&mut self, hand: HandId, entrant: usize, fault: &Fault);

    /// `shown` is in player order, like the `stacks` after the hand.
    fn see_ending(&mut self, view: &HumanView<'_>, shown: &[Option<[Card; 2]>], stacks: &[Chips]);

    /// Asked after each hand, unless it knocked the human out.
    fn stays(&mut self) -> bool;

    fn see_scores(&mut self, scores: &[Score]);
}

/// All that the human may know of a hand. No field could hold another player's cards, or a seed.
pub struct HumanView<'a> {
    pub id: HandId,
    pub level: &'a Level,
    pub dead_small_blind: bool,
    /// Each player's entrant.
    pub entrants: &'a [usize],
    pub stacks_before: &'a [Chips],
    /// The human's index in that order.
    pub you: usize,
    pub hole: [Card; 2],
    pub board: &'a [Card],
    pub hand: &'a Hand,
}

/// Serves the human through one game, which ends when they leave it.
pub(crate) struct HumanObserver<'a> {
    human: MutexGuard<'a, dyn Human + 'static>,
    event: &'a Event,
    participants: Vec<Participant>,
}

/// Where the human sits in one hand.
struct HumanSeat<'a> {
    assignment: &'a HandAssignment,
    entrants: PerPlayer<usize>,
    you: usize,
}

/// Stands between the dealer and the run's own observer.
struct HumanRelay<'a, O> {
    human: &'a mut dyn Human,
    seat: &'a HumanSeat<'a>,
    participants: &'a [Participant],
    row_writer: &'a mut O,
}

impl<'a> HumanObserver<'a> {
    pub fn new(human: &'a Mutex<dyn Human>, event: &'a Event, participants: &[Participant]) -> Self {
        let human = human.lock().unwrap_or_else(PoisonError::into_inner);
        Self { human, event, participants: participants.to_vec() }
    }

    /// Has the dealer play a hand, with the human's decisions in it.
    #[inline(never)]
    pub fn play(
        &mut self,
        driver: &mut BotDriver<'_>,
        game: &mut Game,
        row_writer: &mut impl HandObserver,
    ) -> Result<()> {
        let entrants = game.entrants();
        let you = entrants.iter().position(|&entrant| self.event.entrants()[entrant].bot == BotSource::Human);
        let (assignment, table) = game.hand_mut();
        let seat = HumanSeat { assignment, entrants, you: you.expect("the human is dealt into every hand") };
        self.human.see_deal(&seat.view(table));
        let mut relay =
            HumanRelay { human: &mut *self.human, seat: &seat, participants: &self.participants, row_writer };
        driver.play(assignment, table, &mut relay)?;

        let ending = table.ending();
        let holes = table.deal().holes().iter().enumerate();
        let shown: PerPlayer<_> =
            holes.map(|(player, &hole)| ending.showed(player).then_some(hole)).collect();
        self.human.see_ending(&seat.view(table), &shown, &ending.stacks);
        let is_out = self.event.format() == Format::Tournament && ending.stacks[seat.you] == Chips::ZERO;
        drop(seat);
        if is_out || !self.human.stays() {
            game.end_after_this_round();
        }
        Ok(())
    }

    pub fn finish(mut self, scores: &[Score]) {
        self.human.see_scores(scores);
    }
}

impl HumanSeat<'_> {
    fn view<'a>(&'a self, table: &'a Table) -> HumanView<'a> {
        HumanView {
            id: self.assignment.id,
            level: &self.assignment.level,
            dead_small_blind: self.assignment.dead_small_blind,
            entrants: &self.entrants,
            stacks_before: &self.assignment.stacks,
            you: self.you,
            hole: table.deal().holes()[self.you],
            board: table.board(),
            hand: table.betting(),
        }
    }
}

impl HumanView<'_> {
    /// The board as far as `street`, which the hand must have reached.
    pub fn board_on(&self, street: Street) -> &[Card] {
        &self.board[..street.board_len()]
    }
}

impl<O: HandObserver> HandObserver for HumanRelay<'_, O> {
    fn play(&mut self, decision: Decision, table: &mut Table, report: &mut BotReport) {
        let index = table.moves().len();
        let mut before = table.betting().clone();
        if table.turn().is_some_and(|turn| turn.player.index() == self.seat.you) {
            let action = self.human.decide(&self.seat.view(table));
            table.apply(action).expect("a human is asked until the action is legal");
        } else {
            self.row_writer.play(decision, table, report);
        }
        let step = before.follow(index, table.moves()[index]).expect("the rules have just played this move");
        self.human.see_move(&self.seat.view(table), &step);
    }

    fn report(&mut self, hand: HandId, participant: usize, during: Option<usize>, report: &BotReport) {
        let entrant = self.participants[participant].entrant;
        report.faults.iter().for_each(|fault| self.human.note_fault(hand, entrant, fault));
        self.row_writer.report(hand, participant, during, report);
    }
}
