//! Starting a bot from a kit, and building it into a `.wasm` file or packing it into a `.zip`.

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

use crate::check::Cancel;
use crate::error::{Error, Result};
use crate::event::{Event, Limits};
use crate::players::{Loader, Registry};
use crate::records::write_atomically;
use crate::source::has_extension;
use job::BuildJob;
pub use language::Language;
pub(crate) use python::module_of;
pub(crate) use python::unsandboxed::command_of;

pub const MODULE_FILE: &str = "bot.wasm";
pub const ZIP_FILE: &str = "bot.zip";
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
pub fn build(
    folder: &Path,
    language: Language,
    out: &Path,
    log: &dyn Fn(&str),
    cancel: &Cancel,
) -> Result<u64> {
    if out.extension().is_none_or(|extension| extension != "wasm") {
        return Err(Error::input("a bot's file must end in .wasm").in_file(out));
    }
    let job = BuildJob::new(folder, log)?;
    let built = match language {
        Language::Rust => rust::build(&job),
        Language::Python => return save(out, &build_python(&job, cancel)?),
        Language::Js => js::build(&job),
        Language::C => c::build(&job),
    }?;
    save(out, &fs::read(&built).map_err(|cause| Error::reading(&built, cause))?)
}

/// Writes the Python bot in `folder` and its packages into the zip `out`, and returns its size.
pub fn pack(folder: &Path, out: &Path, log: &dyn Fn(&str)) -> Result<u64> {
    if !has_extension(out, "zip") {
        return Err(Error::input("a packed bot's file must end in .zip").in_file(out));
    }
    Language::of(folder, Some(Language::Python))?;
    save(out, &python::packed_source(&BuildJob::new(folder, log)?)?.to_zip())
}

/// The bot is loaded once, so that a mistake fails the build.
fn build_python(job: &BuildJob<'_>, cancel: &Cancel) -> Result<Vec<u8>> {
    let module = module_of(python::packed_source(job)?)?;
    let own_limits =
        Event::from_file(job.folder.join(EVENT_FILE)).map_or(Limits::DEFAULT, |event| event.limits());
    let limits = Limits { memory_mb: own_limits.memory_mb.max(1_024), ..own_limits };
    let tried =
        Loader::new(&Registry::house(), limits).with_cancel(cancel).try_out(&module, |text| job.log(text));
    tried.map(|()| module).map_err(|error| error.in_file(job.named_as))
}

fn save(out: &Path, bytes: &[u8]) -> Result<u64> {
    make_folder_of(out)?;
    // If `out` is a link, the file behind it is the one to replace.
    let linked = fs::canonicalize(out).ok().filter(|_| out.is_symlink());
    write_atomically(linked.as_deref().unwrap_or(out), bytes)?;
    Ok(bytes.len() as u64)
}

fn make_folder_of(file: &Path) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, cause))
}
