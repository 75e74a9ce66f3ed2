//! One loaded bot: what it takes to start an instance, and what tells it from other bots.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::command::CommandBot;
use super::compiled::Factory;
use super::in_process::InProcessFactory;
use super::wasm::WasmBot;
use crate::error::{Error, Result};
use crate::event::{CommandLine, Params};
use crate::records::for_each_chunk;
use crate::source::{Links, Source, is_source};
use crate::text::grouped;
use crate::toolchain;

#[derive(Clone)]
pub struct LoadedBot {
    pub identity: Identity,
    pub(super) code: BotCode,
    pub(super) params: Params,
}

#[derive(Clone)]
pub(super) enum BotCode {
    Compiled(Factory),
    /// With how many bytes of its output are worth keeping.
    InProcess(InProcessFactory, usize),
    Wasm(Arc<WasmBot>, ModuleFile),
    Command(Arc<CommandBot>),
}

/// What decides how a bot plays, as far as the arena can know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Identity {
    Compiled { bot: String, version: String },
    Wasm { sha256: String },
    Command(CommandLine),
}

/// Where a module's bytes, or the source that makes them, are. A large field would fill gigabytes if
/// all were held.
#[derive(Clone, Debug)]
pub enum ModuleFile {
    Embedded(&'static [u8]),
    OnDisk {
        path: PathBuf,
        module_mb: u64,
    },
    /// A loaded source bot's: the interpreter, which bots share, and the rest.
    InMemory([Arc<[u8]>; 2]),
}

impl LoadedBot {
    pub(super) fn new(identity: Identity, code: BotCode) -> Self {
        Self { identity, code, params: Params::default() }
    }

    /// The same loaded code, to be sent these parameters.
    pub fn with_params(self, params: &Params) -> Self {
        Self { params: params.clone(), ..self }
    }

    pub(super) fn module(&self) -> Option<(&str, &ModuleFile)> {
        match (&self.identity, &self.code) {
            (Identity::Wasm { sha256 }, BotCode::Wasm(_, file)) => Some((sha256, file)),
            _ => None,
        }
    }

    /// A Wasm bot stops, with an error of the host's, once `condition` holds. It is tested before each
    /// message and during a long one, on the thread that runs the bot.
    pub fn interrupt_when(&self, condition: impl Fn() -> bool + Send + Sync + 'static) {
        if let Some(bot) = self.wasm() {
            bot.interrupt.set_when(condition);
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.wasm().is_some_and(|bot| bot.interrupt.is_set())
            || self.command().is_some_and(CommandBot::is_interrupted)
    }

    pub fn is_in_process(&self) -> bool {
        matches!(self.code, BotCode::InProcess(..))
    }

    pub(super) fn wasm(&self) -> Option<&WasmBot> {
        if let BotCode::Wasm(bot, _) = &self.code { Some(bot) } else { None }
    }

    pub(super) fn command(&self) -> Option<&CommandBot> {
        if let BotCode::Command(bot) = &self.code { Some(bot) } else { None }
    }
}

impl ModuleFile {
    pub fn sha256(&self) -> Result<String> {
        Ok(sha256_of(&*self.read()?).expect("a slice can always be read"))
    }

    /// The bytes that were loaded under this hash.
    pub fn read_again(&self, sha256: &str) -> Result<Cow<'static, [u8]>> {
        let bytes = self.read()?;
        if sha256_of(&*bytes).is_ok_and(|found| found == sha256) {
            return Ok(bytes);
        }
        Err(self.blame(Error::input("changed while the run was starting")))
    }

    pub(super) fn read(&self) -> Result<Cow<'static, [u8]>> {
        match self {
            ModuleFile::Embedded(bytes) => Ok(Cow::Borrowed(bytes)),
            ModuleFile::InMemory(parts) => Ok(parts.concat().into()),
            ModuleFile::OnDisk { path, module_mb } if is_source(path) => {
                let module = toolchain::module_of(Source::read(path, *module_mb, Links::InsideOnly)?)?;
                check_size(module.len() as u64, *module_mb, "with the interpreter it ")
                    .map_err(|error| error.in_file(path))?;
                Ok(module.into())
            }
            ModuleFile::OnDisk { path, module_mb } => read_module(path, *module_mb).map(Cow::Owned),
        }
    }

    pub(super) fn blame(&self, error: Error) -> Error {
        if let ModuleFile::OnDisk { path, .. } = self { error.in_file(path) } else { error }
    }
}

/// The SHA-256 of everything in `source`, in hexadecimal.
pub fn sha256_of(source: impl BufRead) -> io::Result<String> {
    let mut hasher = Sha256::new();
    for_each_chunk(source, |chunk| hasher.update(chunk))?;
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

fn read_module(path: &Path, module_mb: u64) -> Result<Vec<u8>> {
    let failed = |cause| Error::reading(path, cause);
    let metadata = path.metadata().map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound if path.ends_with(toolchain::MODULE_FILE) => {
            failed(cause).adding("create it with `arena bot build`")
        }
        _ => failed(cause),
    })?;
    if !metadata.is_file() {
        return Err(Error::input("is not an ordinary file").in_file(path));
    }
    check_size(metadata.len(), module_mb, "").map_err(|error| error.in_file(path))?;
    let mut file = Vec::with_capacity(metadata.len() as usize);
    File::open(path).and_then(|opened| opened.take(metadata.len()).read_to_end(&mut file)).map_err(failed)?;
    Ok(file)
}

fn check_size(len: u64, module_mb: u64, opening: &str) -> Result<()> {
    if len <= module_mb << 20 {
        return Ok(());
    }
    Err(Error::input(format_args!(
        "{opening}has {} bytes, over the limit of module_mb = {module_mb}; an event can raise that under [limits]",
        grouped(len)
    )))
}
