//! Which entrants play each game of a run, and from which seeds.

use holdem_sdk::HandId;

use super::cash::CashGame;
use super::line_ups::LineUps;
use super::tournament::Tournament;
use super::{Director, GameKind};
use crate::config::{GameConfig, GameRules};
use crate::seeds::{GameSeeds, RunSeed};

/// Starts any game of a run, in any order.
pub struct GameSchedule<'a> {
    config: &'a GameConfig,
    seed: &'a RunSeed,
    line_ups: LineUps<'a>,
    last_hand: Option<HandId>,
}

impl<'a> GameSchedule<'a> {
    pub fn new(config: &'a GameConfig, seed: &'a RunSeed) -> Self {
        let (entrants, seats) = (config.stacks().len(), config.seats());
        let (drawn, free) = if config.is_in_turn() { (entrants - 2, seats - 1) } else { (entrants, seats) };
        Self { config, seed, line_ups: LineUps::new(seed, drawn, free), last_hand: None }
    }

    /// The game of `last_hand` will end with that hand's round.
    pub fn ending_with(self, last_hand: Option<HandId>) -> Self {
        Self { last_hand, ..self }
    }

    pub(crate) fn config(&self) -> &'a GameConfig {
        self.config
    }

    /// The director of game `number`, counted from 1, before its first hand.
    pub fn director(&mut self, number: u32) -> Director {
        let config = self.config;
        let (kind, participants) = match config.rules() {
            GameRules::Tournament(rules) => {
                // Taken in turn, games 1 and 2 are one tournament, with the first bot and the second.
                let sits_out = config.is_in_turn().then_some(number as usize % 2);
                let seeds = GameSeeds::new(self.seed, config.seed_number(number));
                let entrants: Vec<usize> =
                    (0..config.stacks().len()).filter(|&entrant| Some(entrant) != sits_out).collect();
                let (tournament, participants) = Tournament::start(config, rules, number, seeds, &entrants);
                (GameKind::Tournament(Box::new(tournament)), participants)
            }
            GameRules::Cash(rules) => {
                let mut line_up = self.line_ups.for_game(number);
                if config.is_in_turn() {
                    line_up = [0].into_iter().chain(line_up.iter().map(|opponent| opponent + 2)).collect();
                }
                let (cash, participants) =
                    CashGame::start(config, *rules, number, GameSeeds::new(self.seed, number), line_up);
                (GameKind::Cash(cash), participants)
            }
        };
        let mut game = Director::new(participants, kind);
        if let Some(last_hand) = self.last_hand.filter(|hand| hand.game() == number) {
            game.end_after(last_hand.round());
        }
        game
    }
}
