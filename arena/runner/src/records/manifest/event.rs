//! The event inside `run.json`: an event file's keys, with every default and glob spelt out.

use std::path::Path;

use holdem_engine::{CashRules, GameRules, Prize, Structure, TournamentRules};
use holdem_sdk::host::Level;
use holdem_sdk::{Chips, Format};
use serde::{Deserialize, Serialize};

use super::{BotRecord, EntrantRecord};
use crate::error::{Error, Result};
use crate::event::{BotSource, BotSpec, Entrant, Event, EventBuilder, Limits, Params};
use crate::text::parse_betting;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EventRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    format: String,
    betting: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    raise_cap: Option<u32>,
    seats: usize,
    games: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    hands_per_game: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duplicate: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hands_per_level: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_rounds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    payouts: Option<Vec<f64>>,
    levels: Vec<LevelRecord>,
    limits: LimitsRecord,
    entrants: Vec<EntryRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct LevelRecord {
    small_blind: u64,
    big_blind: u64,
    ante: u64,
    big_blind_ante: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct LimitsRecord {
    fuel: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    fuel_per_hand: Option<u64>,
    memory_mb: u64,
    module_mb: u64,
    /// Only if it is not the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    log_mb: Option<u64>,
    /// Only if a command bot is held to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct EntryRecord {
    name: String,
    /// A compiled-in bot's name, a module's path within the run folder, or `cmd:` and a command.
    bot: String,
    #[serde(default, skip_serializing_if = "Params::is_empty")]
    params: Params,
    stack: u64,
}

impl EventRecord {
    pub fn new(event: &Event, entrants: &[EntrantRecord]) -> Self {
        let Limits {
            fuel,
            fuel_per_hand,
            memory_mb,
            module_mb,
            log_mb,
            clock,
            has_argv0: _,
            query_version: _,
        } = event.limits();
        let has_commands = entrants.iter().any(|entrant| matches!(entrant.bot, BotRecord::Command { .. }));
        let entries = event.entrants().iter().zip(entrants).map(|(entrant, record)| EntryRecord {
            name: entrant.name.clone(),
            bot: record.bot.in_event(),
            params: record.params.clone(),
            stack: entrant.stack.0,
        });
        let common = Self {
            name: event.name().map(str::to_owned),
            format: event.format().to_string(),
            betting: event.structure().betting().to_string(),
            raise_cap: if let Structure::FixedLimit { cap } = event.structure() { Some(cap) } else { None },
            seats: event.config().seats(),
            games: event.games(),
            limits: LimitsRecord {
                fuel,
                fuel_per_hand,
                memory_mb,
                module_mb,
                log_mb: (log_mb != Limits::DEFAULT.log_mb).then_some(log_mb),
                seconds: has_commands.then_some(clock.as_secs_f64()),
            },
            entrants: entries.collect(),
            ..Self::default()
        };
        match event.rules() {
            GameRules::Tournament(rules) => Self {
                levels: rules.levels.iter().map(LevelRecord::new).collect(),
                hands_per_level: Some(rules.hands_per_level),
                max_rounds: Some(rules.max_rounds),
                payouts: Some(rules.payouts.iter().map(|prize| prize.points()).collect()),
                ..common
            },
            GameRules::Cash(rules) => Self {
                levels: vec![LevelRecord::new(&rules.level)],
                hands_per_game: Some(rules.hands_per_game),
                duplicate: Some(rules.duplicate),
                ..common
            },
        }
    }

    /// Whether the two differ at most in their titles and in how many games they have.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.one_game() == other.one_game()
    }

    /// All that decides how a game goes.
    pub fn one_game(&self) -> Self {
        Self { name: None, games: 1, ..self.clone() }
    }

    pub(super) fn games(&self) -> u32 {
        self.games
    }

    pub(super) fn log_bytes(&self) -> usize {
        (self.limits.log_mb.unwrap_or(Limits::DEFAULT.log_mb) << 20) as usize
    }

    pub(super) fn set_games(&mut self, games: u32) {
        self.games = games;
    }

    /// Whether these are its entrants, in its order.
    pub(super) fn enters(&self, entrants: &[EntrantRecord]) -> bool {
        let own = self.entrants.iter().map(|entry| (&entry.name, entry.bot.clone(), &entry.params));
        own.eq(entrants.iter().map(|entrant| (&entrant.name, entrant.bot.in_event(), &entrant.params)))
    }

    pub(super) fn is_duplicate(&self) -> bool {
        self.duplicate == Some(true)
    }

    pub(super) fn is_tournament(&self) -> bool {
        self.format == Format::Tournament.as_str()
    }

    /// The event itself, with the paths of its modules inside `folder`.
    pub(super) fn to_event(&self, folder: &Path) -> Result<Event> {
        let betting = parse_betting(&self.betting).ok_or_else(|| invalid("betting"))?;
        let LimitsRecord { fuel, fuel_per_hand, memory_mb, module_mb, log_mb, seconds } = self.limits;
        let log_mb = log_mb.unwrap_or(Limits::DEFAULT.log_mb);
        let clock = seconds
            .map_or(Some(Limits::DEFAULT.clock), Limits::clock_of)
            .ok_or_else(|| invalid("seconds"))?;
        let entrant = |entry: &EntryRecord| {
            let bot = match BotSource::from_argument(&entry.bot)? {
                BotSource::Module(path) => BotSource::Module(folder.join(path)),
                bot => bot,
            };
            let spec = BotSpec { source: bot, params: entry.params.clone() };
            Ok(Entrant::new(entry.name.clone(), spec, Chips(entry.stack)))
        };
        let builder = Event::builder(self.rules()?)
            .betting(Structure::of(betting, self.raise_cap.unwrap_or(Structure::DEFAULT_CAP)))
            .seats(self.seats)
            .games(self.games)
            .with_limits(Limits {
                fuel,
                fuel_per_hand,
                memory_mb,
                module_mb,
                log_mb,
                clock,
                ..Limits::DEFAULT
            })
            .with_entrants(self.entrants.iter().map(entrant).collect::<Result<_>>()?);
        self.name.iter().fold(builder, EventBuilder::name).build()
    }

    fn rules(&self) -> Result<GameRules> {
        let levels: Vec<Level> = self.levels.iter().map(LevelRecord::to_level).collect();
        let rules = || match levels[..] {
            _ if self.is_tournament() && !self.is_duplicate() => {
                Some(GameRules::Tournament(TournamentRules {
                    hands_per_level: self.hands_per_level?,
                    payouts: self
                        .payouts
                        .as_ref()?
                        .iter()
                        .copied()
                        .map(Prize::from_points)
                        .collect::<Option<_>>()?,
                    max_rounds: self.max_rounds?,
                    levels,
                }))
            }
            [level] if self.format == Format::Cash.as_str() => Some(GameRules::Cash(CashRules {
                level,
                hands_per_game: self.hands_per_game?,
                duplicate: self.duplicate?,
            })),
            _ => None,
        };
        rules().ok_or_else(|| Error::input("is damaged: the settings of its event do not fit its `format`"))
    }
}

fn invalid(key: &str) -> Error {
    Error::input(format_args!("is damaged: `{key}` is not valid"))
}

impl LevelRecord {
    fn to_level(&self) -> Level {
        Level {
            small_blind: Chips(self.small_blind),
            big_blind: Chips(self.big_blind),
            ante: Chips(self.ante),
            big_blind_ante: Chips(self.big_blind_ante),
        }
    }

    fn new(level: &Level) -> Self {
        Self {
            small_blind: level.small_blind.0,
            big_blind: level.big_blind.0,
            ante: level.ante.0,
            big_blind_ante: level.big_blind_ante.0,
        }
    }
}
