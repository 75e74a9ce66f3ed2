//! Playing a hand again beside a record of it.

use holdem_engine::rules::PerPlayer;
use holdem_engine::{Game, Table};
use holdem_sdk::{HandId, Move};

use super::bot_driver::HandObserver;
use crate::players::{BotReport, Decision, Fault, Field};

/// Watches one hand. Players whose bots are absent follow the record for as long as the hand does.
pub struct LogFollower<'a> {
    /// `None` if there is none, or once the hand has left the record.
    record: Option<&'a [Move]>,
    /// Whether each player's bot is absent.
    absent: PerPlayer<bool>,
    /// Whether the record is played even where a bot decides otherwise.
    binding: bool,
    /// The index of the first move in which a bot differed from the record, and that bot's move.
    pub parting: Option<(usize, Move)>,
    /// The index of the first move that an absent player had no record for. It and all later moves
    /// mean nothing.
    pub stranded_at: Option<usize>,
    pub remarks: Vec<BotOutput>,
}

/// What a bot did besides playing.
#[derive(Clone, Debug)]
pub struct BotOutput {
    pub participant: usize,
    /// The index of its move, or `None` if the hand was over.
    pub during: Option<usize>,
    pub faults: Vec<Fault>,
    pub log: String,
}

impl<'a> LogFollower<'a> {
    /// Follows the game's latest hand.
    pub fn new(record: Option<&'a [Move]>, game: &Game, field: &Field, binding: bool) -> Self {
        let absent = game.entrants().iter().map(|&entrant| field.program(entrant).is_none()).collect();
        Self { record, absent, binding, parting: None, stranded_at: None, remarks: Vec::new() }
    }
}

impl HandObserver for LogFollower<'_> {
    fn play(&mut self, decision: Decision, table: &mut Table, report: &mut BotReport) {
        let index = table.moves().len();
        let recorded = self.record.and_then(|record| record.get(index).copied());
        let recorded = recorded.filter(|&recorded| table.betting().clone().follow(index, recorded).is_ok());
        let decided = decision.to_move(table.betting(), report);
        let absent = self.absent[decided.player().index()];
        if self.record.is_some() && !absent && recorded != Some(decided) {
            self.parting.get_or_insert((index, decided));
        }
        let followed = recorded.filter(|&recorded| absent || self.binding || recorded == decided);
        if followed.is_none() {
            self.record = None;
            self.stranded_at = self.stranded_at.or(absent.then_some(index));
        }
        table.apply(followed.unwrap_or(decided).action()).expect("both moves are legal");
    }

    fn report(&mut self, _hand: HandId, participant: usize, during: Option<usize>, report: &BotReport) {
        let (faults, log) = (report.faults.clone(), String::from_utf8_lossy(&report.log).into_owned());
        self.remarks.push(BotOutput { participant, during, faults, log });
    }
}
