//! A league: one folder that holds a season's rules, bots, nights and table. `docs/guide/league.md` is
//! the specification.
//!
//! The database decides what has happened. Files are written before the transaction that names
//! them, so a crash leaves at worst a file that nothing refers to.

mod about;
mod admission;
mod beacon;
mod bulk_submit;
pub mod challenges;
mod close_entries;
mod collusion;
mod costs;
mod database;
mod estimate;
mod files;
mod finals;
mod grades;
mod invites;
mod kept_upload;
mod modules;
mod names;
mod night;
mod night_exclusion;
mod night_seed;
mod pending_submission;
mod permissions;
mod publish;
mod recheck_entries;
mod reports;
mod results;
mod roster;
mod rules;
mod schedule;
mod season;
mod snapshot;
mod sources;
mod standings;
mod state;
mod students;
mod submission;
mod teams;
mod time_limit;
mod verify;
mod withdrawal;

use std::fs::{self, File};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use holdem_runner::error::{Error, Result};
use holdem_runner::records::{is_free, is_hidden, write_atomically};

pub use beacon::Beacon;
pub use bulk_submit::read_folder;
pub use collusion::{CollusionReport, Pair, Pattern};
use database::Database;
use files::{make_folder, read_json, remove_if_present, sync_tree, write_durably};
pub use finals::is_held_final;
pub use grades::{GradeRow, Grades};
pub use invites::{Invitation, Invites, RosterInvitations};
pub use kept_upload::{KeptUpload, UploadedCode};
pub use night::{NightLock, NightOptions};
pub(crate) use pending_submission::SubmissionInProgressLock;
pub use reports::{NightReport, ScheduleReport, SeasonReport, SubmissionReport};
pub use roster::{Roster, read_roster};
pub use rules::Rules;
pub use schedule::{Schedule, ScheduleChange};
pub use snapshot::{NightProgress, Snapshot};
pub use sources::SourceRow;
pub use standings::{NightRow, SeasonRow, SeasonTable};
pub use state::{Bot, Final, LeagueState, Night, NightPhase, Status};
pub use submission::{Submission, Upload, Verdict};

const NIGHTS_FOLDER: &str = "nights";

pub struct League {
    folder: PathBuf,
    database: Database,
}

impl League {
    /// Makes a league in a new or empty folder, with entries open for night 1.
    pub fn create(
        folder: &Path,
        rules: &Rules,
        bots_per_author: NonZeroU32,
        ranks_baselines: bool,
    ) -> Result<Self> {
        if folder.as_os_str().is_empty() {
            return Err(Error::input("the league's folder needs a name"));
        }
        if !is_free(folder) {
            let problem =
                "already exists, and a league never overwrites anything; choose a new or empty folder";
            return Err(Error::input(problem).in_file(folder));
        }
        make_folder(folder)?;
        // Of two that found the folder empty, only one can make this file.
        let path = folder.join(database::FILE_NAME);
        File::create_new(&path).map_err(|cause| Error::writing(&path, cause))?;
        let fill = || {
            write_atomically(&folder.join(rules::FILE_NAME), rules.text().as_bytes())?;
            let league =
                Self { folder: folder.to_owned(), database: Database::connect(&path, database::MIGRATIONS)? };
            league.database.write(|| {
                league.database.execute("INSERT INTO league VALUES (?, 0)", [bots_per_author.get()])?;
                league.database.execute("UPDATE season SET ranks_baselines = ?", [ranks_baselines])?;
                league.open_night(1)?;
                league.write_table().map(drop)
            })?;
            Ok(league)
        };
        fill().inspect_err(|_| {
            let _ = fs::remove_dir_all(folder.join(night_seed::SECRETS_FOLDER));
            for name in [database::FILE_NAME, rules::FILE_NAME, standings::FILE_NAME] {
                let _ = fs::remove_file(folder.join(name));
            }
        })
    }

    pub fn open(folder: &Path) -> Result<Self> {
        if !Self::is_at(folder) {
            let problem = "is not a league, since it has no league.db; create one with `arena league init`";
            return Err(Error::input(problem).in_file(folder));
        }
        let database = Database::open(&folder.join(database::FILE_NAME), database::MIGRATIONS)?;
        // A database that cannot say is reported as damaged when it is read.
        let is_own = database.rows("SELECT NOT published FROM league", [], |row| row.get::<_, bool>(0));
        if is_own.is_ok_and(|rows| rows == [true]) {
            permissions::restrict_all(folder);
        }
        Ok(Self { folder: folder.to_owned(), database })
    }

    pub fn is_at(folder: &Path) -> bool {
        folder.join(database::FILE_NAME).exists()
    }

    pub fn league_state(&self) -> Result<LeagueState> {
        self.database.read(|| LeagueState::load(&self.database))
    }

    pub fn event_file(&self) -> PathBuf {
        self.folder.join(rules::FILE_NAME)
    }

    /// An ordinary run folder. Until the night is played, its seed and cards are secret.
    pub fn night_folder(&self, number: u32) -> PathBuf {
        self.folder.join(NIGHTS_FOLDER).join(number.to_string())
    }

    /// Makes one change, which sees all earlier ones and lands whole or not at all.
    fn change<T>(&self, change: impl FnOnce(&LeagueState) -> Result<T>) -> Result<T> {
        self.database.write(|| change(&self.unpublished_state()?))
    }

    /// The league's state. Fails for a published copy.
    fn unpublished_state(&self) -> Result<LeagueState> {
        let league_state = self.league_state()?;
        if league_state.is_published {
            let problem = "is a published copy, which can only be read; use the league's original folder";
            return Err(Error::input(problem).in_file(&self.folder));
        }
        Ok(league_state)
    }
}
