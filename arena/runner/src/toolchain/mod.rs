//! Starting a bot from a kit, and building it into a `.wasm` file or packing it into a `.zip`.

mod c;
mod job;
mod js;
mod language;
mod network;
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
use crate::source::{Links, Source, has_extension, network_file};
use job::BuildJob;
pub use language::{BotKind, Language};
pub(crate) use python::unsandboxed::command_of;
pub use tools::use_python;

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
pub fn build(folder: &Path, kind: BotKind, out: &Path, log: &dyn Fn(&str), cancel: &Cancel) -> Result<u64> {
    if out.extension().is_none_or(|extension| extension != "wasm") {
        return Err(Error::input("a bot's file must end in .wasm").in_file(out));
    }
    let job = BuildJob::new(folder, log)?;
    let built = match kind {
        BotKind::Network | BotKind::Code(Language::Python) => return save(out, &build_source(&job, cancel)?),
        BotKind::Code(Language::Rust) => rust::build(&job),
        BotKind::Code(Language::Js) => js::build(&job),
        BotKind::Code(Language::C) => c::build(&job),
    }?;
    save(out, &fs::read(&built).map_err(|cause| Error::reading(&built, cause))?)
}

/// Writes the network in `folder`, or the Python bot and its packages, into the zip `out`, and returns its size.
pub fn pack(folder: &Path, out: &Path, log: &dyn Fn(&str)) -> Result<u64> {
    if !has_extension(out, "zip") {
        return Err(Error::input("a packed bot's file must end in .zip").in_file(out));
    }
    if network_file(folder).is_none() {
        Language::of(folder, Some(Language::Python))?;
    }
    save(out, &packed_source(&BuildJob::new(folder, log)?)?.to_zip())
}

/// One self-contained module. The same source and arena give the same bytes.
pub(crate) fn module_of(source: Source) -> Result<Vec<u8>> {
    if source.is_network() { network::module_of(source) } else { python::module_of(source) }
}

/// The author's source, with a Python bot's packages.
fn packed_source(job: &BuildJob<'_>) -> Result<Source> {
    let mut source = Source::read(job.named_as, Limits::MOST_MB, Links::Anywhere)?;
    if !source.is_network() {
        python::requirements::install(job, &mut source)?;
    }
    Ok(source)
}

/// The bot is loaded once, so that a mistake fails the build.
fn build_source(job: &BuildJob<'_>, cancel: &Cancel) -> Result<Vec<u8>> {
    let module = module_of(packed_source(job)?)?;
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
