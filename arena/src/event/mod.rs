//! Events: what is played, and by whom. A loose file becomes a checked [`Event`] once, on entry.

mod entrants;
mod fields;
mod keys;
mod prize;
mod settings;
mod source;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use holdem_sdk::host::Level;
use holdem_sdk::{Chips, Format};

use crate::error::{Error, Result};
use crate::rules::Structure;
use crate::seeds::RunSeed;
pub(crate) use prize::Prize;

/// Games, rounds and hands are numbered within this, so that every count fits its type.
pub(crate) const MAX_COUNT: u32 = 1_000_000_000;
pub(crate) const MAX_CHIPS: u64 = 1_000_000_000_000_000;

/// A checked event: its rules, its size and its entrants.
#[derive(Clone, Debug)]
pub struct Event {
    file: Option<PathBuf>,
    name: Option<String>,
    rules: GameRules,
    structure: Structure,
    seats: usize,
    games: u32,
    seed: Option<RunSeed>,
    limits: Limits,
    entrants: Vec<Entrant>,
    warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum GameRules {
    Tournament(TournamentRules),
    Cash(CashRules),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TournamentRules {
    /// Never empty. The last holds for ever.
    pub levels: Vec<Level>,
    pub hands_per_level: u32,
    /// By place. Later places win nothing.
    pub payouts: Vec<Prize>,
    pub max_rounds: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CashRules {
    pub level: Level,
    pub hands_per_game: u32,
    pub duplicate: bool,
}

/// What each Wasm bot may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub fuel: u64,
    pub memory_mb: u64,
    pub module_mb: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entrant {
    pub name: String,
    pub bot: BotSource,
    pub stack: Chips,
    /// Where the event file names the bot.
    pub line: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum BotSource {
    /// A name to look up in the registry.
    Named(String),
    Module(PathBuf),
}

impl Event {
    /// Reads an event file. Paths in it are relative to the file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let read = || settings::parse(&source::read(path)?, path.parent().unwrap_or(Path::new("")));
        Ok(Self { file: Some(path.to_owned()), ..read().map_err(|error| error.in_file(path))? })
    }

    /// Reads the text of an event file. Paths in it are relative to the current directory.
    pub fn from_toml(text: &str) -> Result<Self> {
        source::check_size(text.len())?;
        settings::parse(text, Path::new(""))
    }

    pub(crate) fn with_games(self, games: u32) -> Self {
        Self { games, ..self }
    }

    /// Reads the event that a run in `folder` recorded, which no size limit applies to.
    pub(crate) fn from_record(text: &str, folder: &Path) -> Result<Self> {
        settings::parse(text, folder).map_err(Error::without_line)
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub(crate) fn rules(&self) -> &GameRules {
        &self.rules
    }

    pub(crate) fn format(&self) -> Format {
        match self.rules {
            GameRules::Tournament(_) => Format::Tournament,
            GameRules::Cash(_) => Format::Cash,
        }
    }

    /// Empty in cash.
    pub(crate) fn payouts(&self) -> &[Prize] {
        match &self.rules {
            GameRules::Tournament(rules) => &rules.payouts,
            GameRules::Cash(_) => &[],
        }
    }

    /// How many entrants take part in each game.
    pub(crate) fn players_per_game(&self) -> usize {
        match self.rules {
            GameRules::Tournament(_) => self.entrants.len(),
            GameRules::Cash(_) => self.entrants.len().min(self.seats),
        }
    }

    pub(crate) fn structure(&self) -> Structure {
        self.structure
    }

    pub(crate) fn seats(&self) -> usize {
        self.seats
    }

    pub(crate) fn games(&self) -> u32 {
        self.games
    }

    pub(crate) fn seed(&self) -> Option<&RunSeed> {
        self.seed.as_ref()
    }

    pub(crate) fn limits(&self) -> Limits {
        self.limits
    }

    pub(crate) fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// Things in the file that are allowed, but that its author may not have meant.
    pub(crate) fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Places an error about an entrant's bot in the event file.
    pub(crate) fn blame(&self, entrant: &Entrant, cause: Error) -> Error {
        let error = Error::input(cause).on_line(entrant.line);
        match &self.file {
            Some(file) => error.in_file(file),
            None => error,
        }
    }
}

impl TournamentRules {
    pub fn level(&self, round: u32) -> &Level {
        let index = (round - 1) / self.hands_per_level;
        &self.levels[(index as usize).min(self.levels.len() - 1)]
    }

    pub fn payout(&self, place: usize) -> Prize {
        self.payouts.get(place - 1).copied().unwrap_or_default()
    }
}
