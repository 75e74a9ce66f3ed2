//! The copy that entrants may see. Only what is named here goes into it.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use super::database::{self, Database};
use super::draw::SECRETS_FOLDER;
use super::{Book, League, NIGHTS_FOLDER, Night, State, is_hidden, make_folder};
use crate::error::{Error, Result};
use crate::players::sha256_of;
use crate::records::{BOTS_FOLDER, Ledger, copy_whole, journal, manifest, module_path, standings};

impl League {
    /// Makes `out`, or brings an earlier copy of this league up to date. Returns how many nights it holds.
    pub fn publish(&self, out: &Path, with_bots: bool) -> Result<usize> {
        self.check_target(out)?;
        make_folder(out)?;
        // The database first: it marks the folder as ours, and says which nights are no longer secret.
        self.copy_database(&out.join(database::FILE_NAME))?;
        let copy = League::open(out)?;
        let book = copy.book()?;
        copy_whole(&self.event_file(), &copy.event_file())?;

        let played: Vec<_> = book.nights.iter().filter(|night| night.state == State::Played).collect();
        if with_bots && !played.is_empty() {
            // Only those that have played: next night's bots are still their authors' secret.
            make_folder(&out.join(BOTS_FOLDER))?;
            for sha256 in book.modules(played.iter().flat_map(|night| night.field())) {
                update(&self.module_file(sha256), &copy.module_file(sha256))?;
            }
        } else {
            remove_modules(&book, out)?;
        }
        for night in &played {
            let (from, to) = (self.night_folder(night.number), copy.night_folder(night.number));
            make_folder(&to)?;
            // Cash has no finishes.
            let ledgers = Ledger::ALL
                .into_iter()
                .filter(|&ledger| ledger != Ledger::Finishes || from.join(ledger.file_name()).exists());
            for name in ledgers.map(Ledger::file_name).chain([
                journal::FILE_NAME,
                standings::FILE_NAME,
                manifest::FILE_NAME,
            ]) {
                update(&from.join(name), &to.join(name))?;
            }
            if with_bots {
                copy.lend_modules(&book, &night.field(), &to)?;
            } else {
                remove_modules(&book, &to)?;
            }
        }
        copy.write_table().map(|_| played.len())
    }

    fn check_target(&self, out: &Path) -> Result<()> {
        let own = self.own_book()?;
        if out.as_os_str().is_empty() {
            return Err(Error::input("the published folder needs a name"));
        }
        let refuse =
            |problem: &str| Err(Error::input(problem).adding("choose a new or empty folder").in_file(out));
        let (league, target) = (resolved(&self.folder), resolved(out));
        if [NIGHTS_FOLDER, BOTS_FOLDER, SECRETS_FOLDER].iter().any(|own| target.starts_with(league.join(own)))
        {
            return refuse("is among the league's own files");
        }
        let draft = Path::new(database::FILE_NAME).with_added_extension("new");
        let is_debris = |entry: std::io::Result<fs::DirEntry>| {
            entry.is_ok_and(|entry| entry.file_name() == draft.as_os_str() || is_hidden(&entry.path()))
        };
        if fs::read_dir(out).map_or_else(|_| !out.exists(), |mut entries| entries.all(is_debris)) {
            return Ok(());
        }
        let earlier = League::open(out).and_then(|copy| copy.book()).ok();
        let Some(copy) =
            earlier.filter(|copy| copy.is_published && copy.nights[0].commitment == own.nights[0].commitment)
        else {
            return refuse("holds something other than a published copy of this league");
        };
        // As after a backup is restored. What entrants have seen is never quietly taken back.
        let is_ours =
            |night: &Night| own.played_night(night.number).is_ok_and(|own| own.seed() == night.seed());
        match copy.nights.iter().find(|night| night.state == State::Played && !is_ours(night)) {
            Some(night) => refuse(&format!("shows a night {} that this league has not played", night.number)),
            None => Ok(()),
        }
    }

    /// The database never holds an unrevealed secret, so all of it can go.
    fn copy_database(&self, path: &Path) -> Result<()> {
        let draft = path.with_added_extension("new");
        let copy = || {
            fs::write(&draft, []).map_err(|cause| Error::writing(path, cause))?;
            let target = Path::new(".").join(&draft);
            self.database.execute("VACUUM INTO CAST(? AS TEXT)", [target.as_os_str().as_encoded_bytes()])?;
            Database::open(&draft)?.execute("UPDATE league SET published = 1", [])?;
            fs::rename(&draft, path).map_err(|cause| Error::writing(path, cause))
        };
        copy().inspect_err(|_| drop(fs::remove_file(&draft)))
    }
}

/// A file that is right already is left alone, so that tools which upload the copy skip it.
fn update(from: &Path, to: &Path) -> Result<()> {
    let hash = |path: &Path| File::open(path).and_then(|file| sha256_of(BufReader::new(file))).ok();
    if hash(to).is_some_and(|copied| Some(copied) == hash(from)) { Ok(()) } else { copy_whole(from, to) }
}

/// They may be left from a copy that had them. Any other file is not ours to remove.
fn remove_modules(book: &Book, folder: &Path) -> Result<()> {
    let paths =
        book.modules(0..book.versions.len()).into_iter().map(|sha256| folder.join(module_path(sha256)));
    for path in paths.filter(|path| path.exists()) {
        fs::remove_file(&path).map_err(|cause| Error::writing(&path, cause))?;
    }
    // This fails unless it is empty.
    let _ = fs::remove_dir(folder.join(BOTS_FOLDER));
    Ok(())
}

/// Without links or dots, as far as the path exists yet.
fn resolved(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let existing = path
        .ancestors()
        .find_map(|start| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?)));
    existing.unwrap_or(path)
}
