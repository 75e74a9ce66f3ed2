//! A league's event file, which becomes an event once it is given entrants.

use std::path::{Path, PathBuf};

use holdem_runner::check::{Cancel, CheckResult, check, with_test_opponents};
use holdem_runner::error::Result;
use holdem_runner::event::{BotSource, EntrantOverrides, Event, read_event_text};
use holdem_runner::players::Registry;
use holdem_runner::records::manifest::{BotRecord, EntrantRecord, EventRecord};
use holdem_sdk::Format;

use super::{League, LeagueState, Night, night_seed};

pub(super) const FILE_NAME: &str = "event.toml";

pub struct Rules {
    text: String,
    /// Where the text is from, for errors.
    file: PathBuf,
}

impl Rules {
    pub fn built_in(format: Format) -> Self {
        let text = match format {
            Format::Cash => include_str!("../../assets/league-cash.toml"),
            _ => include_str!("../../assets/league-tournament.toml"),
        };
        Self { text: text.to_owned(), file: FILE_NAME.into() }
    }

    /// Reads an event file, and fails if no entrants could play it.
    pub fn read(file: &Path) -> Result<Self> {
        let rules =
            Self { text: read_event_text(file).map_err(|error| error.in_file(file))?, file: file.to_owned() };
        rules.with_placeholders().map(|_| rules)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The rules with a table of house bots, as an event that an author can run.
    pub fn for_practice(&self) -> String {
        let mut text = self.text.trim_start_matches('\u{feff}').to_owned();
        let mut keys: toml::Table = text.parse().unwrap_or_default();
        if keys.remove("entrants").is_some() {
            text = keys.to_string();
        }
        text + include_str!("../../assets/practice-entrants.toml")
    }

    /// Warnings about keys that have no effect in a league.
    pub fn warnings(&self) -> Vec<String> {
        let keys: toml::Table = self.text.trim_start_matches('\u{feff}').parse().unwrap_or_default();
        [("entrants", "bots are entered with `arena league submit`"), ("seed", "each night's seed is drawn")]
            .into_iter()
            .filter(|(key, _)| keys.contains_key(*key))
            .map(|(key, instead)| {
                format!("{}: `{key}` has no effect in a league: {instead}", self.file.display())
            })
            .collect()
    }

    /// The event with two placeholder entrants, for settings that do not depend on who plays.
    pub(super) fn with_placeholders(&self) -> Result<Event> {
        self.with_entrants(["a", "b"].map(|name| (name.to_owned(), BotSource::Named(name.to_owned()))).into())
    }

    pub(super) fn check(&self, bot: &BotSource, registry: &Registry, cancel: &Cancel) -> Result<CheckResult> {
        let bot = bot.clone().into();
        check(&bot, Some(&self.event(&with_test_opponents(&bot))?), registry, cancel)
    }

    /// Hashes everything that a check depends on. The title, the night's length and comments are not part of
    /// it.
    pub(super) fn hash(&self) -> Result<String> {
        // One entrant brings the stack into the record.
        let entrant =
            EntrantRecord { name: String::new(), bot: BotRecord::Human, params: Default::default() };
        let record = EventRecord::new(&self.with_placeholders()?, &[entrant]).one_game();
        Ok(night_seed::hash(&serde_json::to_string(&record).expect("an event is plain data")))
    }

    fn with_entrants(&self, field: Vec<(String, BotSource)>) -> Result<Event> {
        self.event(&EntrantOverrides::only_named(field))
    }

    fn event(&self, overrides: &EntrantOverrides) -> Result<Event> {
        Event::from_toml_with(&self.text, overrides).map_err(|error| error.in_file(&self.file))
    }
}

impl League {
    /// The rules in the current event file.
    pub(super) fn rules(&self) -> Result<Rules> {
        Rules::read(&self.event_file())
    }

    /// The rules from when the night's entries closed.
    pub(super) fn rules_of(&self, night: &Night) -> Rules {
        Rules { text: night.event.clone(), file: self.database.path().to_owned() }
    }

    /// The event in which the versions in `field` play by `rules`.
    pub(super) fn event(&self, rules: &Rules, league_state: &LeagueState, field: &[usize]) -> Result<Event> {
        let entrant = |&version: &usize| {
            (league_state.bot_of(version).name.clone(), self.source_of(&league_state.versions[version].code))
        };
        rules.with_entrants(field.iter().map(entrant).collect())
    }

    pub(super) fn source_of(&self, code: &BotRecord) -> BotSource {
        match code {
            BotRecord::Wasm { sha256 } => BotSource::Module(self.module_file(sha256)),
            BotRecord::Compiled { bot, .. } => BotSource::Named(bot.clone()),
            BotRecord::Command { .. } | BotRecord::Human => unreachable!("a league holds only bots"),
        }
    }

    /// The format that all the counted nights share.
    pub(super) fn season_format(&self, league_state: &LeagueState) -> Result<Option<Format>> {
        league_state
            .counted_nights()
            .next()
            .map(|night| Ok(self.rules_of(night).with_placeholders()?.format()))
            .transpose()
    }
}
