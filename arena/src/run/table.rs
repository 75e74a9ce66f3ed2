//! Playing one hand: the only place where the rules, the cards and the bots meet.

use holdem_sdk::host::{GameStartData, HandEndData, MAX_PLAYERS, ViewData};
use holdem_sdk::{Chips, Format, HandId, Move, Position};

use crate::director::{Assignment, Participant};
use crate::error::Result;
use crate::event::Event;
use crate::players::{Decision, Field, Novelty, Player, Report};
use crate::records::hands::PlayedHand;
use crate::rules::{Deal, Ending, Hand, PerPlayer, Structure, showdown};

/// Plays the hands of one game.
pub(crate) struct Dealer<'a> {
    structure: Structure,
    /// Whether a player without chips is out for good.
    knocks_out: bool,
    /// By participant.
    seated: Vec<(Participant, Player<'a>)>,
    /// Kept from hand to hand, so that a hand allocates nothing.
    moves: Vec<Move>,
    report: Report,
    last_hand: Option<HandId>,
}

/// Follows a hand as it is played.
pub(crate) trait Observer {
    /// Plays a bot's decision, which is the next of `moves`. An observer may play something else.
    #[inline]
    fn play(&mut self, decision: Decision, hand: &mut Hand, moves: &mut Vec<Move>, report: &mut Report) {
        decision.play(hand, moves, report);
    }

    /// Hears of a bot's faults and output. `during` is the index of its move, if it was deciding.
    fn report(&mut self, hand: HandId, participant: usize, during: Option<usize>, report: &Report);
}

impl<'a> Dealer<'a> {
    pub fn new(event: &'a Event, field: &'a Field, participants: &[Participant]) -> Self {
        let (format, betting, entrants) =
            (event.format(), event.structure().betting(), event.players_per_game());
        let payouts = event.payout_points();
        let seat = |&participant: &Participant| {
            let Participant { entrant, id, seed } = participant;
            let game = GameStartData { format, betting, id, entrants, payouts, seed };
            (participant, Player::new(field.program(entrant), game.into_view()))
        };
        let seated = participants.iter().map(seat).collect();
        Self {
            structure: event.structure(),
            knocks_out: format == Format::Tournament,
            seated,
            moves: Vec::new(),
            report: Report::default(),
            last_hand: None,
        }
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
        self.last_hand = Some(assignment.id);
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
            observer.play(decision, &mut hand, &mut self.moves, &mut self.report);
            pass_on(&mut self.report, assignment.id, participant, Some(self.moves.len() - 1), observer);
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

    pub fn scrutinise(&mut self, participant: usize, novelty: Novelty) {
        self.seated[participant].1.scrutinise(novelty);
    }

    /// Ends the game. What command bots write as they exit goes under its last hand.
    pub fn dismiss(mut self, observer: &mut impl Observer) {
        let Some(hand) = self.last_hand else { return };
        for (participant, (_, player)) in self.seated.iter_mut().enumerate() {
            player.leave(&mut self.report);
            pass_on(&mut self.report, hand, participant, None, observer);
        }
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
            if self.knocks_out && ending.stacks[index] == Chips::ZERO {
                self.seated[participant].1.leave(&mut self.report);
            }
            pass_on(&mut self.report, assignment.id, participant, None, observer);
        }
        Ok(())
    }
}

#[inline]
fn pass_on(
    report: &mut Report,
    hand: HandId,
    participant: usize,
    during: Option<usize>,
    observer: &mut impl Observer,
) {
    if !report.is_empty() {
        observer.report(hand, participant, during, report);
        report.clear();
    }
}
