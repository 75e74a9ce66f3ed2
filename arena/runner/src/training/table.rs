//! One table of an environment: its game, its bots, and the hand in play.

use holdem_engine::director::GameSchedule;
use holdem_engine::seeds::RunSeed;
use holdem_engine::training::{observe, rewards};
use holdem_engine::{Game, MAX_COUNT};
use holdem_sdk::Position;

use super::{Shared, StepOutput};
use crate::error::Result;
use crate::players::{BotReport, Player};

const LEARNER: usize = 0;

pub(super) struct TrainingTable<'a> {
    shared: &'a Shared,
    seed: RunSeed,
    game_number: u32,
    game: Game,
    /// By participant: the bot, and which entrant of the field it is.
    bots: Vec<Option<(Player<'a>, usize)>>,
    /// Whose observation was given last.
    observer: Position,
    /// Whether the learner has been told that this hand is over.
    is_paid: bool,
    report: BotReport,
    pub faults: u64,
    pub first_fault: Option<String>,
}

impl<'a> TrainingTable<'a> {
    pub fn new(shared: &'a Shared, seed: &RunSeed, game_number: u32) -> Self {
        let config = &shared.settings.config;
        let game = Game::start(&mut GameSchedule::new(config, seed), game_number);
        let bots = game.participants().iter().map(|participant| {
            let (event, field) = shared.opponents.as_ref().filter(|_| participant.entrant != LEARNER)?;
            let seats_filled = u64::from(game_number - 1) * (config.seats() as u64 - 1);
            let nth = (seats_filled + participant.entrant as u64 - 1) % (event.entrants().len() as u64 - 1);
            let entrant = 1 + nth as usize;
            Some((field.player(entrant, participant.game_start(config), config), entrant))
        });
        Self {
            shared,
            seed: seed.clone(),
            game_number,
            bots: bots.collect(),
            game,
            observer: Position::from_index(0),
            is_paid: false,
            report: BotReport::default(),
            faults: 0,
            first_fault: None,
        }
    }

    pub fn step(&mut self, action: usize, output: StepOutput<'_>) -> Result<()> {
        if self.is_paid {
            return self.deal(output);
        }
        // A hand that ended before the learner's turn still takes a step, or its result would be lost.
        if let Some(view) = self.game.table().view() {
            let action = self.shared.settings.menu.action(&view, action);
            self.game.apply(action).expect("the menu gives only legal actions");
            self.play_bots()?;
        }
        if self.game.table().turn().is_none() {
            self.pay(output.rewards)?;
            output.is_over[0] = true;
            if let [last] = output.final_observations {
                self.game.table().observe(self.observer, last);
                return self.deal(output);
            }
        }
        self.show(output);
        Ok(())
    }

    /// Deals the next hand, in a new game if this one is over, and plays it up to the learner's turn.
    pub fn deal(&mut self, output: StepOutput<'_>) -> Result<()> {
        while self.game.next_hand().is_none() {
            let number = (self.game_number - 1 + self.shared.settings.tables as u32) % MAX_COUNT + 1;
            self.bots.iter_mut().flatten().for_each(|(bot, _)| bot.leave(&mut self.report));
            let (faults, first_fault) = (self.faults, self.first_fault.take());
            *self = Self { faults, first_fault, ..Self::new(self.shared, &self.seed, number) };
        }
        self.is_paid = false;
        let learner = self.positions().find(|&position| self.seat_at(position) == LEARNER);
        self.observer = learner.expect("a cash game deals everyone in");
        self.play_bots()?;
        self.show(output);
        Ok(())
    }

    fn play_bots(&mut self) -> Result<()> {
        while let Some((view, turn)) = self.game.table().view().zip(self.game.table().turn()) {
            let Some((bot, entrant)) = &mut self.bots[self.game.participant_at(turn.player)] else { break };
            let entrant = *entrant;
            bot.decide(&view, turn, &mut self.report)?.play(self.game.hand_mut().1, &mut self.report);
            self.count_faults(entrant);
        }
        Ok(())
    }

    fn pay(&mut self, by_seat: &mut [f64]) -> Result<()> {
        self.is_paid = true;
        let luck_seed = self.shared.settings.removes_luck.then_some(self.game.assignment().deal_seed);
        let won = rewards(self.game.table(), luck_seed).expect("the hand is over");
        for position in self.positions() {
            by_seat[self.seat_at(position)] = won[position.index()];
            if let Some((bot, entrant)) = &mut self.bots[self.game.participant_at(position)] {
                let entrant = *entrant;
                bot.hand_end(
                    &self.game.table().hand_end(position).expect("the hand is over"),
                    &mut self.report,
                )?;
                self.count_faults(entrant);
            }
        }
        Ok(())
    }

    fn show(&mut self, output: StepOutput<'_>) {
        let table = self.game.table();
        if let Some(view) = table.view() {
            self.observer = view.you();
            observe(&view, &mut output.observations[0]);
            self.shared.settings.menu.write_mask(&view, output.masks);
        } else {
            table.observe(self.observer, &mut output.observations[0]);
            // Any action will do now, but a sampler needs one to choose.
            output.masks.iter_mut().enumerate().for_each(|(action, is_open)| *is_open = action == 1);
        }
        output.seats[0] = self.seat_at(self.observer) as i64;
    }

    fn count_faults(&mut self, entrant: usize) {
        self.faults += self.report.faults.len() as u64;
        if let (None, Some(fault), Some((event, _))) =
            (&self.first_fault, self.report.faults.first(), &self.shared.opponents)
        {
            let name = &event.entrants()[entrant].name;
            self.first_fault =
                Some(format!("{name} had a fault ({}: {})", fault.kind().as_str(), fault.detail()));
        }
        self.report.clear();
    }

    fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        (0..self.bots.len()).map(Position::from_index)
    }

    fn seat_at(&self, position: Position) -> usize {
        self.game.participants()[self.game.participant_at(position)].entrant
    }
}
