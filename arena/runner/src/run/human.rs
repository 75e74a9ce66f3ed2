//! A human's seat: they are shown the hand as it is played, and no card that a bot there would not see.

use std::sync::{Mutex, MutexGuard, PoisonError};

use holdem_engine::director::{Assignment, Game, Participant, Score};
use holdem_engine::rules::{Deal, Hand, PerPlayer, Step};
use holdem_sdk::host::Level;
use holdem_sdk::{Action, Card, Chips, Format, HandId, Move, Street};

use super::table::{Dealer, Observer};
use crate::error::Result;
use crate::event::{BotSource, Event};
use crate::players::{Decision, Fault, Report};
use crate::records::hands::PlayedHand;

/// Whoever sits at the table in place of a bot.
pub trait Human: Send {
    /// The blinds are posted, and nobody has acted.
    fn see_deal(&mut self, scene: &Scene<'_>);

    /// The action must be legal.
    fn decide(&mut self, scene: &Scene<'_>) -> Action;

    /// `scene` is what came of the move, which may be the human's own.
    fn see_move(&mut self, scene: &Scene<'_>, step: &Step);

    /// A fault's detail quotes the bot, and so may give away its cards.
    fn note_fault(&mut self, hand: HandId, entrant: usize, fault: &Fault);

    /// `shown` is in player order, like the `stacks` after the hand.
    fn see_ending(&mut self, scene: &Scene<'_>, shown: &[Option<[Card; 2]>], stacks: &[Chips]);

    /// Asked after each hand, unless it knocked the human out.
    fn stays(&mut self) -> bool;

    fn see_scores(&mut self, scores: &[Score]);
}

/// All that the human may know of a hand. No field could hold another player's cards, or a seed.
pub struct Scene<'a> {
    pub id: HandId,
    pub level: &'a Level,
    pub dead_small_blind: bool,
    /// In player order.
    pub entrants: &'a [usize],
    pub stacks_before: &'a [Chips],
    /// The human's index in that order.
    pub you: usize,
    pub hole: [Card; 2],
    pub board: &'a [Card],
    pub hand: &'a Hand,
}

/// Attends to the human through one game, which ends when they leave it.
pub(super) struct Usher<'a> {
    human: MutexGuard<'a, dyn Human + 'static>,
    event: &'a Event,
    participants: Vec<Participant>,
}

/// One hand, with the cards that are kept from the human.
struct Table<'a> {
    assignment: &'a Assignment,
    entrants: PerPlayer<usize>,
    you: usize,
    deal: Deal,
}

/// Stands between the dealer and the run's own observer.
struct Relay<'a, O> {
    human: &'a mut dyn Human,
    table: &'a Table<'a>,
    participants: &'a [Participant],
    /// As the last move left it.
    hand: Hand,
    scribe: &'a mut O,
}

impl<'a> Usher<'a> {
    pub fn new(human: &'a Mutex<dyn Human>, event: &'a Event, participants: &[Participant]) -> Self {
        let human = human.lock().unwrap_or_else(PoisonError::into_inner);
        Self { human, event, participants: participants.to_vec() }
    }

    /// Has the dealer play a hand, with the human's decisions in it.
    #[inline(never)]
    pub fn play<'b>(
        &mut self,
        dealer: &'b mut Dealer<'_>,
        assignment: &'b Assignment,
        game: &mut Game<'_>,
        scribe: &mut impl Observer,
    ) -> Result<PlayedHand<'b>> {
        let (table, hand) =
            (self.table_for(assignment), Hand::new(&assignment.setup(self.event.structure())));
        self.human.see_deal(&table.scene(&hand));
        let mut relay =
            Relay { human: &mut *self.human, table: &table, participants: &self.participants, hand, scribe };
        let played = dealer.play(assignment, &mut relay)?;

        let (ending, holes) = (&played.ending, table.deal.holes().iter().enumerate());
        let shown: PerPlayer<_> =
            holes.map(|(player, &hole)| ending.showed(player).then_some(hole)).collect();
        relay.human.see_ending(&table.scene(&relay.hand), &shown, &ending.stacks);
        let is_out = self.event.format() == Format::Tournament && ending.stacks[table.you] == Chips::ZERO;
        if is_out || !self.human.stays() {
            game.end_after(assignment.id.round());
        }
        Ok(played)
    }

    pub fn finish(mut self, scores: &[Score]) {
        self.human.see_scores(scores);
    }

    fn table_for<'b>(&self, assignment: &'b Assignment) -> Table<'b> {
        let entrants: PerPlayer<usize> =
            assignment.participants.iter().map(|&index| self.participants[index].entrant).collect();
        let you = entrants.iter().position(|&entrant| self.event.entrants()[entrant].bot == BotSource::Human);
        let deal = Deal::from_seed(assignment.deal_seed, entrants.len());
        Table { assignment, entrants, you: you.expect("the human is dealt into every hand"), deal }
    }
}

impl Table<'_> {
    fn scene<'a>(&'a self, hand: &'a Hand) -> Scene<'a> {
        Scene {
            id: self.assignment.id,
            level: &self.assignment.level,
            dead_small_blind: self.assignment.dead_small_blind,
            entrants: &self.entrants,
            stacks_before: &self.assignment.stacks,
            you: self.you,
            hole: self.deal.holes()[self.you],
            board: self.deal.board(hand.street()),
            hand,
        }
    }
}

impl Scene<'_> {
    /// The board as far as `street`, which the hand must have reached.
    pub fn board_on(&self, street: Street) -> &[Card] {
        &self.board[..street.board_len()]
    }
}

impl<O: Observer> Observer for Relay<'_, O> {
    fn play(&mut self, decision: Decision, hand: &mut Hand, moves: &mut Vec<Move>, report: &mut Report) {
        let index = moves.len();
        if hand.turn().is_some_and(|turn| turn.player.index() == self.table.you) {
            let action = self.human.decide(&self.table.scene(hand));
            moves.push(hand.act(action).expect("a human is asked until the action is legal"));
        } else {
            self.scribe.play(decision, hand, moves, report);
        }
        let step = self.hand.follow(index, moves[index]).expect("the rules have just played this move");
        self.human.see_move(&self.table.scene(hand), &step);
    }

    fn report(&mut self, hand: HandId, participant: usize, during: Option<usize>, report: &Report) {
        let entrant = self.participants[participant].entrant;
        report.faults.iter().for_each(|fault| self.human.note_fault(hand, entrant, fault));
        self.scribe.report(hand, participant, during, report);
    }
}
