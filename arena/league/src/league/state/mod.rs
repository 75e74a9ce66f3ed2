//! The league's bots, versions and nights at one moment.

mod load;

use holdem_runner::error::{Error, Result};
use holdem_runner::records::manifest::BotRecord;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Schedule;

pub struct LeagueState {
    pub bots_per_author: usize,
    pub is_published: bool,
    /// Whether house bots without an author take ranks and points.
    pub ranks_baselines: bool,
    pub schedule: Option<Schedule>,
    /// When the season ended. Its open night then never closes.
    pub finished_at: Option<String>,
    /// A bot's id is its index here, and a version's id is its index in `versions`.
    pub bots: Vec<Bot>,
    pub versions: Vec<Version>,
    /// From night 1. The last is open, and no other is.
    pub nights: Vec<Night>,
}

pub struct Bot {
    pub name: String,
    /// `None` for a baseline house bot.
    pub author: Option<String>,
    pub status: Status,
    pub reason: Option<String>,
    /// Whether its author has been invited by name since it was disqualified.
    pub is_author_readmitted: bool,
    /// When it was last entered again after a withdrawal.
    pub reentered_at: Option<String>,
    /// The ids of its versions, oldest first. There is at least one.
    pub versions: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Entered,
    Withdrawn,
    Disqualified,
}

pub struct Version {
    pub bot: usize,
    /// Counted from 1 among the bot's own versions.
    pub number: usize,
    /// A module or a house bot, and never a command.
    pub code: BotRecord,
    pub submitted_at: String,
    /// The hash of the rules under which it last passed its check, if that is on record.
    pub checked_under: Option<String>,
}

pub struct Night {
    pub number: u32,
    pub state: NightPhase,
    pub commitment: String,
    /// The frozen event file. It is empty while the night is open, as are the entries.
    pub event: String,
    pub entries_hash: Option<String>,
    pub beacon: Option<String>,
    /// `None` until it is revealed.
    pub secret: Option<String>,
    pub void_reason: Option<String>,
    /// In the order of their versions, which is the order of the run's entrants.
    pub entries: Vec<Entry>,
    /// The bots that were entered when it closed, but are not among its `entries`.
    pub left_out: Vec<NightExclusion>,
    pub stopped_early: Option<EarlyStop>,
    /// The scheduled time that closed its entries.
    pub deadline: Option<Timestamp>,
    pub as_final: Option<Final>,
    /// Its games are over, and its results are kept out of the database until it is revealed.
    pub is_waiting_for_reveal: bool,
}

/// A night among the best bots. It decides the champion, and adds no points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Final {
    pub top: usize,
    pub is_held: bool,
}

#[derive(Serialize)]
pub struct NightExclusion {
    #[serde(skip)]
    pub version: usize,
    pub player: String,
    pub reason: String,
}

/// A night that its time limit ended, and that counts with the games that were done.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub struct EarlyStop {
    pub games_played: u32,
    pub games_planned: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NightPhase {
    Open,
    Closed,
    /// Its beacon, and so its seed, is fixed.
    Playing,
    Played,
}

pub struct Entry {
    pub version: usize,
    /// `None` until the night is played.
    pub placing: Option<NightResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct NightResult {
    pub rank: usize,
    pub games: u64,
    pub hands: u64,
    pub faults: u64,
    pub score: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl LeagueState {
    /// The night that a submission is for.
    pub fn open_night(&self) -> &Night {
        self.nights.last().expect("a league always has an open night")
    }

    /// The night whose entries have closed, and that is still to be played to its end.
    pub fn pending_night(&self) -> Option<&Night> {
        self.nights.iter().find(|night| night.state != NightPhase::Open && night.secret.is_none())
    }

    /// The nights whose results stand.
    pub fn valid_nights(&self) -> impl DoubleEndedIterator<Item = &Night> {
        self.nights.iter().filter(|night| night.state == NightPhase::Played && night.void_reason.is_none())
    }

    /// The nights that make the table.
    pub fn counted_nights(&self) -> impl DoubleEndedIterator<Item = &Night> {
        self.valid_nights().filter(|night| night.as_final.is_none())
    }

    /// False for a baseline that is only there to be measured against.
    pub fn competes(&self, bot: &Bot) -> bool {
        self.ranks_baselines || bot.author.is_some()
    }

    pub fn check_unfinished(&self) -> Result<()> {
        self.finished_at.as_ref().map_or(Ok(()), |_| Err(Error::input("the season is over")))
    }

    pub fn night(&self, number: u32) -> Result<&Night> {
        self.nights.iter().find(|night| night.number == number).ok_or_else(|| {
            Error::input(format_args!(
                "there is no night {number}: entries are open for night {}",
                self.nights.len()
            ))
        })
    }

    pub fn played_night(&self, number: u32) -> Result<&Night> {
        let night = Some(self.night(number)?).filter(|night| night.state == NightPhase::Played);
        night.ok_or_else(|| Error::input(self.nights[number as usize - 1].why_hidden()))
    }

    pub fn bot_of(&self, version: usize) -> &Bot {
        &self.bots[self.versions[version].bot]
    }
}

impl Status {
    /// What follows a bot's name in a table.
    pub fn suffix(self) -> &'static str {
        match self {
            Status::Entered => "",
            Status::Withdrawn => " (withdrawn)",
            Status::Disqualified => " (disqualified)",
        }
    }
}

impl Bot {
    pub fn newest_version(&self) -> usize {
        *self.versions.last().expect("a bot has a version")
    }
}

impl Night {
    /// Why a night that is not played has no results to show.
    pub fn why_hidden(&self) -> String {
        let reason = if self.is_waiting_for_reveal {
            "is a final that has not been revealed"
        } else {
            "has not finished"
        };
        format!("night {} {reason}", self.number)
    }

    /// The bot's index among the night's entrants, whichever version played.
    pub fn entrant_of(&self, bot: &Bot) -> Option<usize> {
        bot.versions
            .iter()
            .find_map(|version| self.entries.binary_search_by_key(version, |entry| entry.version).ok())
    }

    pub fn field(&self) -> Vec<usize> {
        self.entries.iter().map(|entry| entry.version).collect()
    }

    /// The field as it was when entries closed.
    pub fn frozen_field(&self) -> Vec<usize> {
        let mut field = self.field();
        field.extend(self.left_out.iter().map(|exclusion| exclusion.version));
        field.sort_unstable();
        field
    }
}
