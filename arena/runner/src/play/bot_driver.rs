//! Asking the bots of one game for their decisions, hand by hand.

use holdem_engine::director::HandAssignment;
use holdem_engine::{Participant, Table};
use holdem_sdk::{Chips, Format, HandId, Position};

use crate::error::Result;
use crate::event::Event;
use crate::players::{BotReport, Decision, Field, Player, ProtocolExtras};

/// Plays the hands of one game.
pub struct BotDriver<'a> {
    /// Whether a player without chips is out for good.
    knocks_out: bool,
    /// Each participant's bot.
    players: Vec<Player<'a>>,
    /// Kept from hand to hand, so that a hand allocates nothing.
    report: BotReport,
    last_hand: Option<HandId>,
}

/// Follows a hand as it is played.
pub trait HandObserver {
    /// Plays a bot's decision. An observer may play something else in its place.
    #[inline(always)]
    fn play(&mut self, decision: Decision, table: &mut Table, report: &mut BotReport) {
        decision.play(table, report);
    }

    /// Hears of a bot's faults and output. `during` is the index of its move, if it was deciding.
    fn report(&mut self, hand: HandId, participant: usize, during: Option<usize>, report: &BotReport);
}

impl<'a> BotDriver<'a> {
    pub fn new(event: &'a Event, field: &'a Field, participants: &[Participant]) -> Self {
        let player = |participant: &Participant| {
            field.player(participant.entrant, participant.game_start(event.config()), event.config())
        };
        Self {
            knocks_out: event.format() == Format::Tournament,
            players: participants.iter().map(player).collect(),
            report: BotReport::default(),
            last_hand: None,
        }
    }

    /// Plays the assigned hand, which `table` has just dealt, to its end.
    pub fn play(
        &mut self,
        assignment: &HandAssignment,
        table: &mut Table,
        observer: &mut impl HandObserver,
    ) -> Result<()> {
        self.last_hand = Some(assignment.id);
        self.take_bets(&assignment.participants, table, observer)?;
        self.announce(&assignment.participants, table, observer)
    }

    pub fn start_tracing(&mut self, participant: usize, extras: ProtocolExtras) {
        self.players[participant].start_tracing(extras);
    }

    /// Times the compiled-in bots through the assigned hand, which stands for `hands` of them.
    pub fn sample_time(&mut self, assignment: &HandAssignment, hands: u32) {
        for &participant in &assignment.participants {
            self.players[participant].sample_time(hands);
        }
    }

    /// Ends the game. What command bots write as they exit goes under its last hand.
    pub fn dismiss(mut self, observer: &mut impl HandObserver) {
        let Some(hand) = self.last_hand else { return };
        for (participant, player) in self.players.iter_mut().enumerate() {
            player.leave(&mut self.report);
            if !self.report.is_empty() {
                pass_on(&mut self.report, hand, participant, None, observer);
            }
        }
    }

    /// Asks whoever is due until the betting is over. Most of a hand's time is spent here, and the
    /// loop is tightest in a function of its own.
    #[inline(never)]
    fn take_bets(
        &mut self,
        participants: &[usize],
        table: &mut Table,
        observer: &mut impl HandObserver,
    ) -> Result<()> {
        let (players, report) = (&mut self.players[..], &mut self.report);
        while let Some((view, turn)) = table.view().zip(table.turn()) {
            let participant = participants[turn.player.index()];
            let decision = players[participant].decide(&view, turn, report)?;
            observer.play(decision, table, report);
            if !report.is_empty() {
                pass_on(report, table.hand_id(), participant, Some(table.moves().len() - 1), observer);
            }
        }
        Ok(())
    }

    /// Tells everyone who was dealt in how the hand ended.
    #[inline]
    fn announce(
        &mut self,
        participants: &[usize],
        table: &Table,
        observer: &mut impl HandObserver,
    ) -> Result<()> {
        for (index, &participant) in participants.iter().enumerate() {
            let end = table.hand_end(Position::from_index(index)).expect("the betting is over");
            let player = &mut self.players[participant];
            player.hand_end(&end, &mut self.report)?;
            if self.knocks_out && table.ending().stacks[index] == Chips::ZERO {
                player.leave(&mut self.report);
            }
            if !self.report.is_empty() {
                pass_on(&mut self.report, table.hand_id(), participant, None, observer);
            }
        }
        Ok(())
    }
}

#[cold]
fn pass_on(
    report: &mut BotReport,
    hand: HandId,
    participant: usize,
    during: Option<usize>,
    observer: &mut impl HandObserver,
) {
    observer.report(hand, participant, during, report);
    report.clear();
}
