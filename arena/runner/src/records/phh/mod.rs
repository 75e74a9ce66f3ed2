//! The PHH hand history format (`.phh`, `.phhs`): reading its files, and writing our hands in it.

mod action;
mod amount;
mod chunks;
mod fields;
mod identity;
mod parse_hand;
mod stakes;
mod write;

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::{Error, Result};
pub use action::{Cards, PhhAction};
pub use amount::{Amount, DecimalsPerChip, FINE};
pub use chunks::read;
pub use identity::{Identity, deal_id};
pub use parse_hand::{ParsedHand, PhhHand};
pub use write::write;

pub fn is_phh(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        extension.eq_ignore_ascii_case("phh") || extension.eq_ignore_ascii_case("phhs")
    })
}

/// The PHH files in `folder` and below it, in the order of their paths. Hidden ones are left out.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(visible) {
        let path = entry.map_err(|cause| Error::reading(folder, cause.into()))?.into_path();
        if is_phh(&path) && path.is_file() {
            files.push(path);
        }
    }
    Ok(files)
}
