//! The challenges that wait, and those that are kept. Each change is one transaction.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use holdem_runner::error::{Error, Result};
use jiff::{SignedDuration, Timestamp};
use rusqlite::types::FromSqlError;
use rusqlite::{Params, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Challenge, ChallengeResult, FOLDER, Side};
use crate::league::database::{Database, variant};
use crate::league::files::try_lock_file;
use crate::league::schedule::this_second;
use crate::league::{names, permissions};

const MIGRATIONS: &[&str] = &[include_str!("schema.sql")];
const FILE_NAME: &str = "challenges.db";
const LOCK_FILE: &str = "playing.lock";
const MAX_WAITING: usize = 100;
const MAX_WAITING_OF_AN_AUTHOR: usize = 2;
/// How many of an author's latest are listed.
const MAX_LISTED: usize = 100;
const DAY: SignedDuration = SignedDuration::from_hours(24);
const IS_WAITING: &str = "state IN ('queued', 'playing')";

pub struct ChallengeQueue {
    folder: PathBuf,
    database: Database,
}

pub enum QueueRefusal {
    Full,
    TooManyWaiting,
    /// The author has used the day's quota, and may ask again after this long.
    Quota(Duration),
}

impl ChallengeQueue {
    /// `None` if nobody has asked for a challenge yet.
    pub fn open(league: &Path) -> Result<Option<Self>> {
        let folder = league.join(FOLDER);
        let path = folder.join(FILE_NAME);
        // An empty file is a database whose first transaction never ended.
        if !path.exists() || Database::connect(&path, MIGRATIONS)?.schema_version()? == 0 {
            return Ok(None);
        }
        Ok(Some(Self { folder, database: Database::open_without_integrity_check(&path, MIGRATIONS)? }))
    }

    pub fn open_or_create(league: &Path) -> Result<Self> {
        if let Some(queue) = Self::open(league)? {
            return Ok(queue);
        }
        let folder = permissions::make(league, FOLDER)?;
        let path = folder.join(FILE_NAME);
        match File::create_new(&path) {
            Err(cause) if cause.kind() != ErrorKind::AlreadyExists => Err(Error::writing(&path, cause)),
            _ => Ok(Self { folder, database: Database::connect(&path, MIGRATIONS)? }),
        }
    }

    pub fn add(&self, sides: &[Side; 2], per_day: NonZeroU32) -> Result<Result<Challenge, QueueRefusal>> {
        let [challenger, opponent] = sides.each_ref().map(|side| side.author.as_deref().map(names::key));
        self.database.write(|| {
            let now = this_second();
            let sql = format!("SELECT challenger FROM challenges WHERE {IS_WAITING}");
            let waiting = self.database.rows(&sql, [], |row| row.get::<_, Option<String>>(0))?;
            if waiting.iter().filter(|&author| *author == challenger).count() >= MAX_WAITING_OF_AN_AUTHOR {
                return Ok(Err(QueueRefusal::TooManyWaiting));
            }
            let filter = "challenger = ? AND asked_at > ? ORDER BY id DESC LIMIT 1 OFFSET ?";
            let oldest = self.select(filter, (&challenger, (now - DAY).to_string(), per_day.get() - 1))?.pop();
            if let Some(oldest) = oldest {
                let free_at = oldest.asked_at.parse::<Timestamp>().unwrap_or(now) + DAY;
                return Ok(Err(QueueRefusal::Quota(free_at.duration_since(now).unsigned_abs())));
            }
            if waiting.len() >= MAX_WAITING {
                return Ok(Err(QueueRefusal::Full));
            }
            let sql = "INSERT INTO challenges (asked_at, challenger, opponent, sides, state) VALUES (?, ?, ?, ?, 'queued')";
            self.database.execute(sql, (now.to_string(), &challenger, &opponent, json(sides)))?;
            Ok(Ok(self.select("id = last_insert_rowid()", [])?.remove(0)))
        })
    }

    pub fn get(&self, id: u32) -> Result<Option<Challenge>> {
        Ok(self.select("id = ?", [id])?.pop())
    }

    /// The latest in which the author has a bot, newest first.
    pub fn of_author(&self, author: &str) -> Result<Vec<Challenge>> {
        self.select(
            "challenger = ?1 OR opponent = ?1 ORDER BY id DESC LIMIT ?2",
            (names::key(author), MAX_LISTED),
        )
    }

    /// It holds the seed and every card, so no author may be given any of its files as they are.
    pub fn run_folder(&self, id: u32) -> PathBuf {
        self.folder.join(id.to_string())
    }

    /// The right to play challenges, unless another server has it.
    pub fn try_lock(&self) -> Result<Option<File>> {
        try_lock_file(&self.folder.join(LOCK_FILE))
    }

    /// The one that has waited longest. After a crash, that is the one that was in play.
    pub fn next(&self) -> Result<Option<Challenge>> {
        Ok(self.select(&format!("{IS_WAITING} ORDER BY id LIMIT 1"), [])?.pop())
    }

    pub fn set_playing(&self, id: u32, is_playing: bool) -> Result<()> {
        let state = if is_playing { "playing" } else { "queued" };
        self.database.execute("UPDATE challenges SET state = ? WHERE id = ?", (state, id))
    }

    pub fn set_failed(&self, id: u32, reason: &str) -> Result<()> {
        self.remove_run(id)?;
        self.database.execute("UPDATE challenges SET state = 'failed', error = ? WHERE id = ?", (reason, id))
    }

    pub fn set_done(&self, id: u32, result: &ChallengeResult) -> Result<()> {
        let files = walkdir::WalkDir::new(self.run_folder(id)).into_iter().flatten();
        let bytes: u64 = files.filter_map(|file| Some(file.metadata().ok()?.len())).sum();
        let sql = "UPDATE challenges SET state = 'done', result = ?, bytes = ? WHERE id = ?";
        self.database.execute(sql, (json(result), bytes, id))
    }

    /// Removes the oldest runs until the rest fit into `max_bytes`. A record without its run stays for 30 days.
    pub fn prune(&self, max_bytes: u64) -> Result<()> {
        let sql = "SELECT id FROM (SELECT id, sum(bytes) OVER (ORDER BY id DESC) AS total FROM challenges \
            WHERE bytes IS NOT NULL) WHERE total > ?";
        for id in self.database.rows(sql, [max_bytes], |row| row.get(0))? {
            // The files first, so that a crash leaves none that nothing counts.
            self.remove_run(id)?;
            self.database.execute("UPDATE challenges SET bytes = NULL WHERE id = ?", [id])?;
        }
        let sql = format!("DELETE FROM challenges WHERE bytes IS NULL AND NOT {IS_WAITING} AND asked_at < ?");
        self.database.execute(&sql, [(this_second() - 30 * DAY).to_string()])
    }

    pub(super) fn remove_run(&self, id: u32) -> Result<()> {
        let folder = self.run_folder(id);
        match fs::remove_dir_all(&folder) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::writing(&folder, cause)),
            _ => Ok(()),
        }
    }

    fn select(&self, filter: &str, parameters: impl Params) -> Result<Vec<Challenge>> {
        self.database.rows(&format!("SELECT * FROM challenges WHERE {filter}"), parameters, read_challenge)
    }
}

fn read_challenge(row: &Row<'_>) -> rusqlite::Result<Challenge> {
    Ok(Challenge {
        id: row.get("id")?,
        asked_at: row.get("asked_at")?,
        state: variant(row, "state")?,
        bots: from_json(&row.get::<_, String>("sides")?)?,
        result: row.get::<_, Option<String>>("result")?.as_deref().map(from_json).transpose()?,
        error: row.get("error")?,
        has_hands: row.get::<_, Option<u64>>("bytes")?.is_some(),
    })
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a challenge is plain data")
}

fn from_json<T: DeserializeOwned>(text: &str) -> rusqlite::Result<T> {
    serde_json::from_str(text).map_err(|cause| FromSqlError::Other(cause.into()).into())
}
