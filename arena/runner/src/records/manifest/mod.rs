//! `run.json`: what was played, by which build, and how far it got.

mod event;
mod shard;

use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use holdem_sdk::HandId;
use serde::{Deserialize, Serialize};

use super::RunFile;
use super::journal::Entry;
use crate::encoding::utf8_reader;
use crate::error::{Error, Result};
use crate::event::{Event, Params, Protocol};
pub use event::EventRecord;
pub use shard::Shard;

pub const FILE_NAME: &str = "run.json";
/// Changes only if an older reader would misread a folder. New fields and columns need no change.
pub(crate) const FORMAT_VERSION: u64 = 1;
/// Changes whenever a seed would play differently: a change to the rules, the director, the seeds,
/// the messages or our own prices in fuel. Golden runs guard it. A new wasmtime never changes it.
pub(crate) const PLAY_VERSION: u32 = 1;
/// Far above what the largest event file can come to.
const MAX_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u64,
    pub arena_version: String,
    pub wasmtime_version: String,
    pub play_version: u32,
    /// Whether Wasm bots were given a program name.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wasi_argv0: bool,
    /// Absent in a run that was played with the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub query_version: Option<u32>,
    pub seed: String,
    pub schedule: ScheduleKind,
    pub hands_logged: bool,
    /// Always true. Earlier releases read the style columns of `games.csv` only if it is set.
    pub styles_counted: bool,
    /// Whether `compare` or `exploit` played the run. Only they could go on with it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub comparison: bool,
    /// Set if the folder holds only a share of the planned games.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Of a complete shard's journal and logs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard_checksum: Option<u32>,
    pub games_planned: u32,
    pub games_played: u32,
    /// Set if a human left the game before its end.
    pub last_hand: Option<String>,
    pub complete: bool,
    pub event: EventRecord,
    pub entrants: Vec<EntrantRecord>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScheduleKind {
    Plain,
    Duplicate,
    InTurn,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntrantRecord {
    pub name: String,
    #[serde(flatten)]
    pub bot: BotRecord,
    #[serde(default, skip_serializing_if = "Params::is_empty")]
    pub params: Params,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum BotRecord {
    Compiled {
        bot: String,
        version: String,
    },
    Wasm {
        sha256: String,
    },
    Command {
        command: Vec<String>,
        folder: String,
        reuse: bool,
        #[serde(default, skip_serializing_if = "Protocol::is_arena")]
        protocol: Protocol,
    },
    Human,
}

#[derive(Deserialize)]
struct Versioned {
    format_version: u64,
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let mut text = String::new();
        File::open(&path)
            .and_then(|file| utf8_reader(file.take(MAX_BYTES)).read_to_string(&mut text))
            .map_err(|cause| match cause.kind() {
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => not_a_run(folder),
                _ => Error::reading(&path, cause),
            })?;
        Self::parse(&text).map_err(|error| error.in_file(&path))
    }

    fn parse(text: &str) -> Result<Self> {
        let damaged = |cause| Error::input(format_args!("is damaged: {cause}"));
        // The version first, since a later format may differ in any other field.
        match serde_json::from_str::<Versioned>(text).map_err(damaged)?.format_version {
            FORMAT_VERSION => serde_json::from_str(text).map_err(damaged),
            other => Err(Error::input(format_args!(
                "has format version {other}, and this arena reads version {FORMAT_VERSION}; use a newer arena"
            ))),
        }
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let text = serde_json::to_string_pretty(self).expect("a manifest is plain data") + "\n";
        super::write_atomically(&folder.join(FILE_NAME), text.as_bytes())
    }

    /// The event that the run in `folder` played, checked as an event file would be.
    pub fn checked_event(&self, folder: &Path) -> Result<Event> {
        let check = || {
            let games_agree = self.event.games() == self.games_planned
                && (!self.complete || self.games_played == self.games_due());
            let entrants_agree = self.entrants.iter().all(|entrant| entrant.bot.is_plain())
                && self.event.enters(&self.entrants);
            let checks = [
                (games_agree, "its numbers of games do not match"),
                (entrants_agree, "its two lists of entrants do not match"),
                (
                    self.event.is_duplicate() == (self.schedule == ScheduleKind::Duplicate),
                    "its schedule does not match its event",
                ),
                (
                    self.schedule != ScheduleKind::InTurn || self.entrants.len() > 2,
                    "its schedule needs at least 3 entrants",
                ),
                (self.play_version > 0, "there is no play version 0"),
                // Or else any run could be cut off where it suits a forger.
                (self.last_hand.is_none() || self.has_human(), "it has a last_hand, but only bots played"),
                (
                    self.last_hand.is_none() || self.ended_with().is_some(),
                    "its last_hand is not a hand at table 1 of its last game",
                ),
                (
                    self.hands_logged || !folder.join(RunFile::Hands.file_name()).exists(),
                    "it says that there is no hand log, but hands.csv exists",
                ),
            ];
            if let Some((_, problem)) = checks.into_iter().find(|&(holds, _)| !holds) {
                return Err(Error::input(format_args!("is damaged: {problem}")));
            }
            let mut event = self
                .event
                .to_event(folder)?
                .with_sandbox_as_played(self.wasi_argv0, self.query_version.unwrap_or(1));
            if self.schedule == ScheduleKind::InTurn {
                event.config_mut().play_in_turn();
            }
            Ok(event)
        };
        check().map_err(|error| error.in_file(&folder.join(FILE_NAME)))
    }

    /// The numbers of the games that belong in this folder.
    pub fn share(&self) -> RangeInclusive<u32> {
        self.shard.map_or(1..=self.games_planned, |shard| shard.share_of(self.games_planned))
    }

    /// How many games earlier shards play. A journal counts from its folder's own first game.
    pub fn games_skipped(&self) -> u32 {
        self.share().start() - 1
    }

    /// How many games the folder holds when it is complete.
    pub fn games_due(&self) -> u32 {
        self.share().end() - self.games_skipped()
    }

    /// Whether the two differ at most in their shares, and in how far they got.
    pub fn is_of_same_run(&self, other: &Self) -> bool {
        let Self { shard, shard_checksum, games_played, complete, .. } = *self;
        *self == Self { shard, shard_checksum, games_played, complete, ..other.clone() }
    }

    /// How much of each bot's output the run keeps.
    pub fn log_bytes(&self) -> usize {
        self.event.log_bytes()
    }

    pub fn has_human(&self) -> bool {
        self.entrants.iter().any(|entrant| entrant.bot == BotRecord::Human)
    }

    /// The `last_hand`, if it can be one. A human's game has one table.
    pub fn ended_with(&self) -> Option<HandId> {
        let hand: HandId = self.last_hand.as_ref()?.parse().ok()?;
        (hand.game() == self.games_planned && hand.table() == 1).then_some(hand)
    }

    /// Whether `run --resume` could finish it, if it is incomplete.
    pub fn is_resumable(&self) -> bool {
        !self.comparison && !self.has_human()
    }

    /// A checksum of the seed, the bots and any share, which ties the journal to this manifest.
    pub fn fingerprint(&self) -> u32 {
        let bot =
            |entrant: &EntrantRecord| entrant.bot.in_event() + entrant.params.json().unwrap_or_default();
        let bots: Vec<String> = self.entrants.iter().map(bot).collect();
        let share = self.shard.map(|shard| format!("\n{shard} of {}", self.games_planned));
        crc32fast::hash(format!("{}\n{}{}", self.seed, bots.join("\n"), share.unwrap_or_default()).as_bytes())
    }

    /// The run was meant to end here.
    pub fn end_after(&mut self, games: u32) {
        self.games_planned = games;
        self.event.set_games(games);
    }

    /// The state of the folder before its first game, when each file holds only its header.
    pub fn headers(&self) -> Entry {
        let mut entry = Entry { fingerprint: self.fingerprint(), ..Entry::default() };
        for run_file in RunFile::ALL.into_iter().filter(|&run_file| self.has(run_file)) {
            entry.append(run_file, run_file.header().as_bytes());
        }
        entry
    }

    /// Whether the run writes this file.
    pub fn has(&self, run_file: RunFile) -> bool {
        match run_file {
            RunFile::Hands => self.hands_logged,
            RunFile::Finishes => self.event.is_tournament(),
            RunFile::Games | RunFile::Faults => true,
        }
    }
}

impl EntrantRecord {
    pub fn is_same_bot(&self, other: &Self) -> bool {
        (&self.bot, &self.params) == (&other.bot, &other.params)
    }
}

impl BotRecord {
    /// How the recorded event names the bot.
    fn in_event(&self) -> String {
        match self {
            BotRecord::Compiled { bot, .. } => bot.clone(),
            BotRecord::Wasm { sha256 } => super::module_path(sha256),
            BotRecord::Command { command, protocol, .. } => {
                let words = shlex::try_join(command.iter().map(String::as_str));
                format!("{}{}", protocol.prefix(), words.unwrap_or_default())
            }
            BotRecord::Human => "human".to_owned(),
        }
    }

    /// False if it could lead to a file outside the run folder.
    fn is_plain(&self) -> bool {
        let (BotRecord::Compiled { bot: text, .. } | BotRecord::Wasm { sha256: text }) = self else {
            return true;
        };
        text.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, ' ' | '-' | '_'))
    }
}

fn not_a_run(path: &Path) -> Error {
    // Such as `results`, or a comparison of several bots.
    let inside = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    if let Some(run) = inside.filter(|folder| folder.join(FILE_NAME).is_file()).min() {
        let problem = format!(
            "is not a run folder: it has no run.json; name one of those in it, such as {}",
            run.display()
        );
        return Error::input(problem).in_file(path);
    }
    let problem = if path.is_dir() {
        "is not a run folder: it has no run.json"
    } else if path.exists() {
        "is a file; give the path of the run's folder"
    } else {
        "there is no such folder"
    };
    Error::input(problem).in_file(path)
}
