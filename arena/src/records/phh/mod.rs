//! The PHH hand history format (`.phh`, `.phhs`): reading its files, and writing our hands in it.

mod action;
mod amount;
mod chunks;
mod hand;
mod identity;
mod stakes;
mod table;
mod write;

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::{Error, Result};
pub(crate) use action::{Act, Cards};
pub(crate) use amount::{Amount, FINE, Scale};
pub(crate) use chunks::read;
pub(crate) use hand::{Parsed, PhhHand};
pub(crate) use identity::{Identity, deal_id};
pub(crate) use write::write;

pub(crate) fn is_phh(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        extension.eq_ignore_ascii_case("phh") || extension.eq_ignore_ascii_case("phhs")
    })
}

/// The PHH files in `folder` and below it, in the order of their paths. Hidden ones are left out.
pub(crate) fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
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
