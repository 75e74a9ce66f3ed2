//! The source of a Python bot or a network: a folder, a file or a `.zip`, read into memory. Nothing here
//! runs it.

mod archive;
pub(crate) mod folder;
mod network;
#[cfg(feature = "sandbox")]
mod stored;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::encoding::decode;
use crate::error::{Error, Result};
use crate::event::{ENTRY_FILES, NETWORK_FILE, entry_file, looks_like_event};
use crate::text::{excerpt, grouped};
pub(crate) use folder::Links;
pub(crate) use network::network_file;
#[cfg(feature = "sandbox")]
pub use stored::files_in_module;

pub(crate) const MAX_FILES: usize = 10_000;
pub(crate) const MAX_PATH_BYTES: usize = 1_000;
/// A larger TOML file is taken for data, since parsing it would take much memory.
const MAX_EVENT_BYTES: usize = 1 << 20;

pub(crate) struct Source {
    /// The name of the file that is run.
    pub entry: String,
    /// By their paths from the bot's folder, with `/` between the parts.
    pub files: BTreeMap<String, Vec<u8>>,
}

/// Whether the path is to be read as source, and not as a Wasm module.
pub fn is_source(path: &Path) -> bool {
    path.is_dir() || ["py", "onnx", "zip"].into_iter().any(|extension| has_extension(path, extension))
}

/// The name of the file that a folder's bot starts from.
pub(crate) fn entry_in(folder: &Path) -> Result<String> {
    entry_file(folder).map(str::to_owned).ok_or_else(|| {
        Error::input(format_args!("is a folder with {}", no_entry_file()))
            .adding("a bot in another language needs `arena bot build`, and plays as its .wasm file")
    })
}

fn no_entry_file() -> String {
    format!("no {} at its top, and no {NETWORK_FILE}", ENTRY_FILES.join(" or "))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

impl Source {
    /// Reads a bot whose files take at most `module_mb` together.
    pub fn read(path: &Path, module_mb: u64, links: Links) -> Result<Self> {
        let mut files = Files { read: BTreeMap::new(), room: module_mb << 20, module_mb };
        let read = if let Some(file) = network_file(path) {
            network::read(path, &file, files, links)
        } else if path.is_dir() {
            Self::read_folder(path, files, links)
        } else if has_extension(path, "zip") {
            archive::read(path, files)
        } else {
            let entry = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            files.add_from_disk(entry.clone(), path).map(|()| Self { entry, files: files.read })
        };
        read.map_err(|error| error.in_file(path))
    }

    pub fn is_network(&self) -> bool {
        self.entry == NETWORK_FILE
    }

    /// A zip that reads as this same source.
    pub fn to_zip(&self) -> Vec<u8> {
        archive::write(&self.files).expect("a zip can always be written to memory")
    }

    fn read_folder(path: &Path, mut files: Files, links: Links) -> Result<Self> {
        let entry = entry_in(path)?;
        for relative in folder::files_in(path, links)? {
            let name = folder::name_of(&relative);
            if !is_for_the_arena(&name) {
                files.add_from_disk(name, &path.join(relative))?;
            }
        }
        Ok(Self { entry, files: files.read })
    }
}

/// The files that have been read, and how much more may be.
struct Files {
    read: BTreeMap<String, Vec<u8>>,
    room: u64,
    module_mb: u64,
}

impl Files {
    fn add_from_disk(&mut self, name: String, path: &Path) -> Result<()> {
        let (file, len) = open(path)?;
        self.add(name, len, file)
    }

    /// `len` is what the file is said to hold. No more than that is read.
    fn add(&mut self, name: String, len: u64, file: impl Read) -> Result<()> {
        let fail = |problem: &str| Error::input(format_args!("`{}` {problem}", excerpt(&name)));
        if name.len() > MAX_PATH_BYTES {
            return Err(fail(&format!("has a path of more than {} bytes", grouped(MAX_PATH_BYTES as u64))));
        }
        self.check_room(len, &name)?;
        let mut bytes = Vec::with_capacity(len as usize);
        file.take(len + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| fail(&format!("cannot be read: {cause}")))?;
        if bytes.len() as u64 != len {
            return Err(fail("does not have its stated size"));
        }
        if self.read.contains_key(&name) {
            return Err(fail("is there twice"));
        }
        if !is_event_or_packed_bot(&name, &bytes) {
            self.room -= len;
            self.read.insert(name, bytes);
        }
        Ok(())
    }

    fn check_room(&self, len: u64, name: &str) -> Result<()> {
        if len <= self.room {
            return Ok(());
        }
        Err(Error::input(format_args!(
            "with `{}`, its files are over the limit of module_mb = {}; an event can raise that under [limits]",
            excerpt(name),
            self.module_mb
        )))
    }
}

/// A file and its length. Opening a named pipe would wait for ever.
fn open(path: &Path) -> Result<(File, u64)> {
    let metadata = path.metadata().map_err(|cause| Error::reading(path, cause))?;
    if !metadata.is_file() {
        return Err(Error::input("is not an ordinary file").in_file(path));
    }
    Ok((File::open(path).map_err(|cause| Error::reading(path, cause))?, metadata.len()))
}

/// What the arena writes beside a bot, as far as a name shows.
fn is_for_the_arena(name: &str) -> bool {
    matches!(name, "event.toml" | "bot.zip") || has_extension(Path::new(name), "wasm")
}

/// An event could tell the bot its seed, and a packed version would grow each later one.
fn is_event_or_packed_bot(name: &str, bytes: &[u8]) -> bool {
    let is_short_toml = has_extension(Path::new(name), "toml") && bytes.len() <= MAX_EVENT_BYTES;
    (is_short_toml && decode(bytes).is_ok_and(|text| looks_like_event(&text)))
        || (has_extension(Path::new(name), "zip") && bytes.ends_with(archive::PACKED_COMMENT.as_bytes()))
}

fn too_many_files() -> Error {
    Error::input(format_args!("has more than {} files and folders", grouped(MAX_FILES as u64)))
}
