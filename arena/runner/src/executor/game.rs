//! Playing one game from its first hand to its scores, into batches of rows.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use holdem_engine::{Game, Participant, Score};
use holdem_sdk::HandId;

use super::batch::Batch;
use super::cost_sampler::CostSampler;
use super::in_order::{Halt, InOrder};
use super::umpire::Umpire;
use super::watcher::Watcher;
use crate::event::Event;
use crate::play::{Dealer, Human, Observer, Usher};
use crate::players::{Field, MAX_LOG_BYTES, Report};
use crate::records::hands::PlayedHand;
use crate::records::manifest::Manifest;
use crate::records::{Ledger, Names, faults, games, hands, logs, write_row};

/// What all the games of a run share.
pub(crate) struct Stage<'a> {
    pub(super) event: &'a Event,
    pub(super) field: &'a Field,
    names: Names,
    manifest: &'a Manifest,
    umpire: Option<&'a dyn Umpire>,
    human: Option<&'a Mutex<dyn Human>>,
    pub games_at_max_rounds: AtomicU32,
    /// Set if a human left the game before its end.
    pub last_hand: OnceLock<HandId>,
}

/// One thread's count of hands, on a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Counter(AtomicU64);

impl Counter {
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// Turns what happens in a game into rows.
struct Scribe<'a> {
    event: &'a Event,
    participants: Vec<Participant>,
    batch: &'a mut Batch,
    /// By participant.
    faults: Vec<u64>,
    logged_bytes: Vec<usize>,
}

impl<'a> Stage<'a> {
    pub fn new(event: &'a Event, field: &'a Field, manifest: &'a Manifest, watcher: &Watcher<'a>) -> Self {
        Self {
            event,
            field,
            names: Names::of(event),
            manifest,
            umpire: watcher.umpire,
            human: watcher.human,
            games_at_max_rounds: AtomicU32::new(0),
            last_hand: OnceLock::new(),
        }
    }
}

pub(super) fn play_game(
    stage: &Stage<'_>,
    number: u32,
    mut game: Game,
    batch: &mut Batch,
    output: &InOrder<'_>,
    hands_played: &Counter,
    sampler: &mut CostSampler,
) -> Result<(), Halt> {
    let Stage { event, field, names, manifest, umpire, human, games_at_max_rounds, last_hand } = stage;
    let participants = game.participants().to_vec();
    let mut dealer = Dealer::new(event, field, &participants);
    let (count, mut notes) = (participants.len(), umpire.map(|umpire| umpire.follow(number)));
    let mut usher = human.map(|human| Usher::new(human, event, &participants));
    let mut scribe =
        Scribe { event, participants, batch, faults: vec![0; count], logged_bytes: vec![0; count] };

    while game.next_hand().is_some() {
        output.check()?;
        let (assignment, table) = game.hand_mut();
        if let Some(hands) = sampler.next_hand() {
            dealer.sample_time(assignment, hands);
        }
        let played = match &mut usher {
            None => dealer.play(assignment, table, &mut scribe),
            Some(usher) => usher.play(&mut dealer, &mut game, &mut scribe),
        };
        played.map_err(|error| if field.is_interrupted() { Halt::Stopped } else { Halt::Failed(error) })?;
        if let Some(notes) = &mut notes {
            notes.hand(&PlayedHand::of(&game));
        }
        if manifest.hands_logged {
            hands::write(&PlayedHand::of(&game), names, &mut scribe.batch.rows[Ledger::Hands]);
        }
        scribe.batch.hands += 1;
        hands_played.0.store(hands_played.get() + 1, Ordering::Relaxed);
        if scribe.batch.is_full() {
            output.submit(number, scribe.batch)?;
        }
    }
    dealer.dismiss(&mut scribe);
    games_at_max_rounds.fetch_add(game.director().has_several_survivors().into(), Ordering::Relaxed);
    let scores = game.scores();
    let faults = game.director().by_score(&scores, &scribe.faults);
    if let Some(round) = game.director().cut_short_at() {
        last_hand.get_or_init(|| HandId::new(number, 1, round));
    }
    usher.into_iter().for_each(|usher| usher.finish(&scores));
    scribe.write_scores(number, &scores, &faults, manifest);
    scribe.batch.umpire_bytes = notes.map_or(0, |notes| notes.finish(&scores, &faults));
    output.submit(number, scribe.batch)
}

impl Scribe<'_> {
    fn write_scores(&mut self, number: u32, scores: &[Score], faults: &[u64], manifest: &Manifest) {
        let (rows, width) = (&mut self.batch.rows, manifest.columns(Ledger::Games).len());
        games::rows(number, scores, faults, self.event)
            .for_each(|row| write_row(&row[..width], &mut rows[Ledger::Games]));
        games::finish_rows(number, scores, self.event)
            .for_each(|row| write_row(&row, &mut rows[Ledger::Finishes]));
        self.batch.ends_game = true;
    }
}

impl Observer for Scribe<'_> {
    fn report(&mut self, hand: HandId, participant: usize, _during: Option<usize>, report: &Report) {
        let entrant = self.participants[participant].entrant;
        for fault in &report.faults {
            let (player, out) = (&self.event.entrants()[entrant].name, &mut self.batch.rows[Ledger::Faults]);
            faults::write(hand, player, fault.kind().as_str(), fault.detail(), out);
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
