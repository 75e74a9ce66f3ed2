//! Events: what is played, and by whom. A loose file becomes a checked [`Event`] once, on entry.

mod acpc_game;
mod bot_source;
mod bot_spec;
mod builder;
mod entrants;
mod keys;
mod limits;
mod naming;
mod overrides;
mod params;
mod read_file;
mod settings;
#[cfg(test)]
mod tests;
mod toml_fields;

use std::path::{Path, PathBuf};
use std::time::Duration;

use holdem_engine::seeds::RunSeed;
use holdem_engine::{GameConfig, GameRules, Structure};
use holdem_sdk::{Chips, Format};

use crate::error::{Error, Result};
use crate::text::{excerpt, suggest};
pub(crate) use acpc_game::AcpcGame;
pub use bot_source::{BotSource, CommandLine, Protocol, has_entry_file};
pub(crate) use bot_source::{ENTRY_FILES, NETWORK_FILE, entry_file};
pub use bot_spec::BotSpec;
pub use builder::EventBuilder;
pub(crate) use builder::check_games;
pub(crate) use keys::looks_like_event;
pub use limits::Limits;
pub(crate) use limits::{FUEL, QUERY_VERSION};
pub use naming::{name_problem, unused_name};
pub use overrides::EntrantOverrides;
pub use params::Params;
pub use read_file::read as read_event_text;

/// A checked event: its rules, its size and its entrants.
#[derive(Clone, Debug)]
pub struct Event {
    file: Option<PathBuf>,
    name: Option<String>,
    config: GameConfig,
    games: u32,
    seed: Option<RunSeed>,
    limits: Limits,
    /// How long a league's night may play.
    time_limit: Option<Duration>,
    entrants: Vec<Entrant>,
    warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub name: String,
    /// False if the name was made from the bot's.
    pub has_own_name: bool,
    pub bot: BotSource,
    pub params: Params,
    pub stack: Chips,
    /// Where the event file names the bot, if it is the file's.
    pub line: Option<u64>,
    /// Whether the user typed the bot as an argument. Only such a command may run without permission.
    pub is_argument: bool,
}

impl Entrant {
    /// An entrant with a name of its own, which is neither in a file nor an argument.
    pub(crate) fn new(name: String, BotSpec { source, params }: BotSpec, stack: Chips) -> Self {
        Self { name, has_own_name: true, bot: source, params, stack, line: None, is_argument: false }
    }
}

impl Event {
    /// Reads an event file. Paths in it are relative to the file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_file_with(path.as_ref(), &EntrantOverrides::default())
    }

    /// Reads the text of an event file. Paths in it are relative to the current directory.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::from_toml_with(text, &EntrantOverrides::default())
    }

    /// Starts an event in code. `rules` is a `TournamentRules` or a `CashRules` of the engine.
    pub fn builder(rules: impl Into<GameRules>) -> EventBuilder {
        EventBuilder::new(rules.into())
    }

    /// The settings of its games, for playing one with the engine.
    pub fn config(&self) -> &GameConfig {
        &self.config
    }

    /// Things in the file that are allowed, but that its author may not have meant.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// For the arena's own crates.
#[doc(hidden)]
impl Event {
    pub fn from_file_with(path: &Path, overrides: &EntrantOverrides) -> Result<Self> {
        let read =
            || settings::parse(&read_file::read(path)?, path.parent().unwrap_or(Path::new("")), overrides);
        Ok(Self { file: Some(path.to_owned()), ..read().map_err(|error| error.in_file(path))? })
    }

    pub fn from_toml_with(text: &str, overrides: &EntrantOverrides) -> Result<Self> {
        read_file::check_size(text.len())?;
        settings::parse(text, Path::new(""), overrides)
    }

    /// Reads an event file's keys from a JSON object, with the checks and messages of a file.
    pub fn from_json_with(json: &str, overrides: &EntrantOverrides) -> Result<Self> {
        read_file::check_size(json.len())?;
        let keys: toml::Table = serde_json::from_str(json).map_err(|cause| {
            Error::input(format_args!("the settings hold a value that an event cannot: {cause}"))
        })?;
        settings::read(&toml_fields::Document::without_lines(&keys.to_string()), Path::new(""), overrides)
    }

    pub fn with_games(self, games: u32) -> Self {
        Self { games, ..self }
    }

    /// Gives entrants who are named after their bot its own spelling: `All In` becomes `all-in`.
    pub(crate) fn with_bot_spellings<'a>(
        mut self,
        spelling_of: impl Fn(&str) -> Option<&'a str>,
    ) -> Result<Self> {
        for entrant in self.entrants.iter_mut().filter(|entrant| !entrant.has_own_name) {
            if let BotSource::Named(typed) = &entrant.bot {
                entrant.name = entrant.name.replacen(typed, spelling_of(typed).unwrap_or(typed), 1);
            }
        }
        naming::check_names(&self.entrants).map_err(|error| self.in_own_file(error))?;
        Ok(self)
    }

    /// What the paths in the event are relative to.
    pub(crate) fn folder(&self) -> &Path {
        self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn rules(&self) -> &GameRules {
        self.config.rules()
    }

    pub fn format(&self) -> Format {
        self.config.format()
    }

    pub fn structure(&self) -> Structure {
        self.config.structure()
    }

    pub fn config_mut(&mut self) -> &mut GameConfig {
        &mut self.config
    }

    pub fn games(&self) -> u32 {
        self.games
    }

    pub fn seed(&self) -> Option<&RunSeed> {
        self.seed.as_ref()
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    pub(crate) fn with_sandbox_as_played(self, has_argv0: bool, query_version: u32) -> Self {
        Self { limits: Limits { has_argv0, query_version, ..self.limits }, ..self }
    }

    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// The index of the entrant whom a user has named.
    pub fn entrant_named(&self, name: &str) -> Result<usize> {
        self.entrants.iter().position(|entrant| entrant.name == name).ok_or_else(|| {
            let names: Vec<&str> = self.entrants.iter().map(|entrant| &*entrant.name).collect();
            Error::input(format_args!(
                "the run has no player \"{}\"; {}",
                excerpt(name),
                suggest(name, &names)
            ))
        })
    }

    /// Refuses an event that would run a program of its own choosing.
    pub(crate) fn forbid_commands(&self) -> Result<()> {
        let error = self.entrants.iter().find_map(|entrant| {
            let (BotSource::Command(command), false) = (&entrant.bot, entrant.is_argument) else {
                return None;
            };
            let problem = format!(
                "{} is the command `{}`, which would run outside the sandbox with your permissions, \
                 and commands are not allowed",
                entrant.name,
                excerpt(&command.words.join(" "))
            );
            Some(
                self.blame(entrant, Error::input(problem)).with_hint("if you trust it, add --allow-commands"),
            )
        });
        error.map_or(Ok(()), Err)
    }

    /// Places an error about an entrant's bot in the event file.
    pub(crate) fn blame(&self, entrant: &Entrant, cause: Error) -> Error {
        match entrant.line {
            Some(line) => self.in_own_file(Error::input(cause).on_line(line)),
            None => cause,
        }
    }

    fn in_own_file(&self, error: Error) -> Error {
        match &self.file {
            Some(file) => error.in_file(file),
            None => error,
        }
    }
}
