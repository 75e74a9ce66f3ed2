//! A league's event file, which becomes an event once a field is cast in it.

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

    /// Refuses a file that no field could play.
    pub fn read(file: &Path) -> Result<Self> {
        let rules =
            Self { text: read_event_text(file).map_err(|error| error.in_file(file))?, file: file.to_owned() };
        rules.with_stand_ins().map(|_| rules)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// About keys that an ordinary event uses, and a league does not.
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

    /// For what does not depend on who plays.
    pub(super) fn with_stand_ins(&self) -> Result<Event> {
        self.cast(["a", "b"].map(|name| (name.to_owned(), BotSource::Named(name.to_owned()))).into())
    }

    pub(super) fn check(&self, bot: &BotSource, registry: &Registry, cancel: &Cancel) -> Result<CheckResult> {
        check(bot, Some(&self.event(&with_test_opponents(bot))?), registry, cancel)
    }

    /// Stands for all that a check depends on. The title, the night's length and comments are not part of it.
    pub(super) fn hash(&self) -> Result<String> {
        // One entrant brings the stack into the record.
        let entrant = EntrantRecord { name: String::new(), bot: BotRecord::Human };
        let record = EventRecord::new(&self.with_stand_ins()?, &[entrant]).one_game();
        Ok(night_seed::hash(&serde_json::to_string(&record).expect("an event is plain data")))
    }

    fn cast(&self, field: Vec<(String, BotSource)>) -> Result<Event> {
        self.event(&EntrantOverrides::only_named(field))
    }

    fn event(&self, overrides: &EntrantOverrides) -> Result<Event> {
        Event::from_toml_with(&self.text, overrides).map_err(|error| error.in_file(&self.file))
    }
}

impl League {
    /// As the event file stands now.
    pub(super) fn rules(&self) -> Result<Rules> {
        Rules::read(&self.event_file())
    }

    /// As the event file stood when the night's entries closed.
    pub(super) fn rules_of(&self, night: &Night) -> Rules {
        Rules { text: night.event.clone(), file: self.database.path().to_owned() }
    }

    /// `field` lists versions.
    pub(super) fn event(&self, rules: &Rules, league_state: &LeagueState, field: &[usize]) -> Result<Event> {
        let source = |code: &BotRecord| match code {
            BotRecord::Wasm { sha256 } => BotSource::Module(self.module_file(sha256)),
            BotRecord::Compiled { bot, .. } => BotSource::Named(bot.clone()),
            BotRecord::Command { .. } | BotRecord::Human => unreachable!("a league holds only bots"),
        };
        let entrant = |&version: &usize| {
            (league_state.bot_of(version).name.clone(), source(&league_state.versions[version].code))
        };
        rules.cast(field.iter().map(entrant).collect())
    }

    /// That of the nights that count, which is the same for all of them.
    pub(super) fn season_format(&self, league_state: &LeagueState) -> Result<Option<Format>> {
        league_state
            .counted_nights()
            .next()
            .map(|night| Ok(self.rules_of(night).with_stand_ins()?.format()))
            .transpose()
    }
}
