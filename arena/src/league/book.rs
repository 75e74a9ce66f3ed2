//! The league's bots, versions and nights at one moment, read from the database and checked once.

use rusqlite::Row;
use serde::Serialize;

use super::database::Database;
use crate::error::{Error, Result};
use crate::event::name_problem;
use crate::records::manifest::BotRecord;

pub(crate) struct Book {
    pub bots_per_author: usize,
    pub is_published: bool,
    /// By id, as are the versions.
    pub bots: Vec<Bot>,
    pub versions: Vec<Version>,
    /// From night 1. The last is open, and no other is.
    pub nights: Vec<Night>,
}

pub(crate) struct Bot {
    pub name: String,
    /// A yardstick has none.
    pub author: Option<String>,
    pub status: Status,
    /// Why it was disqualified.
    pub reason: Option<String>,
    /// Oldest first, and never empty.
    pub versions: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Entered,
    Withdrawn,
    Disqualified,
}

pub(crate) struct Version {
    pub bot: usize,
    /// From 1, among the bot's own.
    pub number: usize,
    /// Never a command.
    pub code: BotRecord,
    pub submitted_at: String,
}

pub(crate) struct Night {
    pub number: u32,
    pub state: State,
    pub commitment: String,
    /// Empty while the night is open, as are its entries.
    pub event: String,
    pub entries_hash: Option<String>,
    pub beacon: Option<String>,
    /// Once it is revealed.
    pub secret: Option<String>,
    pub void_reason: Option<String>,
    /// In the order of their versions, which is the order of the run's entrants.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum State {
    Open,
    Closed,
    /// Its beacon, and so its seed, is fixed.
    Playing,
    Played,
}

pub(crate) struct Entry {
    pub version: usize,
    /// Once the night is played.
    pub placing: Option<Placing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Placing {
    pub rank: usize,
    pub games: u64,
    pub hands: u64,
    pub faults: u64,
    pub score: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Book {
    pub(super) fn load(database: &Database) -> Result<Self> {
        let sound = |holds: bool, what: &str| match holds {
            true => Ok(()),
            false => Err(database.damaged(format_args!("its {what} do not fit together"))),
        };
        let settings = database.rows("SELECT * FROM league", [], |row| {
            Ok((row.get("bots_per_author")?, row.get("published")?))
        })?;
        sound(settings.len() == 1, "settings")?;
        let (bots_per_author, is_published) = settings[0];
        let mut book = Self {
            bots_per_author,
            is_published,
            bots: Vec::new(),
            versions: Vec::new(),
            nights: Vec::new(),
        };

        for (id, bot) in database.rows("SELECT * FROM bots ORDER BY id", [], read_bot)? {
            let has_names = bot.author.iter().chain([&bot.name]).all(|name| name_problem(name).is_none());
            sound(id == book.bots.len() && has_names, "bots")?;
            book.bots.push(bot);
        }
        for (id, version) in database.rows("SELECT * FROM versions ORDER BY id", [], read_version)? {
            sound(id == book.versions.len() && version.bot < book.bots.len(), "versions")?;
            let own = &mut book.bots[version.bot].versions;
            own.push(id);
            book.versions.push(Version { number: own.len(), ..version });
        }
        sound(book.bots.iter().all(|bot| !bot.versions.is_empty()), "versions")?;

        book.nights = database.rows("SELECT * FROM nights ORDER BY number", [], read_night)?;
        let sql =
            "SELECT night, version, rank, games, hands, faults, score, low, high FROM entries ORDER BY 1, 2";
        for (night, entry) in database.rows(sql, [], read_entry)? {
            sound(
                (1..=book.nights.len()).contains(&night) && entry.version < book.versions.len(),
                "entries",
            )?;
            book.nights[night - 1].entries.push(entry);
        }
        let last = book.nights.len() as u32;
        sound(
            last > 0 && book.nights.iter().zip(1..).all(|(night, number)| night.fits(number, last)),
            "nights",
        )?;
        Ok(book)
    }

    /// The night that a submission is for.
    pub fn open_night(&self) -> &Night {
        self.nights.last().expect("a league always has an open night")
    }

    /// The night whose entries have closed, and that is still to be played to its end.
    pub fn pending_night(&self) -> Option<&Night> {
        self.nights.iter().find(|night| night.state != State::Open && night.secret.is_none())
    }

    /// The nights that make the table.
    pub fn counted_nights(&self) -> impl DoubleEndedIterator<Item = &Night> {
        self.nights.iter().filter(|night| night.state == State::Played && night.void_reason.is_none())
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
        let night = Some(self.night(number)?).filter(|night| night.state == State::Played);
        night.ok_or_else(|| Error::input(format_args!("night {number} has not been played to its end")))
    }

    pub fn bot_of(&self, version: usize) -> &Bot {
        &self.bots[self.versions[version].bot]
    }
}

impl Bot {
    pub fn newest_version(&self) -> usize {
        *self.versions.last().expect("a bot has a version")
    }
}

impl Night {
    pub fn field(&self) -> Vec<usize> {
        self.entries.iter().map(|entry| entry.version).collect()
    }

    /// Whether it has just what its state calls for.
    fn fits(&self, number: u32, last: u32) -> bool {
        let (is_open, is_played) = (self.state == State::Open, self.state == State::Played);
        let is_closed_whole = self.entries.len() >= 2 && self.entries_hash.is_some();
        (self.number, is_open) == (number, number == last)
            && if is_open { self.entries.is_empty() && self.secret.is_none() } else { is_closed_whole }
            && self.secret.is_some() == (is_played || self.void_reason.is_some())
            && self.entries.iter().all(|entry| entry.placing.is_some() == is_played)
    }
}

fn read_bot(row: &Row<'_>) -> rusqlite::Result<(usize, Bot)> {
    let statuses = [
        ("entered", Status::Entered),
        ("withdrawn", Status::Withdrawn),
        ("disqualified", Status::Disqualified),
    ];
    let (name, author, status) = (row.get("name")?, row.get("author")?, one_of(row, "status", &statuses)?);
    Ok((row.get("id")?, Bot { name, author, status, reason: row.get("reason")?, versions: Vec::new() }))
}

fn read_version(row: &Row<'_>) -> rusqlite::Result<(usize, Version)> {
    let code = match row.get::<_, Option<String>>("sha256")? {
        // It becomes part of a path.
        Some(sha256) if sha256.bytes().all(|byte| byte.is_ascii_hexdigit()) => BotRecord::Wasm { sha256 },
        _ => BotRecord::Compiled { bot: row.get("house_bot")?, version: row.get("house_version")? },
    };
    Ok((
        row.get("id")?,
        Version { bot: row.get("bot")?, number: 0, code, submitted_at: row.get("submitted_at")? },
    ))
}

fn read_night(row: &Row<'_>) -> rusqlite::Result<Night> {
    let states = [
        ("open", State::Open),
        ("closed", State::Closed),
        ("playing", State::Playing),
        ("played", State::Played),
    ];
    Ok(Night {
        number: row.get("number")?,
        state: one_of(row, "state", &states)?,
        commitment: row.get("commitment")?,
        event: row.get::<_, Option<String>>("event")?.unwrap_or_default(),
        entries_hash: row.get("entries_hash")?,
        beacon: row.get("beacon")?,
        secret: row.get("secret")?,
        void_reason: row.get("void_reason")?,
        entries: Vec::new(),
    })
}

/// By position, since there are many.
fn read_entry(row: &Row<'_>) -> rusqlite::Result<(usize, Entry)> {
    let placing = |rank| -> rusqlite::Result<Placing> {
        let (games, hands, faults) = (row.get(3)?, row.get(4)?, row.get(5)?);
        Ok(Placing { rank, games, hands, faults, score: row.get(6)?, low: row.get(7)?, high: row.get(8)? })
    };
    let placing = row.get::<_, Option<usize>>(2)?.map(placing).transpose()?;
    Ok((row.get(0)?, Entry { version: row.get(1)?, placing }))
}

fn one_of<T: Copy>(row: &Row<'_>, column: &str, choices: &[(&str, T)]) -> rusqlite::Result<T> {
    let word: String = row.get(column)?;
    let choice = choices.iter().find(|(known, _)| *known == word).map(|&(_, choice)| choice);
    choice.ok_or_else(|| {
        rusqlite::types::FromSqlError::Other(format!("`{column}` cannot be {word}").into()).into()
    })
}
