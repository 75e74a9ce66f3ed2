//! One table of an environment: its game, its bots, and the hand in play.

use holdem_engine::director::GameSchedule;
use holdem_engine::rules::PerPlayer;
use holdem_engine::seeds::RunSeed;
use holdem_engine::training::{observe, rewards};
use holdem_engine::{Game, MAX_COUNT};
use holdem_sdk::Position;

use super::{Shared, StepOutput};
use crate::error::Result;
use crate::players::{BotReport, Player};

const LEARNER: u8 = 0;

pub(super) struct TrainingTable<'a> {
    shared: &'a Shared,
    game_number: u32,
    game: Game,
    /// The seat at each position of this hand. The game knows too, but that takes another cache line.
    seats: PerPlayer<u8>,
    /// Those of seats 1 and up. There are none in self-play.
    bots: Vec<Opponent<'a>>,
    /// Whose observation was given last.
    observer: Position,
    /// Whether the learner has been told that this hand is over.
    is_paid: bool,
    seed: RunSeed,
}

struct Opponent<'a> {
    name: &'a str,
    player: Player<'a>,
}

/// What the opponents did wrong.
#[derive(Default)]
pub struct Faults {
    pub count: u64,
    /// The first, in words.
    pub first: Option<String>,
    report: BotReport,
}

impl<'a> TrainingTable<'a> {
    pub fn new(shared: &'a Shared, seed: &RunSeed, game_number: u32) -> Self {
        let config = &shared.settings.config;
        let game = Game::start(&mut GameSchedule::new(config, seed), game_number);
        let opponent = |seat: usize| {
            let (event, field) = shared.opponents.as_ref()?;
            let participant = game.participants().iter().find(|participant| participant.entrant == seat)?;
            let seats_filled = u64::from(game_number - 1) * (config.seats() as u64 - 1) + (seat as u64 - 1);
            let entrant = 1 + (seats_filled % (event.entrants().len() as u64 - 1)) as usize;
            let player = field.player(entrant, participant.game_start(config), config);
            Some(Opponent { name: &event.entrants()[entrant].name, player })
        };
        Self {
            shared,
            game_number,
            bots: (1..config.seats()).filter_map(opponent).collect(),
            game,
            seats: PerPlayer::new(),
            observer: Position::from_index(0),
            is_paid: false,
            seed: seed.clone(),
        }
    }

    pub fn step(&mut self, action: usize, output: StepOutput<'_>, faults: &mut Faults) -> Result<()> {
        if self.is_paid {
            return self.deal(output, faults);
        }
        // A hand that ended before the learner's turn still takes a step, or its result would be lost.
        if let Some(view) = self.game.table().view() {
            let action = self.shared.settings.menu.action(&view, action);
            self.game.apply(action).expect("the menu gives only legal actions");
            self.play_bots(faults)?;
        }
        if self.game.table().turn().is_none() {
            self.pay(output.rewards, faults)?;
            output.is_over[0] = true;
            if let [last] = output.final_observations {
                self.game.table().observe(self.observer, last);
                return self.deal(output, faults);
            }
        }
        self.show(output);
        Ok(())
    }

    /// Deals the next hand, in a new game if this one is over, and plays it up to the learner's turn.
    pub fn deal(&mut self, output: StepOutput<'_>, faults: &mut Faults) -> Result<()> {
        while self.game.next_hand().is_none() {
            for bot in &mut self.bots {
                bot.player.leave(&mut faults.report);
                faults.take_report(bot.name);
            }
            let number = (self.game_number - 1 + self.shared.settings.tables as u32) % MAX_COUNT + 1;
            *self = Self::new(self.shared, &self.seed, number);
        }
        self.is_paid = false;
        self.seats = self.game.entrants().iter().map(|&seat| seat as u8).collect();
        let learner = self.seats.iter().position(|&seat| seat == LEARNER);
        self.observer = Position::from_index(learner.expect("a cash game deals everyone in"));
        self.play_bots(faults)?;
        self.show(output);
        Ok(())
    }

    fn play_bots(&mut self, faults: &mut Faults) -> Result<()> {
        while let Some((view, turn)) = self.game.table().view().zip(self.game.table().turn()) {
            let Some(bot) = bot_in(&mut self.bots, self.seats[turn.player.index()]) else { break };
            let decision = bot.player.decide(&view, turn, &mut faults.report)?;
            decision.play(self.game.hand_mut().1, &mut faults.report);
            faults.take_report(bot.name);
        }
        Ok(())
    }

    fn pay(&mut self, by_seat: &mut [f64], faults: &mut Faults) -> Result<()> {
        self.is_paid = true;
        let table = self.game.table();
        let luck_seed = self.shared.settings.removes_luck.then(|| self.game.assignment().deal_seed);
        let won = rewards(table, luck_seed).expect("the hand is over");
        for (index, &seat) in self.seats.iter().enumerate() {
            by_seat[usize::from(seat)] = won[index];
            if let Some(bot) = bot_in(&mut self.bots, seat) {
                let end = table.hand_end(Position::from_index(index)).expect("the hand is over");
                bot.player.hand_end(&end, &mut faults.report)?;
                faults.take_report(bot.name);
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
        output.seats[0] = self.seats[self.observer.index()].into();
    }
}

impl Faults {
    pub(super) fn add(&mut self, later: Self) {
        self.count += later.count;
        self.first = self.first.take().or(later.first);
    }

    /// Counts the faults in the report, and drops what the bot printed.
    fn take_report(&mut self, name: &str) {
        self.count += self.report.faults.len() as u64;
        if let (None, Some(fault)) = (&self.first, self.report.faults.first()) {
            self.first = Some(format!("{name} had a fault ({}: {})", fault.kind().as_str(), fault.detail()));
        }
        self.report.clear();
    }
}

fn bot_in<'b, 'a>(bots: &'b mut [Opponent<'a>], seat: u8) -> Option<&'b mut Opponent<'a>> {
    bots.get_mut(usize::from(seat).checked_sub(1)?)
}
