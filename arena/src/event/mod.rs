//! Events: what is played, and by whom. A loose file becomes a checked [`Event`] once, on entry.

mod bot_source;
mod casting;
mod entrants;
mod fields;
mod keys;
mod naming;
mod pairing;
mod prize;
mod settings;
mod source;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::Duration;

use holdem_sdk::host::Level;
use holdem_sdk::{Chips, Format};

use crate::error::{Error, Result};
use crate::rules::Structure;
use crate::seeds::RunSeed;
use crate::text::{excerpt, suggest};
pub(crate) use bot_source::{BotSource, CommandLine};
pub(crate) use casting::Casting;
pub(crate) use entrants::name_problem;
pub(crate) use prize::Prize;
pub(crate) use source::read as read_event_text;

/// Games, rounds and hands are numbered within this, so that every count fits its type.
pub(crate) const MAX_COUNT: u32 = 1_000_000_000;
pub(crate) const MAX_CHIPS: u64 = 1_000_000_000_000_000;

/// A checked event: its rules, its size and its entrants.
#[derive(Clone, Debug)]
pub struct Event {
    file: Option<PathBuf>,
    name: Option<String>,
    rules: GameRules,
    payout_points: Vec<f64>,
    structure: Structure,
    seats: usize,
    games: u32,
    seed: Option<RunSeed>,
    limits: Limits,
    /// How long a league's night may play.
    time_limit: Option<Duration>,
    entrants: Vec<Entrant>,
    /// Whether the first two entrants take one seat in turn, against the rest.
    in_turn: bool,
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

/// What each bot may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub fuel: u64,
    /// What each hand adds to a bot's fuel bank. Without it, there is no bank.
    pub fuel_per_hand: Option<u64>,
    pub memory_mb: u64,
    pub module_mb: u64,
    /// A command bot's time for each message. The other limits are a Wasm bot's.
    pub clock: Duration,
    /// Whether WASI gives a program name. It moves fuel counts, so a run records it.
    pub has_argv0: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entrant {
    pub name: String,
    /// False if the name was made from the bot's.
    pub has_own_name: bool,
    pub bot: BotSource,
    pub stack: Chips,
    /// Where the event file names the bot, if it is the file's.
    pub line: Option<u64>,
}

impl Event {
    /// Reads an event file. Paths in it are relative to the file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        Self::cast_from_file(path.as_ref(), &Casting::default())
    }

    /// Reads the text of an event file. Paths in it are relative to the current directory.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::cast_from_toml(text, &Casting::default())
    }

    pub(crate) fn cast_from_file(path: &Path, casting: &Casting) -> Result<Self> {
        let read = || settings::parse(&source::read(path)?, path.parent().unwrap_or(Path::new("")), casting);
        Ok(Self { file: Some(path.to_owned()), ..read().map_err(|error| error.in_file(path))? })
    }

    pub(crate) fn cast_from_toml(text: &str, casting: &Casting) -> Result<Self> {
        source::check_size(text.len())?;
        settings::parse(text, Path::new(""), casting)
    }

    pub(crate) fn with_games(self, games: u32) -> Self {
        Self { games, ..self }
    }

    /// Gives entrants who are named after their bot its own spelling: `All In` becomes `all-in`.
    pub(crate) fn respelt<'a>(mut self, spelling_of: impl Fn(&str) -> Option<&'a str>) -> Result<Self> {
        for entrant in self.entrants.iter_mut().filter(|entrant| !entrant.has_own_name) {
            if let BotSource::Named(typed) = &entrant.bot {
                entrant.name = entrant.name.replacen(typed, spelling_of(typed).unwrap_or(typed), 1);
            }
        }
        entrants::check_names(&self.entrants).map_err(|error| self.placing(error))?;
        Ok(self)
    }

    /// Reads the event that a run in `folder` recorded, which no size limit applies to.
    pub(crate) fn from_record(text: &str, folder: &Path) -> Result<Self> {
        settings::parse(text, folder, &Casting::default()).map_err(Error::without_line)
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

    /// What each place pays, as far as there are entrants to take it. Nothing in cash.
    pub(crate) fn prizes(&self) -> impl Iterator<Item = Prize> + Clone {
        let rules = if let GameRules::Tournament(rules) = &self.rules { Some(rules) } else { None };
        rules.into_iter().flat_map(|rules| (1..=self.players_per_game()).map(|place| rules.payout(place)))
    }

    /// The payouts as bots are told them. Empty in cash.
    pub(crate) fn payout_points(&self) -> &[f64] {
        &self.payout_points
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

    pub(crate) fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    pub(crate) fn with_argv0(self, has_argv0: bool) -> Self {
        Self { limits: Limits { has_argv0, ..self.limits }, ..self }
    }

    pub(crate) fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// The index of the entrant whom a user has named.
    pub(crate) fn entrant_named(&self, name: &str) -> Result<usize> {
        self.entrants.iter().position(|entrant| entrant.name == name).ok_or_else(|| {
            let names: Vec<&str> = self.entrants.iter().map(|entrant| &*entrant.name).collect();
            Error::input(format_args!(
                "the run has no player \"{}\"; {}",
                excerpt(name),
                suggest(name, &names)
            ))
        })
    }

    /// Things in the file that are allowed, but that its author may not have meant.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Refuses an event that would run a program of its own choosing.
    pub(crate) fn forbid_commands(&self) -> Result<()> {
        let refusal = self.entrants.iter().find_map(|entrant| {
            // A command without a line was typed by the user.
            let (BotSource::Command(command), Some(_)) = (&entrant.bot, entrant.line) else { return None };
            let problem = format!(
                "{} is the command `{}`, which would run outside the sandbox with your rights; if you trust it, add --allow-commands",
                entrant.name,
                excerpt(&command.words.join(" "))
            );
            Some(self.blame(entrant, Error::input(problem)))
        });
        refusal.map_or(Ok(()), Err)
    }

    /// Places an error about an entrant's bot in the event file.
    pub(crate) fn blame(&self, entrant: &Entrant, cause: Error) -> Error {
        match entrant.line {
            Some(line) => self.placing(Error::input(cause).on_line(line)),
            None => cause,
        }
    }

    fn placing(&self, error: Error) -> Error {
        match &self.file {
            Some(file) => error.in_file(file),
            None => error,
        }
    }
}

impl Limits {
    pub const DEFAULT: Self = Self {
        fuel: 200_000_000,
        fuel_per_hand: None,
        memory_mb: 128,
        module_mb: 64,
        clock: Duration::from_secs(30),
        has_argv0: true,
    };
}

impl TournamentRules {
    pub fn level(&self, round: u32) -> &Level {
        &self.levels[self.level_index(round)]
    }

    pub fn level_index(&self, round: u32) -> usize {
        (((round - 1) / self.hands_per_level) as usize).min(self.levels.len() - 1)
    }

    pub fn payout(&self, place: usize) -> Prize {
        self.payouts.get(place - 1).copied().unwrap_or_default()
    }
}
