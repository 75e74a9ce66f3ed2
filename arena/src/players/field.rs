//! An event's bots, loaded and ready to start.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::registry::{Factory, Registry, Source};
use super::wasm::{Sandbox, WasmBot};
use crate::error::{Error, ErrorKind, Result};
use crate::event::{BotSource, Event, Limits};
use crate::text::grouped;

const MAX_WASM_ENTRANTS: usize = 1_000;

/// The bot of each entrant, in the event's order.
pub(crate) struct Field {
    bots: Vec<Program>,
    /// Each distinct module's file, by its hash.
    modules: BTreeMap<String, Cow<'static, [u8]>>,
}

/// What it takes to start an instance of a bot.
#[derive(Clone)]
pub(crate) struct Program {
    identity: Identity,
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
        let mut loader = Loader { registry, limits: event.limits(), sandbox: None, modules: BTreeMap::new() };
        let (mut loaded, mut bots) = (BTreeMap::new(), Vec::new());
        for entrant in event.entrants() {
            if !loaded.contains_key(&entrant.bot) {
                let program = loader.load(&entrant.bot).map_err(|error| match error.kind() {
                    ErrorKind::Input => event.blame(entrant, error),
                    _ => error,
                })?;
                loaded.insert(&entrant.bot, program);
            }
            bots.push(loaded[&entrant.bot].clone());
        }
        Ok(Self { bots, modules: loader.modules.into_iter().map(|(hash, (file, _))| (hash, file)).collect() })
    }

    pub fn program(&self, entrant: usize) -> &Program {
        &self.bots[entrant]
    }

    pub fn identities(&self) -> impl Iterator<Item = &Identity> {
        self.bots.iter().map(|program| &program.identity)
    }

    /// Each distinct module's SHA-256 and file.
    pub fn modules(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.modules.iter().map(|(hash, file)| (hash.as_str(), &**file))
    }

    pub fn wasm_entrants(&self) -> usize {
        self.bots.iter().filter(|program| matches!(program.code, Code::Wasm(_))).count()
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

struct Loader<'a> {
    registry: &'a Registry,
    limits: Limits,
    /// Made when the first module needs it.
    sandbox: Option<Sandbox>,
    modules: BTreeMap<String, (Cow<'static, [u8]>, Arc<WasmBot>)>,
}

impl Loader<'_> {
    fn load(&mut self, source: &BotSource) -> Result<Program> {
        let entry = match source {
            BotSource::Named(name) => self.registry.find(name)?,
            BotSource::Module(path) => {
                let file = read_module(path, self.limits.module_mb)?;
                return self.compile(file.into()).map_err(|error| error.in_file(path));
            }
        };
        match &entry.source {
            Source::Module(file) => self.compile(Cow::Borrowed(file)),
            Source::Compiled { version, factory } => Ok(Program {
                identity: Identity::Compiled { bot: entry.name.clone(), version: version.clone() },
                code: Code::Compiled(factory.clone()),
            }),
        }
    }

    fn compile(&mut self, file: Cow<'static, [u8]>) -> Result<Program> {
        let sha256: String = Sha256::digest(&file).iter().map(|byte| format!("{byte:02x}")).collect();
        if !self.modules.contains_key(&sha256) {
            let sandbox = match &self.sandbox {
                Some(sandbox) => sandbox,
                None => self.sandbox.insert(Sandbox::new()?),
            };
            let bot = Arc::new(sandbox.compile(&file, self.limits)?);
            self.modules.insert(sha256.clone(), (file, bot));
        }
        Ok(Program { code: Code::Wasm(self.modules[&sha256].1.clone()), identity: Identity::Wasm { sha256 } })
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
