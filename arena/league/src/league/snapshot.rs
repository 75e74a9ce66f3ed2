//! All that is public of a league at one moment, so that pages can be made without its database.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use holdem_runner::error::Result;
use holdem_runner::event::Event;
use holdem_runner::records::journal::{self, Journal};
use holdem_runner::records::{RunFile, manifest};
use holdem_runner::text::{cut, printable};
use holdem_sdk::Format;
use jiff::Timestamp;
use serde::Serialize;

use super::{
    League, LeagueState, Night, NightPhase, NightReport, NightRow, ScheduleReport, SeasonRow, SeasonTable,
    Status, database, night_seed,
};

/// Trying the journal's lock would tell at once, but could turn away the command that resumes the night.
const STALLED_AFTER: Duration = Duration::from_secs(5 * 60);

pub struct Snapshot {
    pub name: String,
    pub league_state: LeagueState,
    pub table: SeasonTable,
    /// By bot: a night's number, and the rating after it.
    pub rating_histories: Vec<Vec<(u32, f64)>>,
    /// The text of the current event file.
    pub event_text: String,
    /// The same with entrants, for authors to run.
    pub practice_event_text: String,
    /// The organiser's Markdown.
    pub about: String,
    /// The current event, with placeholder entrants.
    pub event: Event,
    nights: Vec<NightFacts>,
    ids: HashMap<String, usize>,
    data_version: DataVersion,
}

pub struct NightFacts {
    pub format: Format,
    pub games: u32,
    /// Empty until it is played.
    pub rows: Vec<NightRow>,
    folder: PathBuf,
}

#[derive(Clone, Copy, Serialize)]
pub struct NightProgress {
    pub games_played: u32,
    pub games: u32,
    pub hands_played: u64,
    /// No game has been written lately, so the night may have been stopped.
    pub is_stalled: bool,
}

/// It changes when another connection writes to the database, or the organiser edits a file.
type DataVersion = (Vec<i64>, Option<Vec<u8>>, Option<String>);

impl League {
    pub fn snapshot(&self) -> Result<Snapshot> {
        let data_version = self.data_version()?;
        let (league_state, rules) = (self.league_state()?, self.rules()?);
        let (table, event) = (self.table_of(&league_state)?, rules.with_placeholders()?);
        let facts = |night: &Night| {
            let event = if night.state == NightPhase::Open {
                &event
            } else {
                &self.rules_of(night).with_placeholders()?
            };
            let rows = if night.state == NightPhase::Played {
                self.night_table(&league_state, night)?.1
            } else {
                Vec::new()
            };
            Ok(NightFacts {
                format: event.format(),
                games: event.games(),
                rows,
                folder: self.night_folder(night.number),
            })
        };
        let folder_name =
            || Some(self.folder.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned());
        let name =
            event.name().map(str::to_owned).or_else(folder_name).unwrap_or_else(|| "League".to_owned());
        Ok(Snapshot {
            name: printable(&cut(&name, 80)).into_owned(),
            nights: league_state.nights.iter().map(facts).collect::<Result<_>>()?,
            ids: league_state.bots.iter().map(|bot| bot.name.clone()).zip(0..).collect(),
            rating_histories: self.rating_histories(&league_state, table.format.unwrap_or(event.format()))?,
            event_text: rules.text().to_owned(),
            practice_event_text: rules.for_practice(),
            about: self.about()?,
            data_version,
            event,
            league_state,
            table,
        })
    }

    pub fn database_file(folder: &Path) -> PathBuf {
        folder.join(database::FILE_NAME)
    }

    /// Whether a snapshot that this very value took still holds.
    pub fn is_unchanged_since(&self, snapshot: &Snapshot) -> Result<bool> {
        Ok(self.data_version()? == snapshot.data_version)
    }

    fn data_version(&self) -> Result<DataVersion> {
        Ok((
            self.database.rows("PRAGMA data_version", [], |row| row.get(0))?,
            fs::read(self.event_file()).ok(),
            self.about().ok(),
        ))
    }
}

impl Snapshot {
    pub fn facts_of(&self, night: &Night) -> &NightFacts {
        &self.nights[night.number as usize - 1]
    }

    /// The one way to a night's cards, and only once it is over.
    pub fn run_folder(&self, number: u32) -> Result<PathBuf> {
        self.league_state.played_night(number).map(|night| self.facts_of(night).folder.clone())
    }

    /// Whether the night is over, and the organiser has not deleted its hands or its folder.
    pub fn has_hands(&self, number: u32) -> bool {
        let names = [manifest::FILE_NAME, RunFile::Hands.file_name()];
        self.run_folder(number).is_ok_and(|folder| names.iter().all(|name| folder.join(name).exists()))
    }

    /// The live progress of a night that has begun and is not over.
    pub fn progress(&self, night: &Night) -> Option<NightProgress> {
        if night.state != NightPhase::Playing || night.void_reason.is_some() || night.is_waiting_for_reveal {
            return None;
        }
        let facts = self.facts_of(night);
        let journal = Journal::open(&facts.folder).ok();
        let last =
            journal.as_ref().and_then(|journal| journal.entry(journal.games()).ok()?).unwrap_or_default();
        let is_stalled = journal.and_then(|journal| journal.age()).is_some_and(|age| age >= STALLED_AFTER);
        Some(NightProgress {
            games_played: last.game,
            games: facts.games,
            hands_played: last.hands,
            is_stalled,
        })
    }

    /// The id of the bot with exactly this name.
    pub fn id_of(&self, name: &str) -> Option<usize> {
        self.ids.get(name).copied()
    }

    pub fn row_of(&self, bot: usize) -> Option<&SeasonRow> {
        self.table.rows.iter().find(|row| row.player == self.league_state.bots[bot].name)
    }

    pub fn last_played(&self) -> Option<&Night> {
        self.league_state.valid_nights().next_back()
    }

    /// Whether a night is using the machine, in this process or another.
    pub fn is_night_in_play(&self) -> bool {
        let has_begun = |night: &&Night| self.facts_of(night).folder.join(journal::FILE_NAME).exists();
        let progress =
            self.league_state.pending_night().filter(has_begun).and_then(|night| self.progress(night));
        progress.is_some_and(|progress| !progress.is_stalled)
    }

    /// It changes when a page about the season or a night is out of date, but not with each upload.
    pub fn revision(&self) -> String {
        let LeagueState { nights, bots, finished_at, .. } = &self.league_state;
        let nights = Vec::from_iter(nights.iter().map(NightReport::of));
        let disqualified = bots.iter().filter(|bot| bot.status == Status::Disqualified).count();
        let schedule = ScheduleReport::of(&self.league_state);
        let facts =
            (nights, disqualified, schedule, self.league_state.night_for(Timestamp::now()), finished_at);
        night_seed::hash(&serde_json::to_string(&facts).expect("reports are plain data"))[..16].to_owned()
    }
}
