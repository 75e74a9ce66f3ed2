//! An event's bots, loaded and ready to start.

use std::collections::BTreeMap;
use std::time::Duration;

use holdem_engine::GameConfig;
use holdem_sdk::GameStart;

use super::command::CommandBot;
use super::loader::Loader;
use super::player::Player;
use super::program::{LoadedBot, ModuleFile};
use super::registry::Registry;
use super::time_usage::TotalTime;
use crate::error::{Error, ErrorKind, Result};
use crate::event::{BotSource, Entrant, Event};
use crate::text::grouped;

/// The limit on Wasm entrants, and separately on command entrants.
const MAX_OF_A_KIND: usize = 1_000;

/// The bot of each entrant, in the event's order.
pub struct Field {
    /// `None` for a human, and for an entrant whose bot is not to be run.
    bots: Vec<Option<LoadedBot>>,
    times: Vec<TotalTime>,
}

impl Field {
    /// The caller must know that the event's commands may be run.
    pub fn load(event: &Event, registry: &Registry) -> Result<Self> {
        let resolved = |bot: &BotSource| registry.resolve(bot.clone(), event.folder());
        // Before anything is compiled, so that the error comes at once.
        check_count(event, "command", |bot| matches!(bot, BotSource::Command(_)))?;
        check_count(event, "Wasm", |bot| match resolved(bot) {
            BotSource::Named(name) => registry.find(&name).is_ok_and(|entry| entry.version().is_none()),
            other => matches!(other, BotSource::Module(_)),
        })?;
        let mut loader = Loader::new(registry, event.limits());
        let load = |entrant: &Entrant| match (entrant.bot != BotSource::Human)
            .then(|| loader.load(&resolved(&entrant.bot)).map(|bot| bot.with_params(&entrant.params)))
            .transpose()
        {
            Err(error) if error.kind() == ErrorKind::Input => Err(event.blame(entrant, error)),
            loaded => loaded,
        };
        event.entrants().iter().map(load).collect::<Result<_>>().map(Self::of)
    }

    pub fn of(bots: Vec<Option<LoadedBot>>) -> Self {
        Self { times: bots.iter().map(|_| TotalTime::default()).collect(), bots }
    }

    /// The same field with another bot for one entrant.
    pub fn swapping(&self, entrant: usize, program: LoadedBot) -> Self {
        let mut bots = self.bots.clone();
        bots[entrant] = Some(program);
        Self::of(bots)
    }

    pub fn program(&self, entrant: usize) -> Option<&LoadedBot> {
        self.bots[entrant].as_ref()
    }

    /// The entrant's bot for one game. Nothing runs until its first message.
    pub fn player<'a>(&'a self, entrant: usize, game: GameStart<'a>, config: &'a GameConfig) -> Player<'a> {
        Player::new(self.program(entrant), game, config, self.times[entrant].meter())
    }

    /// How long each entrant's bot has taken so far.
    pub fn times(&self) -> impl Iterator<Item = Duration> {
        self.times.iter().map(TotalTime::get)
    }

    pub fn programs(&self) -> impl Iterator<Item = &LoadedBot> {
        self.bots.iter().flatten()
    }

    /// Each distinct module's file, by its SHA-256.
    pub fn modules(&self) -> BTreeMap<&str, &ModuleFile> {
        self.programs().filter_map(LoadedBot::module).collect()
    }

    pub fn wasm_entrants(&self) -> usize {
        self.programs().filter_map(LoadedBot::module).count()
    }

    pub fn command_entrants(&self) -> usize {
        self.programs().filter_map(LoadedBot::command).count()
    }

    /// Ends the messages in hand, since a Wasm or command bot can take long over one.
    pub fn interrupt(&self) {
        self.programs().filter_map(LoadedBot::wasm).for_each(|bot| bot.interrupt.set());
        self.programs().filter_map(LoadedBot::command).for_each(CommandBot::interrupt);
    }

    /// Leaves command bots only a moment for each message, so that the hand in play ends soon.
    pub fn hurry(&self) {
        self.programs().filter_map(LoadedBot::command).for_each(CommandBot::hurry);
    }

    pub fn is_interrupted(&self) -> bool {
        self.programs().any(LoadedBot::is_interrupted)
    }
}

fn check_count(event: &Event, kind: &str, is_of_kind: impl Fn(&BotSource) -> bool) -> Result<()> {
    let mut entrants = event.entrants().iter().filter(|entrant| is_of_kind(&entrant.bot));
    entrants.nth(MAX_OF_A_KIND).map_or(Ok(()), |entrant| {
        let limit = grouped(MAX_OF_A_KIND as u64);
        Err(event
            .blame(entrant, Error::input(format_args!("an event may have at most {limit} {kind} entrants"))))
    })
}
