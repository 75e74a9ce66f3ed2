//! An event's bots, loaded and ready to start.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::registry::{Factory, Registry, Source};
use super::wasm::{Sandbox, WasmBot};
use crate::error::{Error, ErrorKind, Result};
use crate::event::{BotSource, Entrant, Event, Limits};
use crate::text::grouped;

const MAX_WASM_ENTRANTS: usize = 1_000;

/// The bot of each entrant, in the event's order.
pub(crate) struct Field {
    /// `None` for an entrant whose bot is not to be run.
    bots: Vec<Option<Program>>,
}

/// What it takes to start an instance of a bot.
#[derive(Clone)]
pub(crate) struct Program {
    pub identity: Identity,
    pub(super) code: Code,
}

#[derive(Clone)]
pub(super) enum Code {
    Compiled(Factory),
    Wasm(Arc<WasmBot>),
}

/// What decides how a bot plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Identity {
    Compiled { bot: String, version: String },
    Wasm { sha256: String },
}

impl Field {
    pub fn load(event: &Event, registry: &Registry) -> Result<Self> {
        check_wasm_count(event, registry)?;
        let mut loader = Loader::new(registry, event.limits());
        let load = |entrant: &Entrant| match loader.load(&entrant.bot) {
            Err(error) if error.kind() == ErrorKind::Input => Err(event.blame(entrant, error)),
            loaded => loaded.map(Some),
        };
        event.entrants().iter().map(load).collect::<Result<_>>().map(Self::of)
    }

    pub fn of(bots: Vec<Option<Program>>) -> Self {
        Self { bots }
    }

    /// The same field with another bot for one entrant.
    pub fn swapping(&self, entrant: usize, program: Program) -> Self {
        let mut bots = self.bots.clone();
        bots[entrant] = Some(program);
        Self { bots }
    }

    pub fn program(&self, entrant: usize) -> Option<&Program> {
        self.bots[entrant].as_ref()
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.bots.iter().flatten()
    }

    /// Each distinct module's file, by its SHA-256.
    pub fn modules(&self) -> BTreeMap<&str, &[u8]> {
        self.programs().filter_map(Program::module).collect()
    }

    pub fn wasm_entrants(&self) -> usize {
        self.programs().filter_map(Program::module).count()
    }
}

impl Program {
    fn module(&self) -> Option<(&str, &[u8])> {
        match (&self.identity, &self.code) {
            (Identity::Wasm { sha256 }, Code::Wasm(bot)) => Some((sha256, &bot.file)),
            _ => None,
        }
    }
}

/// Before anything is compiled, so that the refusal comes at once.
fn check_wasm_count(event: &Event, registry: &Registry) -> Result<()> {
    let mut wasm = event.entrants().iter().filter(|entrant| match &entrant.bot {
        BotSource::Named(name) => registry.find(name).is_ok_and(|entry| entry.version().is_none()),
        BotSource::Module(_) => true,
    });
    wasm.nth(MAX_WASM_ENTRANTS).map_or(Ok(()), |entrant| {
        let limit = grouped(MAX_WASM_ENTRANTS as u64);
        Err(event
            .blame(entrant, Error::input(format_args!("an event may have at most {limit} Wasm entrants"))))
    })
}

/// Loads bots, each file once and each distinct module once.
pub(crate) struct Loader<'a> {
    registry: &'a Registry,
    limits: Limits,
    /// Made when the first module needs it.
    sandbox: Option<Sandbox>,
    loaded: BTreeMap<BotSource, Program>,
    by_hash: BTreeMap<String, Arc<WasmBot>>,
}

impl<'a> Loader<'a> {
    pub fn new(registry: &'a Registry, limits: Limits) -> Self {
        Self { registry, limits, sandbox: None, loaded: BTreeMap::new(), by_hash: BTreeMap::new() }
    }

    pub fn load(&mut self, source: &BotSource) -> Result<Program> {
        if !self.loaded.contains_key(source) {
            let program = self.load_afresh(source)?;
            self.loaded.insert(source.clone(), program);
        }
        Ok(self.loaded[source].clone())
    }

    fn load_afresh(&mut self, source: &BotSource) -> Result<Program> {
        let entry = match source {
            BotSource::Named(name) => self.registry.find(name)?,
            BotSource::Module(path) => {
                let file = read_module(path, self.limits.module_mb)?;
                return self
                    .compile(file.into(), self.registry.compile_helper.as_deref())
                    .map_err(|error| error.in_file(path));
            }
        };
        match &entry.source {
            // A house module is trusted, and leaves nothing in the cache.
            Source::Module(file) => self.compile(Cow::Borrowed(file), None),
            Source::Compiled { version, factory } => Ok(Program {
                identity: Identity::Compiled { bot: entry.name.clone(), version: version.clone() },
                code: Code::Compiled(factory.clone()),
            }),
        }
    }

    fn compile(&mut self, file: Cow<'static, [u8]>, helper: Option<&Path>) -> Result<Program> {
        let sha256 = sha256_of(&*file).expect("a slice can always be read");
        if !self.by_hash.contains_key(&sha256) {
            let sandbox = match &self.sandbox {
                Some(sandbox) => sandbox,
                None => self.sandbox.insert(Sandbox::new()?),
            };
            self.by_hash
                .insert(sha256.clone(), Arc::new(sandbox.compile(file, &sha256, self.limits, helper)?));
        }
        Ok(Program { code: Code::Wasm(self.by_hash[&sha256].clone()), identity: Identity::Wasm { sha256 } })
    }
}

/// In hexadecimal.
pub(crate) fn sha256_of(mut source: impl BufRead) -> io::Result<String> {
    let mut hasher = Sha256::new();
    loop {
        let chunk = source.fill_buf()?;
        if chunk.is_empty() {
            return Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect());
        }
        hasher.update(chunk);
        let len = chunk.len();
        source.consume(len);
    }
}

fn read_module(path: &Path, module_mb: u64) -> Result<Vec<u8>> {
    let failed = |cause| Error::reading(path, cause);
    let metadata = path.metadata().map_err(failed)?;
    if !metadata.is_file() {
        return Err(
            Error::input("is not a file; name a .wasm file, or several as in bots/*.wasm").in_file(path)
        );
    }
    if metadata.len() > module_mb << 20 {
        let size = grouped(metadata.len());
        return Err(Error::input(format_args!(
            "has {size} bytes, over the limit of module_mb = {module_mb}"
        ))
        .in_file(path));
    }
    let mut file = Vec::with_capacity(metadata.len() as usize);
    File::open(path).and_then(|opened| opened.take(metadata.len()).read_to_end(&mut file)).map_err(failed)?;
    Ok(file)
}
