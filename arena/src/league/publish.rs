//! The copy that entrants may see. Only what is named here goes into it.

use std::fs;
use std::path::Path;

use super::database::{self, Database};
use super::modules::copy_whole;
use super::{League, State, make_folder};
use crate::error::{Error, Result};
use crate::records::{BOTS_FOLDER, Ledger, journal, manifest, standings};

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
        for night in &played {
            let (from, to) = (self.night_folder(night.number), copy.night_folder(night.number));
            make_folder(&to)?;
            let ledgers = Ledger::ALL
                .map(Ledger::file_name)
                .into_iter()
                .chain([journal::FILE_NAME, standings::FILE_NAME]);
            for name in ledgers.filter(|name| from.join(name).exists()).chain([manifest::FILE_NAME]) {
                update(&from.join(name), &to.join(name))?;
            }
            if with_bots {
                // Only those that have played: next night's bots are still their authors' secret.
                make_folder(&out.join(BOTS_FOLDER))?;
                for sha256 in book.modules(night.field().into_iter()) {
                    update(&self.module_file(sha256), &copy.module_file(sha256))?;
                }
                copy.lend_modules(&book, &night.field(), &to)?;
            } else {
                remove_modules(&to)?;
                remove_modules(out)?;
            }
        }
        copy.write_table().map(|_| played.len())
    }

    fn check_target(&self, out: &Path) -> Result<()> {
        let own = self.own_book()?;
        if out.as_os_str().is_empty() {
            return Err(Error::input("the published folder needs a name"));
        }
        let draft = Path::new(database::FILE_NAME).with_added_extension("new");
        let is_debris = |entry: std::io::Result<fs::DirEntry>| {
            entry.is_ok_and(|entry| entry.file_name() == draft.as_os_str())
        };
        let is_free = fs::read_dir(out).map_or_else(|_| !out.exists(), |mut entries| entries.all(is_debris));
        let earlier = League::open(out).and_then(|copy| copy.book());
        if is_free
            || earlier
                .is_ok_and(|copy| copy.is_published && copy.nights[0].commitment == own.nights[0].commitment)
        {
            return Ok(());
        }
        Err(Error::input(
            "holds something other than a published copy of this league; choose a new or empty folder",
        )
        .in_file(out))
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

/// A played night's files never change, so one of the right length is not copied again.
fn update(from: &Path, to: &Path) -> Result<()> {
    let len = |path: &Path| path.metadata().ok().map(|file| file.len());
    if to.exists() && len(from) == len(to) { Ok(()) } else { copy_whole(from, to) }
}

/// They may be left from a copy that had them.
fn remove_modules(folder: &Path) -> Result<()> {
    let path = folder.join(BOTS_FOLDER);
    if path.exists() {
        fs::remove_dir_all(&path).map_err(|cause| Error::writing(&path, cause))
    } else {
        Ok(())
    }
}
