//! The folders of a league that only its owner may read.

use std::path::{Path, PathBuf};

use holdem_runner::error::Result;
use holdem_runner::platform::restrict_to_owner;
use holdem_runner::records::BOTS_FOLDER;

use super::night_seed::SECRETS_FOLDER;
use super::{NIGHTS_FOLDER, challenges, make_folder};

/// They hold secrets, the cards of a night in play, and the authors' modules and logs.
pub(super) const FOLDERS: [&str; 4] = [SECRETS_FOLDER, NIGHTS_FOLDER, BOTS_FOLDER, challenges::FOLDER];

/// Creates one of the private folders.
pub(super) fn make(league: &Path, name: &str) -> Result<PathBuf> {
    let folder = league.join(name);
    make_folder(&folder)?;
    restrict(&folder);
    Ok(folder)
}

/// Makes the folders private in a league that was copied or restored with wider permissions.
pub(super) fn restrict_all(league: &Path) {
    FOLDERS.iter().for_each(|name| restrict(&league.join(name)));
}

/// Some file systems have no permissions, and that should not rule them out.
fn restrict(folder: &Path) {
    let _ = restrict_to_owner(folder);
}
