//! The copy that entrants may see. Only what is named here goes into it.

use std::fs::{self, File};
use std::io::{BufReader, BufWriter};
use std::path::{Path, PathBuf};

use holdem_runner::error::{Error, Result};
use holdem_runner::platform::rename;
use holdem_runner::players::sha256_of;
use holdem_runner::records::journal::{self, Journal};
use holdem_runner::records::{
    BOTS_FOLDER, RunFile, copy_atomically, faults, is_free_except, manifest, module_path, standings,
    write_atomically,
};
use holdem_sdk::Format;

use super::database::{self, Database};
use super::{
    League, LeagueState, NIGHTS_FOLDER, Night, NightPhase, make_folder, permissions, remove_if_present,
};

/// The database's draft and SQLite's journal of it, and then the same as earlier arenas named them.
const DATABASE_DRAFTS: [&str; 4] =
    [".league.db.new", ".league.db.new-journal", "league.db.new", "league.db.new-journal"];

pub struct PublishResult {
    pub nights: usize,
    /// The files that neither the league nor an earlier copy has, by their paths in the league.
    pub missing: Vec<PathBuf>,
}

impl League {
    /// Makes `out`, or brings an earlier copy of this league up to date.
    pub fn publish(&self, out: &Path, with_bots: bool) -> Result<PublishResult> {
        let own = self.unpublished_state()?;
        self.check_target(&own, out)?;
        make_folder(out)?;
        // In a new folder the database comes first, since it marks the folder as ours. In an earlier
        // copy it comes after the nights, so that its readers never hear of a night that is not there.
        let mut missing = Vec::new();
        let mut copied = Vec::new();
        if League::is_at(out) {
            for night in played_nights(&own) {
                self.copy_night(night, out, &mut missing)?;
                copied.push(night.number);
            }
        }
        self.copy_database(out)?;
        let copy = League::open(out)?;
        let league_state = copy.league_state()?;
        update(&self.event_file(), &copy.event_file())?;
        match self.about_file() {
            about if about.exists() => update(&about, &copy.about_file())?,
            _ => remove_if_present(&copy.about_file())?,
        }
        for night in played_nights(&league_state).filter(|night| !copied.contains(&night.number)) {
            self.copy_night(night, out, &mut missing)?;
        }

        if with_bots {
            self.copy_modules(&league_state, &copy, &mut missing)?;
        } else {
            remove_modules(&league_state, out)?;
            played_nights(&league_state)
                .try_for_each(|night| remove_modules(&league_state, &copy.night_folder(night.number)))?;
        }
        copy.write_table()?;
        Ok(PublishResult { nights: played_nights(&league_state).count(), missing })
    }

    /// A file that the league has lost or damaged stays as the copy has it.
    fn copy_night(&self, night: &Night, out: &Path, missing: &mut Vec<PathBuf>) -> Result<()> {
        let from = self.night_folder(night.number);
        let to = out.join(NIGHTS_FOLDER).join(night.number.to_string());
        if is_absent(&from) && is_absent(&to) {
            missing.push(from);
            return Ok(());
        }
        make_folder(&to)?;
        let holder = |name| [&from, &to].into_iter().find(|folder| !is_absent(&folder.join(name)));
        let faults = RunFile::Faults.file_name();
        match holder(faults) {
            Some(folder) => {
                copy_faults(&folder.join(faults), holder(journal::FILE_NAME).unwrap_or(&from), &to)?
            }
            None => missing.push(from.join(faults)),
        }
        let is_cash = self.rules_of(night).with_placeholders()?.format() == Format::Cash;
        let run_files =
            [RunFile::Hands, RunFile::Games].into_iter().chain((!is_cash).then_some(RunFile::Finishes));
        let journal = Journal::open(&to)?;
        let lengths = journal.entry(journal.games())?.map(|last| last.lengths);
        for run_file in run_files {
            let [from, to] = [&from, &to].map(|folder| folder.join(run_file.file_name()));
            let is_whole = |path: &Path| {
                path.metadata()
                    .is_ok_and(|file| lengths.is_some_and(|lengths| file.len() == lengths[run_file]))
            };
            if is_whole(&from) || !is_whole(&to) {
                update_if_kept(from, &to, missing)?;
            }
        }
        for name in [standings::FILE_NAME, manifest::FILE_NAME] {
            update_if_kept(from.join(name), &to.join(name), missing)?;
        }
        Ok(())
    }

    /// Copies the modules that have played. The next night's are still their authors' secret.
    fn copy_modules(
        &self,
        league_state: &LeagueState,
        copy: &League,
        missing: &mut Vec<PathBuf>,
    ) -> Result<()> {
        for sha256 in league_state.modules(played_nights(league_state).flat_map(Night::field)) {
            make_folder(&copy.folder.join(BOTS_FOLDER))?;
            update_if_kept(self.module_file(sha256), &copy.module_file(sha256), missing)?;
        }
        for night in played_nights(league_state) {
            let folder = copy.night_folder(night.number);
            if !folder.exists() {
                continue;
            }
            make_folder(&folder.join(BOTS_FOLDER))?;
            for sha256 in league_state.modules(night.field().into_iter()) {
                let module = copy.module_file(sha256);
                let link = folder.join(module_path(sha256));
                if module.exists() && fs::hard_link(&module, &link).is_err() {
                    update(&module, &link)?;
                }
            }
        }
        Ok(())
    }

    fn check_target(&self, own: &LeagueState, out: &Path) -> Result<()> {
        if out.as_os_str().is_empty() {
            return Err(Error::input("the published folder needs a name"));
        }
        let refuse =
            |problem: &str| Err(Error::input(problem).adding("choose a new or empty folder").in_file(out));
        let (league, target) = (resolved(&self.folder), resolved(out));
        if permissions::FOLDERS.iter().any(|own| target.starts_with(league.join(own))) {
            return refuse("is among the league's own files");
        }
        if is_free_except(out, |entry| DATABASE_DRAFTS.iter().any(|&draft| entry.file_name() == draft)) {
            return Ok(());
        }
        let earlier = League::open(out).and_then(|copy| copy.league_state()).ok();
        let Some(copy) =
            earlier.filter(|copy| copy.is_published && copy.nights[0].commitment == own.nights[0].commitment)
        else {
            return refuse("contains something other than a published copy of this league");
        };
        // As after a backup is restored. What entrants have seen is never quietly taken back.
        let is_ours =
            |night: &Night| own.played_night(night.number).is_ok_and(|own| own.seed() == night.seed());
        match copy.nights.iter().find(|night| night.state == NightPhase::Played && !is_ours(night)) {
            Some(night) => refuse(&format!("shows a night {} that this league has not played", night.number)),
            None => Ok(()),
        }
    }

    /// The database never holds an unrevealed secret, so all of it can go.
    fn copy_database(&self, out: &Path) -> Result<()> {
        DATABASE_DRAFTS.iter().try_for_each(|draft| remove_if_present(&out.join(draft)))?;
        let path = &out.join(database::FILE_NAME);
        let draft = out.join(DATABASE_DRAFTS[0]);
        let copy = || {
            fs::write(&draft, []).map_err(|cause| Error::writing(path, cause))?;
            let target = Path::new(".").join(&draft);
            self.database.execute("VACUUM INTO CAST(? AS TEXT)", [target.as_os_str().as_encoded_bytes()])?;
            Database::open(&draft, database::MIGRATIONS)?.execute("UPDATE league SET published = 1", [])?;
            rename(&draft, path).map_err(|cause| Error::writing(path, cause))
        };
        copy().inspect_err(|_| drop(fs::remove_file(&draft)))
    }
}

fn played_nights(league_state: &LeagueState) -> impl Iterator<Item = &Night> {
    league_state.nights.iter().filter(|night| night.state == NightPhase::Played)
}

/// Copies `faults.csv` without its details, which quote a bot's output and are for its author alone.
fn copy_faults(from: &Path, journal_folder: &Path, to: &Path) -> Result<()> {
    let withheld = tempfile::NamedTempFile::new()
        .map_err(|cause| Error::host(format_args!("a temporary file cannot be made: {cause}")))?;
    let journal = faults::withhold_details(from, &Journal::open(journal_folder)?, BufWriter::new(&withheld))?;
    let path = to.join(RunFile::Faults.file_name());
    update(withheld.path(), &path)?;
    // An earlier arena that was killed may have left the details in its draft.
    remove_if_present(&path.with_added_extension("new"))?;
    let path = to.join(journal::FILE_NAME);
    if fs::read(&path).unwrap_or_default() == journal { Ok(()) } else { write_atomically(&path, &journal) }
}

fn update_if_kept(from: PathBuf, to: &Path, missing: &mut Vec<PathBuf>) -> Result<()> {
    if !is_absent(&from) {
        return update(&from, to);
    }
    missing.extend(is_absent(to).then_some(from));
    Ok(())
}

/// True for an emptied file too. False for one that cannot be reached, which is an error when it is read.
fn is_absent(path: &Path) -> bool {
    matches!(path.try_exists(), Ok(false))
        || path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0)
}

/// A file that is right already is left alone, so that tools which upload the copy skip it.
fn update(from: &Path, to: &Path) -> Result<()> {
    let hash = |path: &Path| File::open(path).and_then(|file| sha256_of(BufReader::new(file))).ok();
    if hash(to).is_some_and(|copied| Some(copied) == hash(from)) { Ok(()) } else { copy_atomically(from, to) }
}

/// Removes the modules and drafts that an earlier copy left, and no other file.
fn remove_modules(league_state: &LeagueState, folder: &Path) -> Result<()> {
    let modules = league_state.modules(0..league_state.versions.len());
    for entry in fs::read_dir(folder.join(BOTS_FOLDER)).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let sha256 = name.trim_start_matches('.').trim_end_matches(".new").strip_suffix(".wasm");
        if sha256.is_some_and(|sha256| modules.contains(sha256)) {
            remove_if_present(&entry.path())?;
        }
    }
    // This fails unless it is empty.
    let _ = fs::remove_dir(folder.join(BOTS_FOLDER));
    Ok(())
}

/// The path with links and dots resolved, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let existing = path
        .ancestors()
        .find_map(|start| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?)));
    existing.unwrap_or(path)
}
