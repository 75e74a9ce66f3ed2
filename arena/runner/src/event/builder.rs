//! Making an event in code. Every event, from a file or not, gets its last checks here.

use std::time::Duration;

use holdem_engine::seeds::RunSeed;
use holdem_engine::{GameConfig, GameRules, MAX_COUNT, Structure};
use holdem_sdk::Chips;

use super::naming::check_names;
use super::params::check_total_size;
use super::{AcpcGame, BotSpec, Entrant, EntrantOverrides, Event, Limits};
use crate::error::{Error, Result};
use crate::text::{grouped, is_printable};

pub(super) const MAX_TITLE_CHARS: usize = 200;

/// An event that is being put together. [`Event::builder`] starts one, with the defaults of an event file.
#[derive(Clone, Debug)]
#[must_use]
pub struct EventBuilder {
    pub(super) name: Option<String>,
    pub(super) rules: GameRules,
    pub(super) structure: Structure,
    pub(super) seats: usize,
    pub(super) stack: Chips,
    pub(super) games: u32,
    pub(super) seed: Option<RunSeed>,
    pub(super) limits: Limits,
    pub(super) time_limit: Option<Duration>,
    pub(super) entrants: Vec<Entrant>,
    /// Bots as the caller wrote them, each with its name and its stack if it has its own.
    typed: Vec<(String, String, Option<Chips>)>,
    overrides: EntrantOverrides,
}

impl EventBuilder {
    pub(super) fn new(rules: GameRules) -> Self {
        Self {
            name: None,
            games: if matches!(rules, GameRules::Cash(_)) { 100 } else { 1 },
            rules,
            structure: Structure::NoLimit,
            seats: 9,
            stack: Chips(1_000),
            seed: None,
            limits: Limits::DEFAULT,
            time_limit: None,
            entrants: Vec::new(),
            typed: Vec::new(),
            overrides: EntrantOverrides::default(),
        }
    }

    /// Sets the title.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the betting structure. The default is no-limit.
    pub fn betting(self, structure: Structure) -> Self {
        Self { structure, ..self }
    }

    /// Sets the size of a table, from 2 to 9. The default is 9.
    pub fn seats(self, seats: usize) -> Self {
        Self { seats, ..self }
    }

    /// Sets the starting chips of every entrant who has no stack of their own. The default is 1,000.
    pub fn stack(self, stack: Chips) -> Self {
        Self { stack, ..self }
    }

    /// Sets the number of games. The default is one tournament, or 100 cash games.
    pub fn games(self, games: u32) -> Self {
        Self { games, ..self }
    }

    /// Sets the fuel that a Wasm bot may spend on one message.
    pub fn fuel(self, fuel: u64) -> Self {
        Self { limits: Limits { fuel, ..self.limits }, ..self }
    }

    /// Gives each Wasm bot a fuel bank, which gains this much with each hand.
    pub fn fuel_per_hand(self, fuel: u64) -> Self {
        Self { limits: Limits { fuel_per_hand: Some(fuel), ..self.limits }, ..self }
    }

    /// Sets the memory that a Wasm bot may use.
    pub fn memory_mb(self, memory_mb: u64) -> Self {
        Self { limits: Limits { memory_mb, ..self.limits }, ..self }
    }

    /// Sets how much of each bot's output a run keeps.
    pub fn log_mb(self, log_mb: u64) -> Self {
        Self { limits: Limits { log_mb, ..self.limits }, ..self }
    }

    /// Adds an entrant. `bot` is a name in the registry, the path of a `.wasm` file, or `cmd:` and a command.
    /// Parameters may follow it, as in `my-bot?bluff=0.2&style=loose`.
    pub fn entrant(mut self, name: impl Into<String>, bot: impl Into<String>) -> Self {
        self.typed.push((name.into(), bot.into(), None));
        self
    }

    /// Adds an entrant with starting chips of its own.
    pub fn entrant_with_stack(
        mut self,
        name: impl Into<String>,
        bot: impl Into<String>,
        stack: Chips,
    ) -> Self {
        self.typed.push((name.into(), bot.into(), Some(stack)));
        self
    }

    /// Checks the settings, and makes the event.
    pub fn build(mut self) -> Result<Event> {
        for (name, bot, stack) in self.typed {
            let spec = BotSpec::from_argument(bot.trim())?;
            self.entrants.push(Entrant::new(name.trim().to_owned(), spec, stack.unwrap_or(self.stack)));
        }
        let entrants = self.overrides.add_to(self.entrants, self.stack, self.seats);
        check_names(&entrants)?;
        if self.name.as_deref().is_some_and(|name| !is_title(name)) {
            return Err(Error::input(format_args!(
                "`name` must be at most {MAX_TITLE_CHARS} printable characters"
            )));
        }
        check_total_size(&entrants)?;
        check_games(self.games)?;
        self.limits.check().map_err(Error::input)?;
        let stacks = entrants.iter().map(|entrant| entrant.stack).collect();
        let config = GameConfig::new(self.rules, self.structure, self.seats, stacks).map_err(Error::input)?;
        if entrants.iter().any(|entrant| entrant.bot.is_acpc_client()) {
            AcpcGame::of(&config)?;
        }
        let Self { name, games, seed, limits, time_limit, .. } = self;
        Ok(Event {
            file: None,
            name,
            config,
            games,
            seed,
            limits,
            time_limit,
            entrants,
            warnings: Vec::new(),
        })
    }

    /// Adds the entrants that a command brings.
    #[doc(hidden)]
    pub fn overrides(self, overrides: &EntrantOverrides) -> Self {
        Self { overrides: overrides.clone(), ..self }
    }

    #[doc(hidden)]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    pub(crate) fn with_entrants(self, entrants: Vec<Entrant>) -> Self {
        Self { entrants, ..self }
    }
}

pub(super) fn is_title(text: &str) -> bool {
    text.chars().count() <= MAX_TITLE_CHARS && text.chars().all(is_printable)
}

pub(crate) fn check_games(games: u32) -> Result<()> {
    if (1..=MAX_COUNT).contains(&games) {
        return Ok(());
    }
    Err(Error::input(format_args!("the number of games must be from 1 to {}", grouped(MAX_COUNT))))
}
