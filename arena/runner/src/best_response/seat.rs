//! The exploiter's seats in a game. This is the only part of it that can reach the real cards and seeds.

use std::sync::{Mutex, MutexGuard, PoisonError};

use holdem_engine::seeds::RunSeed;
use holdem_engine::{Game, Participant, Table};
use holdem_sdk::{HandId, Position};

use super::exploiter::Exploiter;
use super::situation::Situation;
use super::twins::{TwinTotals, Twins};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::play::{BotDriver, HandObserver};
use crate::players::{BotReport, Decision, Field};

/// The two entrants.
pub(crate) const EXPLOITER: usize = 0;
pub(crate) const BOT: usize = 1;

/// What the exploiters of all of a run's games share.
pub(crate) struct ExploiterSetup {
    pub twins: usize,
    seed: RunSeed,
    totals: Mutex<TwinTotals>,
}

/// Duplicate tables have the same cards, so each has an exploiter and twins of its own.
pub(crate) struct ExploiterSeats<'a> {
    setup: &'a ExploiterSetup,
    tables: Vec<Exploiter<'a>>,
}

/// Plays the exploiter's decisions in place of those of its entrant, and passes on everything else.
struct Relay<'a, 'b, O> {
    exploiter: &'b mut Exploiter<'a>,
    position: usize,
    start: Situation,
    observer: &'b mut O,
    error: Option<Error>,
}

impl ExploiterSetup {
    pub fn new(twins: usize, seed: RunSeed) -> Self {
        Self { twins, seed, totals: Mutex::default() }
    }

    /// Of the twins of the finished games.
    pub fn totals(&self) -> MutexGuard<'_, TwinTotals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a> ExploiterSeats<'a> {
    pub fn new(
        setup: &'a ExploiterSetup,
        event: &'a Event,
        field: &'a Field,
        game: u32,
        participants: &[Participant],
    ) -> Self {
        let bots = participants.iter().filter(|participant| participant.entrant == BOT);
        let exploiter = |(table, bot): (u32, &Participant)| {
            // Not from the seed of the exploiter's seat, which is the bot's at the other table.
            let mut rng = setup.seed.exploiter(game, table);
            let twin = |_| {
                let start = bot.with_seed(rng.below(1 << 53)).game_start(event.config());
                field.player(BOT, start, event.config())
            };
            Exploiter::new(Twins::new((0..setup.twins).map(twin).collect()), rng)
        };
        Self { setup, tables: (1..).zip(bots).map(exploiter).collect() }
    }

    /// Has the driver play the game's latest hand, with the exploiter's decisions in it.
    #[inline(never)]
    pub fn play(
        &mut self,
        driver: &mut BotDriver<'_>,
        game: &mut Game,
        observer: &mut impl HandObserver,
    ) -> Result<()> {
        let position = usize::from(game.entrants()[1] == EXPLOITER);
        let (assignment, table) = game.hand_mut();
        let start =
            Situation { opening: table.opening().clone(), hand: table.betting().clone(), moves: Vec::new() };
        let exploiter = &mut self.tables[assignment.id.table() as usize - 1];
        let mut relay = Relay { exploiter, position, start, observer, error: None };
        driver.play(assignment, table, &mut relay)?;
        relay.error.map_or(Ok(()), Err)?;
        exploiter.hand_end(&table.hand_end(Position::from_index(1 - position)).expect("the hand is over"))
    }

    pub fn finish(self) {
        self.tables.iter().for_each(|exploiter| self.setup.totals().add(&exploiter.twins.totals));
    }
}

impl<O: HandObserver> HandObserver for Relay<'_, '_, O> {
    fn play(&mut self, decision: Decision, table: &mut Table, report: &mut BotReport) {
        let own_view =
            table.view().filter(|view| view.you().index() == self.position && self.error.is_none());
        match own_view.map(|view| self.exploiter.act(&view, &self.start)) {
            Some(Ok(action)) => drop(table.apply(action).expect("the exploiter tries only legal actions")),
            // After an error the hand is played out, and then dropped.
            other => {
                self.error = self.error.take().or(other.and_then(Result::err));
                self.observer.play(decision, table, report);
            }
        }
    }

    fn report(&mut self, hand: HandId, participant: usize, during: Option<usize>, report: &BotReport) {
        self.observer.report(hand, participant, during, report);
    }
}
