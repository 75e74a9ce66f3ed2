//! Which files are part of a bot that is an ONNX network. Only the sandbox parses them.
//!
//! A training script's folder holds checkpoints and logs too, so nothing is taken that the bot cannot use.

use std::fs;
use std::path::{Path, PathBuf};

use super::folder::{Links, check_link, is_clutter_name};
use super::{Files, Source, has_extension};
use crate::error::{Error, Result};
use crate::event::{NETWORK_FILE, entry_file};

const SETTINGS_FILE: &str = "policy.toml";

/// The ONNX file, if the path is one or is a network's folder.
pub(crate) fn network_file(path: &Path) -> Option<PathBuf> {
    match path.is_dir() {
        true => (entry_file(path) == Some(NETWORK_FILE)).then(|| path.join(NETWORK_FILE)),
        false => has_extension(path, "onnx").then(|| path.to_owned()),
    }
}

/// Reads the `network` of the bot at `path`, and what belongs to it in the same folder.
pub(super) fn read(path: &Path, network: &Path, mut files: Files, links: Links) -> Result<Source> {
    let folder = network.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if path != network {
        check_link(network, folder, links)?;
    }
    files.add_from_disk(NETWORK_FILE.to_owned(), network)?;
    let candidates = if network.ends_with(NETWORK_FILE) {
        names_in(folder)?
    } else {
        // The other networks in this folder may be other authors'.
        let name = network.file_name().unwrap_or_default().to_string_lossy();
        vec![SETTINGS_FILE.to_owned(), format!("{name}.data")]
    };
    for name in candidates {
        let file = folder.join(&name);
        if is_used_by(&files.read[NETWORK_FILE], &name) && file.exists() {
            check_link(&file, folder, links)?;
            files.add_from_disk(name, &file)?;
        }
    }
    Ok(Source { entry: NETWORK_FILE.to_owned(), files: files.read })
}

/// Whether a file beside the network is its settings, or holds its weights. A network has the names of its
/// side files in it as plain text.
pub(super) fn is_used_by(network: &[u8], name: &str) -> bool {
    let is_side_file = (name.ends_with(".data") || name.ends_with(".onnx_data")) && !name.contains('/');
    name == SETTINGS_FILE || (is_side_file && memchr::memmem::find(network, name.as_bytes()).is_some())
}

fn names_in(folder: &Path) -> Result<Vec<String>> {
    let names = fs::read_dir(folder).and_then(|entries| {
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    });
    let mut names: Vec<String> = names.map_err(|cause| Error::reading(folder, cause))?;
    names.retain(|name| !is_clutter_name(name));
    names.sort();
    Ok(names)
}
