//! An SQLite file: its version, its transactions, and its errors in the arena's words.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use holdem_runner::error::{Error, Result};
use rusqlite::types::FromSqlError;
use rusqlite::{Connection, ErrorCode, OpenFlags, Params, Row, Transaction, TransactionBehavior};
use serde::de::DeserializeOwned;

pub(super) const FILE_NAME: &str = "league.db";
/// Each takes the schema to its next version. `tests/fixtures` has a league of each released one.
pub(super) const MIGRATIONS: &[&str] =
    &[include_str!("schema.sql"), include_str!("schema-2.sql"), include_str!("schema-3.sql")];
const APPLICATION_ID: i64 = i32::from_be_bytes(*b"Hold") as i64;
/// How long to wait for another process's transaction. None is open while bots play.
const BUSY_TIMEOUT: Duration = Duration::from_secs(120);

/// It keeps SQLite's rollback journal, so that at rest the one file is the whole database.
pub(super) struct Database {
    connection: Connection,
    path: PathBuf,
    migrations: &'static [&'static str],
}

impl Database {
    pub fn open(path: &Path, migrations: &'static [&'static str]) -> Result<Self> {
        let database = Self::open_without_integrity_check(path, migrations)?;
        let verdict = database.rows("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))?.concat();
        if verdict == "ok" { Ok(database) } else { Err(database.damaged("SQLite's integrity check failed")) }
    }

    /// For a file that is opened for each request, since that check reads all of it.
    pub fn open_without_integrity_check(path: &Path, migrations: &'static [&'static str]) -> Result<Self> {
        let database = Self::connect(path, migrations)?;
        if database.number("PRAGMA application_id")? != APPLICATION_ID {
            return Err(database.damaged("it is not a league's database"));
        }
        let (version, newest) = (database.schema_version()?, migrations.len() as i64);
        if !(1..=newest).contains(&version) {
            let problem = format_args!(
                "has schema version {version}, and this arena reads up to version {newest}; use a newer arena"
            );
            return Err(Error::input(problem).in_file(path));
        }
        Ok(database)
    }

    /// Connects to an existing file without checking its contents.
    pub fn connect(path: &Path, migrations: &'static [&'static str]) -> Result<Self> {
        let connect = || {
            // With a leading `./`, SQLite cannot take a folder named `file:...` for a URI.
            let connection =
                Connection::open_with_flags(Path::new(".").join(path), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            connection.busy_timeout(BUSY_TIMEOUT)?;
            // With less than EXTRA, a power cut can bring the journal back, and so undo a commit.
            connection.execute_batch(
                "PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF; PRAGMA synchronous = EXTRA",
            )?;
            Ok(Self { connection, path: path.to_owned(), migrations })
        };
        connect().map_err(|cause| explained(cause, path))
    }

    /// The file's schema version. Reading never upgrades it, since a copy may be read-only.
    pub fn schema_version(&self) -> Result<i64> {
        self.number("PRAGMA user_version")
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Runs `work` on a consistent snapshot of the database.
    pub fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.connection.is_autocommit() {
            self.transact(TransactionBehavior::Deferred, work)
        } else {
            work()
        }
    }

    /// Waits for other writers first, so that what `work` reads still holds when it commits.
    /// The schema is brought up to date in the same transaction.
    pub fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, || self.migrate().and_then(|()| work()))
    }

    pub fn execute(&self, sql: &str, parameters: impl Params) -> Result<()> {
        self.execute_each(sql, [parameters])
    }

    pub fn execute_each(&self, sql: &str, rows: impl IntoIterator<Item = impl Params>) -> Result<()> {
        let mut statement = self.checked(self.connection.prepare(sql))?;
        self.checked(rows.into_iter().try_for_each(|row| statement.execute(row).map(drop)))
    }

    pub fn rows<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.checked(self.connection.prepare(sql))?;
        self.checked(statement.query_map(parameters, read).and_then(Iterator::collect))
    }

    pub fn damaged(&self, cause: impl Display) -> Error {
        damaged(cause).in_file(&self.path)
    }

    fn migrate(&self) -> Result<()> {
        let missing = self.migrations.get(self.schema_version()? as usize..).unwrap_or_default();
        if missing.is_empty() {
            return Ok(());
        }
        let version = self.migrations.len();
        let stamps = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};");
        self.checked(self.connection.execute_batch(&(missing.concat() + &stamps)))
    }

    fn number(&self, pragma: &str) -> Result<i64> {
        Ok(self.rows(pragma, [], |row| row.get(0))?[0])
    }

    fn transact<T>(&self, behavior: TransactionBehavior, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let transaction = self.checked(Transaction::new_unchecked(&self.connection, behavior))?;
        let outcome = work()?;
        self.checked(transaction.commit()).map(|()| outcome)
    }

    fn checked<T>(&self, outcome: rusqlite::Result<T>) -> Result<T> {
        outcome.map_err(|cause| explained(cause, &self.path))
    }
}

/// The database has the same words for an enum's variants as the JSON.
pub(super) fn variant<T: DeserializeOwned>(row: &Row<'_>, column: &str) -> rusqlite::Result<T> {
    let word: String = row.get(column)?;
    let unknown = |_| FromSqlError::Other(format!("`{column}` cannot be {word}").into()).into();
    serde_json::from_value(word.as_str().into()).map_err(unknown)
}

fn explained(cause: rusqlite::Error, path: &Path) -> Error {
    match cause.sqlite_error_code() {
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure | ErrorCode::OutOfMemory) => {
            Error::host(format_args!("{cause}; the disk may be full, and the league was not changed"))
        }
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            Error::host("is locked by another program; close that, and try again")
        }
        Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied | ErrorCode::CannotOpen) => {
            Error::input(format_args!("{cause}; check its permissions, and those of its folder"))
        }
        _ => damaged(cause),
    }
    .in_file(path)
}

fn damaged(cause: impl Display) -> Error {
    Error::input(format_args!("is damaged: {cause}; restore the league from a copy of its folder"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_waits_until_the_disk_has_removed_the_journal() {
        const EXTRA: i64 = 3;
        let file = tempfile::NamedTempFile::new().unwrap();
        assert_eq!(
            Database::connect(file.path(), MIGRATIONS).unwrap().number("PRAGMA synchronous").unwrap(),
            EXTRA
        );
    }
}
