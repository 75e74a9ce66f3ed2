//! Playing one hand: the only place where the rules, the cards and the bots meet.

use holdem_engine::director::{Assignment, Participant};
use holdem_engine::rules::{Deal, Ending, Hand, PerPlayer, Structure};
use holdem_sdk::host::{GameStartData, HandEndData, MAX_PLAYERS, Opening, ViewData};
use holdem_sdk::{Chips, Format, HandId, Move, Position, Street};

use crate::error::Result;
use crate::event::Event;
use crate::players::{Decision, Field, Novelty, Player, Report};
use crate::records::hands::PlayedHand;

/// Few hands have more moves than this.
const USUAL_MOVES: usize = 60;

/// Plays the hands of one game.
pub struct Dealer<'a> {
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
pub trait Observer {
    /// Plays a bot's decision, which is the next of `moves`. An observer may play something else.
    #[inline(always)]
    fn play(&mut self, decision: Decision, hand: &mut Hand, moves: &mut Vec<Move>, report: &mut Report) {
        decision.play(hand, moves, report);
    }

    /// Hears of a bot's faults and output. `during` is the index of its move, if it was deciding.
    fn report(&mut self, hand: HandId, participant: usize, during: Option<usize>, report: &Report);
}

impl<'a> Dealer<'a> {
    pub fn new(event: &'a Event, field: &'a Field, participants: &[Participant]) -> Self {
        let (format, betting, entrants) =
            (event.format(), event.structure().betting(), event.config().players_per_game());
        let payouts = event.config().payout_points();
        let seat = |&participant: &Participant| {
            let Participant { entrant, id, seed } = participant;
            let game = GameStartData { format, betting, id, entrants, payouts, seed };
            (participant, field.player(entrant, game.into_view()))
        };
        let seated = participants.iter().map(seat).collect();
        Self {
            structure: event.structure(),
            knocks_out: format == Format::Tournament,
            seated,
            moves: Vec::with_capacity(USUAL_MOVES),
            report: Report::default(),
            last_hand: None,
        }
    }

    pub fn play<'b>(
        &'b mut self,
        assignment: &'b Assignment,
        observer: &mut impl Observer,
    ) -> Result<PlayedHand<'b>> {
        let mut played = PlayedHand {
            assignment,
            betting: self.structure.betting(),
            entrants: PerPlayer::new(),
            deal: Deal::BLANK,
            last_street: Street::Preflop,
            moves: &[],
            ending: Ending::default(),
        };
        let (PlayedHand { entrants, deal, ending, .. }, mut ids) = (&mut played, PerPlayer::new());
        for &participant in &assignment.participants {
            let (seated, _) = &self.seated[participant];
            ids.push(seated.id);
            entrants.push(seated.entrant);
        }
        let mut hand = Hand::blank(self.structure);
        hand.start(&assignment.level, &assignment.stacks, assignment.dead_small_blind);
        deal.redeal(assignment.deal_seed, ids.len());
        self.moves.clear();
        self.last_hand = Some(assignment.id);
        self.take_bets(assignment, &ids, deal, &mut hand, observer)?;
        ending.settle(&hand, deal);
        self.announce(assignment, &ids, deal, &hand, ending, observer)?;
        (played.last_street, played.moves) = (hand.street(), &self.moves);
        Ok(played)
    }

    pub fn scrutinise(&mut self, participant: usize, novelty: Novelty) {
        self.seated[participant].1.scrutinise(novelty);
    }

    /// Times the compiled-in bots through the assigned hand, which stands for `hands` of them.
    pub fn sample_time(&mut self, assignment: &Assignment, hands: u32) {
        for &participant in &assignment.participants {
            self.seated[participant].1.sample_time(hands);
        }
    }

    /// Ends the game. What command bots write as they exit goes under its last hand.
    pub fn dismiss(mut self, observer: &mut impl Observer) {
        let Some(hand) = self.last_hand else { return };
        for (participant, (_, player)) in self.seated.iter_mut().enumerate() {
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
        assignment: &Assignment,
        ids: &[u32],
        deal: &Deal,
        hand: &mut Hand,
        observer: &mut impl Observer,
    ) -> Result<()> {
        let Assignment { id, ref level, dead_small_blind, remaining, ref participants, .. } = *assignment;
        let opening = Opening { hand: id, level, dead_small_blind, remaining, ids };
        let (Self { seated, moves, report, .. }, holes) = (self, &deal.holes()[..participants.len()]);
        let seated = &mut seated[..];
        while let Some(turn) = hand.turn() {
            let (participant, hole) = (participants[turn.player.index()], holes[turn.player.index()]);
            let board = deal.board(hand.street());
            let view = ViewData { opening: &opening, felt: hand.felt(), turn, hole, board, moves };
            let decision = seated[participant].1.decide(&view.view(), turn, report)?;
            observer.play(decision, hand, moves, report);
            if !report.is_empty() {
                pass_on(report, id, participant, Some(moves.len() - 1), observer);
            }
        }
        Ok(())
    }

    /// Tells everyone who was dealt in how the hand ended.
    #[inline]
    fn announce(
        &mut self,
        assignment: &Assignment,
        ids: &[u32],
        deal: &Deal,
        hand: &Hand,
        ending: &Ending,
        observer: &mut impl Observer,
    ) -> Result<()> {
        let mut nets = PerPlayer::new();
        let changes = ending.stacks.iter().zip(&assignment.stacks);
        changes.for_each(|(after, before)| nets.push(after.0 as i64 - before.0 as i64));
        let mut shown = [None; MAX_PLAYERS];
        for player in &ending.shown {
            shown[player.index()] = Some(deal.holes()[player.index()]);
        }
        let mut end = HandEndData {
            hand: assignment.id,
            you: Position::from_index(0),
            hole: deal.holes()[0],
            board: deal.board(hand.street()),
            moves: &self.moves,
            ids,
            stacks: &ending.stacks,
            nets: &nets,
            shown: &shown[..ids.len()],
        };
        for (index, (&participant, &hole)) in assignment.participants.iter().zip(deal.holes()).enumerate() {
            (end.you, end.hole) = (Position::from_index(index), hole);
            self.seated[participant].1.hand_end(&end.view(), &mut self.report)?;
            if self.knocks_out && ending.stacks[index] == Chips::ZERO {
                self.seated[participant].1.leave(&mut self.report);
            }
            if !self.report.is_empty() {
                pass_on(&mut self.report, assignment.id, participant, None, observer);
            }
        }
        Ok(())
    }
}

#[cold]
fn pass_on(
    report: &mut Report,
    hand: HandId,
    participant: usize,
    during: Option<usize>,
    observer: &mut impl Observer,
) {
    observer.report(hand, participant, during, report);
    report.clear();
}
