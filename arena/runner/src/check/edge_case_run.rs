//! Playing one edge case with the bot traced, up to its first fault.

use std::hash::{DefaultHasher, Hash, Hasher};

use holdem_engine::director::{GameSchedule, HandAssignment};
use holdem_engine::seeds::RunSeed;
use holdem_engine::{Game, Table};
use holdem_sdk::{Chips, Format, HandId, Move};

use super::edge_cases::EdgeCase;
use crate::error::Result;
use crate::event::Event;
use crate::play::{BotDriver, HandObserver};
use crate::players::{BotReport, Decision, Fault, FaultKind, Field, FuelAndMemory, TracedMessage};

/// Games go on until there have been so many decisions, or the most games have been played.
const DECISIONS: u32 = 60;
const MAX_GAMES: u32 = 40;
const MAX_HANDS_A_GAME: u32 = 100;
/// How much of the failing hand's output is kept.
const MAX_LOG_LINES: usize = 20;

/// How the bot did in one edge case.
pub struct EdgeCaseRun {
    pub edge_case: &'static str,
    pub decisions: u32,
    pub messages: u64,
    pub failure: Option<EdgeCaseFailure>,
    /// A Wasm bot's highest usage for any one message.
    pub peak: Option<FuelAndMemory>,
    /// The hands that the bot was dealt, and the fuel that it spent on their messages.
    pub(super) hands: u64,
    pub(super) fuel_spent: u64,
    pub(super) start_up_fuel: u64,
    /// No hand starts once the bot has spent this much.
    fuel_allowance: u64,
    /// A digest of all that the bot played.
    pub(super) play: DefaultHasher,
}

pub struct EdgeCaseFailure {
    pub fault: Fault,
    /// `None` if the bot failed before its first message.
    pub exchange: Option<TracedMessage>,
    /// What was legal, if the bot was deciding.
    pub legal: Option<String>,
    /// The last lines that it wrote in this hand.
    pub log: Vec<String>,
}

struct EdgeCaseObserver<'a> {
    trial: &'a mut EdgeCaseRun,
    edge_case: &'a EdgeCase,
    assignment: &'a HandAssignment,
    /// The bot's instance, among the game's participants.
    participant: usize,
    last_exchange: &'a mut Option<TracedMessage>,
    legal: Option<String>,
    log: Vec<String>,
}

impl EdgeCaseFailure {
    /// Whether one fix is likely to do for both.
    pub(super) fn has_same_cause(&self, other: &Self) -> bool {
        self.fault.kind() == other.fault.kind() && self.cause() == other.cause()
    }

    /// The place of a crash if there is a traceback, or else the fault without its numbers and circumstances.
    fn cause(&self) -> String {
        let lines = || self.log.iter().map(|line| line.trim_start());
        // Python ends with the innermost call, and JavaScript starts with it.
        let place = lines()
            .rfind(|line| line.starts_with("File \""))
            .or_else(|| lines().find(|line| line.starts_with("at ")));
        match (self.fault.kind(), place) {
            (FaultKind::Fuel | FaultKind::Memory, _) => String::new(),
            (FaultKind::Crash, Some(place)) => place.to_owned(),
            _ => {
                let detail = self.fault.detail();
                let detail = detail.rsplit_once("; legal: ").map_or(detail, |(start, _)| start);
                detail.replace(|letter: char| letter.is_ascii_digit() || letter == ',', "")
            }
        }
    }
}

impl EdgeCaseRun {
    /// `fields` has a field for each of the edge case's events. If the bot is interrupted, the trial ends
    /// there.
    pub(super) fn of(edge_case: &EdgeCase, fields: &[Field], fuel_allowance: u64) -> Result<Self> {
        let mut trial = Self {
            edge_case: edge_case.name,
            decisions: 0,
            messages: 0,
            failure: None,
            peak: None,
            hands: 0,
            fuel_spent: 0,
            start_up_fuel: 0,
            fuel_allowance,
            play: DefaultHasher::new(),
        };
        let seed = RunSeed::new(edge_case.name).expect("an edge case's name is printable");
        for number in 1..=MAX_GAMES {
            for (event, field) in edge_case.events.iter().zip(fields) {
                if !trial.is_over() {
                    let played = trial.play_game(edge_case, (event, field), &seed, number);
                    if field.is_interrupted() {
                        return Ok(trial);
                    }
                    played?;
                }
            }
            if trial.decisions >= DECISIONS {
                break;
            }
        }
        Ok(trial)
    }

    pub(super) fn plays_like(&self, other: &Self) -> bool {
        self.play.finish() == other.play.finish()
    }

    fn is_over(&self) -> bool {
        self.failure.is_some() || self.fuel_spent >= self.fuel_allowance
    }

    fn play_game(
        &mut self,
        edge_case: &EdgeCase,
        (event, field): (&Event, &Field),
        seed: &RunSeed,
        number: u32,
    ) -> Result<()> {
        let mut game = Game::start(&mut GameSchedule::new(event.config(), seed), number);
        let Some(participant) = game.participants().iter().position(|participant| participant.entrant == 0)
        else {
            return Ok(());
        };
        let (mut driver, mut last_exchange) = (BotDriver::new(event, field, game.participants()), None);
        driver.start_tracing(participant, edge_case.extras);
        while game.next_hand().is_some_and(|table| table.hand_id().round() <= MAX_HANDS_A_GAME) {
            let (assignment, table) = game.hand_mut();
            let seat = assignment.participants.iter().position(|&other| other == participant);
            // The other tables of a duplicate game would run instances that nobody watches.
            if seat.is_none() && event.format() == Format::Cash {
                game.skip_hand();
                continue;
            }
            let mut observer = EdgeCaseObserver {
                trial: self,
                edge_case,
                assignment,
                participant,
                last_exchange: &mut last_exchange,
                legal: None,
                log: Vec::new(),
            };
            driver.play(assignment, table, &mut observer)?;
            self.hands += u64::from(seat.is_some());
            let is_out = event.format() != Format::Cash
                && seat.is_some_and(|seat| table.ending().stacks[seat] == Chips::ZERO);
            if is_out || self.is_over() {
                break;
            }
        }
        Ok(())
    }
}

impl HandObserver for EdgeCaseObserver<'_> {
    fn play(&mut self, decision: Decision, table: &mut Table, report: &mut BotReport) {
        let turn = table.turn().expect("a player is due");
        let is_the_bots = self.assignment.participants[turn.player.index()] == self.participant;
        if is_the_bots && self.trial.failure.is_none() {
            self.trial.decisions += u32::from((self.edge_case.counts)(self.assignment, turn));
            self.legal = Some(turn.to_string());
        }
        decision.play(table, report);
        table.moves().last().map(Move::action).hash(&mut self.trial.play);
    }

    fn report(&mut self, _hand: HandId, participant: usize, _during: Option<usize>, report: &BotReport) {
        if participant != self.participant || self.trial.failure.is_some() {
            return;
        }
        self.trial.messages += report.exchanges.len() as u64;
        let usages = report.exchanges.iter().filter_map(|exchange| exchange.usage);
        self.trial.fuel_spent += usages.clone().map(|usage| usage.fuel).sum::<u64>();
        self.trial.start_up_fuel = self.trial.start_up_fuel.max(report.start_up_fuel);
        self.trial.peak = usages.chain(self.trial.peak).reduce(FuelAndMemory::most_of);
        if let Some(exchange) = report.exchanges.iter().rfind(|exchange| exchange.faults_before == 0) {
            *self.last_exchange = Some(exchange.clone());
        }
        self.log.extend(String::from_utf8_lossy(&report.log).lines().map(str::to_owned));
        self.log.drain(..self.log.len().saturating_sub(MAX_LOG_LINES));
        self.trial.failure = report.faults.first().map(|fault| {
            let exchange = self.last_exchange.take();
            let legal =
                self.legal.take().filter(|_| exchange.as_ref().is_some_and(|exchange| exchange.is_act));
            EdgeCaseFailure { fault: fault.clone(), exchange, legal, log: std::mem::take(&mut self.log) }
        });
    }
}
