//! Playing one game from its first hand to its scores, into batches of rows.

use holdem_sdk::{Chips, Format, HandId};

use super::batch::Batch;
use super::in_order::{Halt, InOrder};
use super::table::{Dealer, Observer};
use crate::director::{Game, Participant};
use crate::event::Event;
use crate::players::{Field, MAX_LOG_BYTES, Report};
use crate::records::faults::{self, FaultRow};
use crate::records::{Ledger, Names, games, hands, logs};

/// What all the games of a run share.
pub(super) struct Stage<'a> {
    event: &'a Event,
    field: &'a Field,
    names: Names,
    payouts: Vec<f64>,
    log_hands: bool,
}

/// Turns what happens in a game into rows.
struct Scribe<'a> {
    names: &'a Names,
    participants: Vec<Participant>,
    batch: &'a mut Batch,
    /// By participant.
    faults: Vec<u64>,
    logged_bytes: Vec<usize>,
}

impl<'a> Stage<'a> {
    pub fn new(event: &'a Event, field: &'a Field, log_hands: bool) -> Self {
        let payouts = event.payouts().iter().map(|prize| prize.points()).collect();
        Self { event, field, names: Names::of(event), payouts, log_hands }
    }
}

pub(super) fn play_game(
    stage: &Stage<'_>,
    number: u32,
    mut game: Game<'_>,
    batch: &mut Batch,
    output: &InOrder<'_>,
) -> Result<(), Halt> {
    let Stage { event, field, names, payouts, log_hands } = stage;
    let participants = game.participants().to_vec();
    let mut dealer = Dealer::new(event, field, payouts, &participants);
    let count = participants.len();
    let mut scribe =
        Scribe { names, participants, batch, faults: vec![0; count], logged_bytes: vec![0; count] };

    while let Some(assignment) = game.next_hand() {
        output.check()?;
        let hand = dealer.play(&assignment, &mut scribe)?;
        game.finish_hand(&assignment, &hand.ending.stacks);
        if *log_hands {
            hands::write(&hand, names, &mut scribe.batch.rows[Ledger::Hands]);
        }
        if event.format() == Format::Tournament {
            let busted = assignment
                .participants
                .iter()
                .zip(hand.ending.stacks)
                .filter(|&(_, stack)| stack == Chips::ZERO);
            busted.for_each(|(&participant, _)| dealer.dismiss(participant));
        }
        scribe.batch.hands += 1;
        if scribe.batch.is_full() {
            output.submit(number, scribe.batch)?;
        }
    }
    scribe.write_scores(number, &game, event);
    output.submit(number, scribe.batch)
}

impl Scribe<'_> {
    fn write_scores(&mut self, number: u32, game: &Game<'_>, event: &Event) {
        let scores = game.scores();
        let mut faults = vec![0; scores.len()];
        for (participant, count) in self.participants.iter().zip(&self.faults) {
            faults[scores.partition_point(|score| score.entrant < participant.entrant)] += count;
        }
        for (score, faults) in scores.iter().zip(faults) {
            games::write(number, score, faults, self.names, &mut self.batch.rows[Ledger::Games]);
        }
        games::write_finishes(number, &scores, event, self.names, &mut self.batch.rows[Ledger::Finishes]);
        self.batch.ends_game = true;
    }
}

impl Observer for Scribe<'_> {
    fn report(&mut self, hand: HandId, participant: usize, report: &Report) {
        let entrant = self.participants[participant].entrant;
        for fault in &report.faults {
            let row = FaultRow { hand, entrant, kind: fault.kind().as_str(), detail: fault.detail() };
            faults::write(&row, self.names, &mut self.batch.rows[Ledger::Faults]);
            self.faults[participant] += 1;
        }
        // The writer caps the whole run's log. Lines that one game alone takes past that cap could
        // never be kept, so they need not be formatted.
        let (logged, mut lines) = (&mut self.logged_bytes[participant], Vec::new());
        for line in report.log.split_inclusive(|&byte| byte == b'\n') {
            if *logged + lines.len() > MAX_LOG_BYTES {
                break;
            }
            logs::write_line(hand, line, &mut lines);
        }
        if !lines.is_empty() {
            *logged += lines.len();
            self.batch.log_bytes += lines.len();
            self.batch.logs.push((entrant, lines));
        }
    }
}
