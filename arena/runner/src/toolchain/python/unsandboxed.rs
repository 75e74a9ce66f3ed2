//! A source bot as a command bot in the user's own Python.

use std::fs;
use std::path::{Path, PathBuf};

use super::runtime_files;
use crate::error::{Error, Result};
use crate::event::{CommandLine, Limits};
use crate::platform::can_name_a_file;
use crate::players::sha256_of;
use crate::source::{Links, Source, entry_in, has_extension, network_file};
use crate::text::excerpt;
use crate::toolchain::job::write;
use crate::toolchain::make_folder_of;
use crate::toolchain::tools::{install_once, system_python};

/// The rest of the sandbox's files would not work here, or would hide the user's own packages.
const PACKAGES: [&str; 2] = ["holdem/", "holdem_dialects/"];
const LAUNCHER: &str = "holdem_dialects/__main__.py";

/// A folder or a `.py` file plays where it is, and a `.zip` is unpacked into the cache. A network has no
/// command.
pub(crate) fn command_of(path: &Path) -> Result<Option<CommandLine>> {
    if network_file(path).is_some() {
        return Ok(None);
    }
    let (folder, entry) = if path.is_dir() {
        (path.to_owned(), entry_in(path).map_err(|error| error.in_file(path))?)
    } else if has_extension(path, "zip") {
        let source = Source::read(path, Limits::MOST_MB, Links::InsideOnly)?;
        if source.is_network() {
            return Ok(None);
        }
        let Source { entry, files } = source;
        (cached("bot", files.iter().map(|(name, bytes)| (&**name, &**bytes)).collect())?, entry)
    } else {
        fs::metadata(path).map_err(|cause| Error::reading(path, cause))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        (path.parent().unwrap_or(Path::new("")).to_owned(), name)
    };
    let ours = runtime_files().filter(|(name, _)| PACKAGES.iter().any(|package| name.starts_with(package)));
    let launcher =
        cached("dialects", ours.map(|(name, text)| (name, text.as_bytes())).collect())?.join(LAUNCHER);
    CommandLine::new(
        vec![system_python().to_owned(), launcher.to_string_lossy().into_owned(), entry],
        &folder,
    )
    .map(Some)
}

/// A folder with these files, named by their hash, so that a stopped run resumes with the same ones.
fn cached(kind: &str, files: Vec<(&str, &[u8])>) -> Result<PathBuf> {
    let hash_of = |bytes: &[u8]| sha256_of(bytes).expect("a slice can always be read");
    let listing: String =
        files.iter().flat_map(|(name, bytes)| [hash_of(name.as_bytes()), hash_of(bytes)]).collect();
    let name = format!("{kind}-{}", &hash_of(listing.as_bytes())[..24]);
    let is_whole = |folder: &Path| Ok(files.iter().all(|(name, _)| folder.join(name).is_file()));
    install_once(&|_| {}, &name, kind, is_whole, |folder| {
        files.iter().try_for_each(|(name, bytes)| {
            let path = folder.join(name);
            // Such as `aux.py` on Windows, or two names that differ only in case.
            if !name.split('/').all(can_name_a_file) || path.exists() {
                let problem = "cannot be unpacked on this system; rename it, or play the bot in the sandbox";
                return Err(Error::input(format_args!("`{}` {problem}", excerpt(name))));
            }
            make_folder_of(&path).and_then(|()| write(&path, bytes))
        })
    })
}
