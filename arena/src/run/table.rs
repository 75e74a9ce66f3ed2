//! Playing one hand: the only place where the rules, the cards and the bots meet.

use holdem_sdk::host::{GameStartData, HandEndData, MAX_PLAYERS, ViewData};
use holdem_sdk::{HandId, Move, Position};

use crate::director::{Assignment, Participant};
use crate::error::Result;
use crate::event::Event;
use crate::players::{Field, Player, Report};
use crate::records::hands::PlayedHand;
use crate::rules::{Deal, Ending, Hand, PerPlayer, Structure, showdown};

/// Plays the hands of one game.
pub(super) struct Dealer<'a> {
    structure: Structure,
    /// By participant.
    seated: Vec<(Participant, Player<'a>)>,
    /// Kept from hand to hand, so that a hand allocates nothing.
    moves: Vec<Move>,
    report: Report,
}

/// Hears of bots' faults and output as they happen.
pub(super) trait Observer {
    fn report(&mut self, hand: HandId, participant: usize, report: &Report);
}

impl<'a> Dealer<'a> {
    pub fn new(event: &Event, field: &'a Field, payouts: &'a [f64], participants: &[Participant]) -> Self {
        let (format, betting, entrants) =
            (event.format(), event.structure().betting(), event.players_per_game());
        let seat = |&participant: &Participant| {
            let Participant { entrant, id, seed } = participant;
            let game = GameStartData { format, betting, id, entrants, payouts, seed };
            (participant, Player::new(field.program(entrant), game.into_view()))
        };
        let seated = participants.iter().map(seat).collect();
        Self { structure: event.structure(), seated, moves: Vec::new(), report: Report::default() }
    }

    pub fn play<'b>(
        &'b mut self,
        assignment: &'b Assignment,
        observer: &mut impl Observer,
    ) -> Result<PlayedHand<'b>> {
        let deal = Deal::from_seed(assignment.deal_seed, assignment.stacks.len());
        let ids: PerPlayer<u32> =
            assignment.participants.iter().map(|&index| self.seated[index].0.id).collect();
        let mut hand = Hand::new(&assignment.setup(self.structure));
        self.moves.clear();
        while let Some(turn) = hand.turn() {
            let view = ViewData {
                hand: assignment.id,
                street: hand.street(),
                you: turn.player,
                hole: deal.holes()[turn.player.index()],
                board: deal.board(hand.street()),
                pot: hand.pot(),
                to_call: turn.to_call,
                raise: turn.raise.as_ref(),
                level: &assignment.level,
                dead_small_blind: assignment.dead_small_blind,
                remaining: assignment.remaining,
                ids: &ids,
                stacks: hand.stacks(),
                bets: hand.bets(),
                folded: hand.folded(),
                moves: &self.moves,
            };
            let participant = assignment.participants[turn.player.index()];
            let decision = self.seated[participant].1.decide(&view.view(), turn, &mut self.report)?;
            decision.play(&mut hand, &mut self.moves, &mut self.report);
            pass_on(&mut self.report, assignment.id, participant, observer);
        }
        let ending = showdown(&hand, &deal);
        self.announce(assignment, &ids, &deal, &hand, &ending, observer)?;
        Ok(PlayedHand {
            assignment,
            betting: self.structure.betting(),
            entrants: assignment.participants.iter().map(|&index| self.seated[index].0.entrant).collect(),
            deal,
            last_street: hand.street(),
            moves: &self.moves,
            ending,
        })
    }

    /// Frees the bot of a participant who will not play again.
    pub fn dismiss(&mut self, participant: usize) {
        self.seated[participant].1.leave();
    }

    /// Tells everyone who was dealt in how the hand ended.
    fn announce(
        &mut self,
        assignment: &Assignment,
        ids: &[u32],
        deal: &Deal,
        hand: &Hand,
        ending: &Ending,
        observer: &mut impl Observer,
    ) -> Result<()> {
        let changes = ending.stacks.iter().zip(&assignment.stacks);
        let nets: PerPlayer<i64> = changes.map(|(after, before)| after.0 as i64 - before.0 as i64).collect();
        let mut shown = [None; MAX_PLAYERS];
        for player in &ending.shown {
            shown[player.index()] = Some(deal.holes()[player.index()]);
        }
        for (index, &participant) in assignment.participants.iter().enumerate() {
            let end = HandEndData {
                hand: assignment.id,
                you: Position::from_index(index),
                hole: deal.holes()[index],
                board: deal.board(hand.street()),
                moves: &self.moves,
                ids,
                stacks: &ending.stacks,
                nets: &nets,
                shown: &shown[..ids.len()],
            };
            self.seated[participant].1.hand_end(&end.view(), &mut self.report)?;
            pass_on(&mut self.report, assignment.id, participant, observer);
        }
        Ok(())
    }
}

#[inline]
fn pass_on(report: &mut Report, hand: HandId, participant: usize, observer: &mut impl Observer) {
    if !report.is_empty() {
        observer.report(hand, participant, report);
        report.faults.clear();
        report.log.clear();
    }
}
