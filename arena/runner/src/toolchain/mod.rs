//! Starting a bot from a kit, and building it into a `.wasm` file.

mod c;
mod job;
mod js;
mod language;
mod python;
mod rust;
mod starters;
mod tools;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use crate::error::{Error, Result};
use crate::records::write_atomically;
use job::BuildJob;
pub use language::Language;

/// What a build writes, and what a starter's event enters.
pub const MODULE_FILE: &str = "bot.wasm";
pub const EVENT_FILE: &str = "event.toml";

/// Writes a starter and its kit into `folder`, and returns the names of the files.
pub fn scaffold(folder: &Path, language: Language) -> Result<Vec<String>> {
    let files = starters::files(language);
    let mut paths = files.keys().map(|name| folder.join(name));
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        return Err(Error::input("already exists, so nothing was written; name a new folder").in_file(&taken));
    }
    let mut made = Vec::new();
    let written = files.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        make_folder_of(&path)?;
        let mut file = File::create_new(&path).map_err(|cause| Error::writing(&path, cause))?;
        made.push(path.clone());
        file.write_all(text.as_bytes()).map_err(|cause| Error::writing(&path, cause))
    });
    // Half a starter would make the same command refuse the folder.
    written.inspect_err(|_| made.iter().for_each(|path| drop(fs::remove_file(path))))?;
    Ok(files.into_keys().collect())
}

/// Builds the bot in `folder` into `out`, and returns its size. A failed build leaves `out` as it was.
///
/// `log` gets progress and the tools' own output, a line at a time.
pub fn build(folder: &Path, language: Language, out: &Path, log: &dyn Fn(&str)) -> Result<u64> {
    if out.extension().is_none_or(|extension| extension != "wasm") {
        return Err(Error::input("a bot's file must end in .wasm").in_file(out));
    }
    let job = BuildJob::new(folder, log)?;
    let built = match language {
        Language::Rust => rust::build(&job),
        Language::Python => python::build(&job),
        Language::Js => js::build(&job),
        Language::C => c::build(&job),
    }?;
    let module = fs::read(&built).map_err(|cause| Error::reading(&built, cause))?;
    make_folder_of(out)?;
    // If `out` is a link, the file behind it is the one to replace.
    let linked = fs::canonicalize(out).ok().filter(|_| out.is_symlink());
    write_atomically(linked.as_deref().unwrap_or(out), &module)?;
    Ok(module.len() as u64)
}

fn make_folder_of(file: &Path) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, cause))
}
