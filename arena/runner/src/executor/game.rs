//! Playing one game from its first hand to its scores, into batches of rows.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use holdem_engine::{Game, Participant, Score};
use holdem_sdk::HandId;

use super::cost_sampler::CostSampler;
use super::hooks::RunHooks;
use super::ordered_output::{OrderedOutput, StopReason};
use super::output_chunk::OutputChunk;
use super::stop_condition::{GameObserver, StopCondition};
use crate::best_response::{ExploiterSeats, ExploiterSetup};
use crate::event::Event;
use crate::play::{BotDriver, HandObserver, Human, HumanObserver};
use crate::players::{BotReport, Field};
use crate::records::hands::PlayedHand;
use crate::records::manifest::Manifest;
use crate::records::{EscapedNames, RunFile, faults, games, hands, logs, write_row};

/// What all the games of a run share.
pub(crate) struct SharedRun<'a> {
    pub(super) event: &'a Event,
    pub(super) field: &'a Field,
    names: EscapedNames,
    manifest: &'a Manifest,
    stop_condition: Option<&'a dyn StopCondition>,
    human: Option<&'a Mutex<dyn Human>>,
    exploiter: Option<&'a ExploiterSetup>,
    pub games_at_max_rounds: AtomicU32,
    /// Set if a human left the game before its end.
    pub last_hand: OnceLock<HandId>,
}

/// One thread's count of hands, on a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct HandCounter(AtomicU64);

impl HandCounter {
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// Turns what happens in a game into rows.
struct RowWriter<'a> {
    event: &'a Event,
    participants: Vec<Participant>,
    batch: &'a mut OutputChunk,
    /// By participant.
    faults: Vec<u64>,
    logged_bytes: Vec<usize>,
    notes: Option<Box<dyn GameObserver + 'a>>,
}

impl<'a> SharedRun<'a> {
    pub fn new(
        event: &'a Event,
        field: &'a Field,
        manifest: &'a Manifest,
        exploiter: Option<&'a ExploiterSetup>,
        hooks: &RunHooks<'a>,
    ) -> Self {
        Self {
            event,
            field,
            names: EscapedNames::of(event),
            manifest,
            stop_condition: hooks.stop_condition,
            human: hooks.human,
            exploiter,
            games_at_max_rounds: AtomicU32::new(0),
            last_hand: OnceLock::new(),
        }
    }
}

pub(super) fn play_game(
    shared: &SharedRun<'_>,
    number: u32,
    mut game: Game,
    batch: &mut OutputChunk,
    output: &OrderedOutput<'_>,
    hands_played: &HandCounter,
    sampler: &mut CostSampler,
) -> Result<(), StopReason> {
    let SharedRun {
        event,
        field,
        names,
        manifest,
        stop_condition,
        human,
        exploiter,
        games_at_max_rounds,
        last_hand,
    } = shared;
    let participants = game.participants().to_vec();
    let mut driver = BotDriver::new(event, field, &participants);
    let (count, notes) =
        (participants.len(), stop_condition.map(|stop_condition| stop_condition.follow(number)));
    let mut human_observer = human.map(|human| HumanObserver::new(human, event, &participants));
    let mut exploiter =
        exploiter.map(|setup| ExploiterSeats::new(setup, event, field, number, &participants));
    let mut row_writer =
        RowWriter { event, participants, batch, faults: vec![0; count], logged_bytes: vec![0; count], notes };

    while game.next_hand().is_some() {
        output.check()?;
        let (assignment, table) = game.hand_mut();
        if let Some(hands) = sampler.next_hand() {
            driver.sample_time(assignment, hands);
        }
        let played = match (&mut human_observer, &mut exploiter) {
            (None, None) => driver.play(assignment, table, &mut row_writer),
            (Some(human_observer), _) => human_observer.play(&mut driver, &mut game, &mut row_writer),
            (_, Some(exploiter)) => exploiter.play(&mut driver, &mut game, &mut row_writer),
        };
        played.map_err(|error| {
            if field.is_interrupted() { StopReason::Stopped } else { StopReason::Failed(error) }
        })?;
        if row_writer.notes.is_some() || manifest.hands_logged {
            let hand = PlayedHand::of(&game);
            row_writer.notes.iter_mut().for_each(|notes| notes.hand(&hand));
            if manifest.hands_logged {
                hands::write(&hand, names, &mut row_writer.batch.rows[RunFile::Hands]);
            }
        }
        row_writer.batch.hands += 1;
        hands_played.0.store(hands_played.get() + 1, Ordering::Relaxed);
        if row_writer.batch.is_full() {
            output.submit(number, row_writer.batch)?;
        }
    }
    driver.dismiss(&mut row_writer);
    exploiter.into_iter().for_each(ExploiterSeats::finish);
    games_at_max_rounds.fetch_add(game.director().has_several_survivors().into(), Ordering::Relaxed);
    let scores = game.scores();
    let faults = game.director().by_score(&scores, &row_writer.faults);
    if let Some(round) = game.director().cut_short_at() {
        last_hand.get_or_init(|| HandId::new(number, 1, round));
    }
    human_observer.into_iter().for_each(|human_observer| human_observer.finish(&scores));
    row_writer.write_scores(number, &scores, &faults);
    row_writer.batch.observer_bytes =
        row_writer.notes.take().map_or(0, |notes| notes.finish(&scores, &faults));
    output.submit(number, row_writer.batch)
}

impl RowWriter<'_> {
    fn write_scores(&mut self, number: u32, scores: &[Score], faults: &[u64]) {
        let rows = &mut self.batch.rows;
        games::rows(number, scores, faults, self.event)
            .for_each(|row| write_row(&row, &mut rows[RunFile::Games]));
        games::finish_rows(number, scores, self.event)
            .for_each(|row| write_row(&row, &mut rows[RunFile::Finishes]));
        self.batch.scores.extend(scores.iter().copied().zip(faults.iter().copied()));
        self.batch.ends_game = true;
    }
}

impl HandObserver for RowWriter<'_> {
    fn report(&mut self, hand: HandId, participant: usize, _during: Option<usize>, report: &BotReport) {
        let entrant = self.participants[participant].entrant;
        for fault in &report.faults {
            let (player, out) = (&self.event.entrants()[entrant].name, &mut self.batch.rows[RunFile::Faults]);
            faults::write(hand, player, fault.kind().as_str(), fault.detail(), out);
            self.faults[participant] += 1;
        }
        if let Some(notes) = &mut self.notes {
            notes.output(entrant, &report.log);
        }
        // The writer caps the whole run's log. Lines that one game alone takes past that cap could
        // never be kept, so they need not be formatted.
        let (logged, mut lines) = (&mut self.logged_bytes[participant], Vec::new());
        for line in report.log.split_inclusive(|&byte| byte == b'\n') {
            if *logged + lines.len() > self.event.limits().log_bytes() {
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
