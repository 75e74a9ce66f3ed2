//! Loading bots: each source once, and each distinct module once.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::command::CommandBot;
use super::program::{BotCode, Identity, LoadedBot, ModuleFile, sha256_of};
use super::registry::{RegisteredCode, Registry};
use super::wasm::{Sandbox, WasmBot};
use crate::error::Result;
use crate::event::{BotSource, Limits};

pub struct Loader<'a> {
    registry: &'a Registry,
    limits: Limits,
    cancel: &'a AtomicBool,
    /// Made when the first module needs it.
    sandbox: Option<Sandbox>,
    loaded: BTreeMap<BotSource, LoadedBot>,
    by_hash: BTreeMap<String, Arc<WasmBot>>,
}

impl<'a> Loader<'a> {
    pub fn new(registry: &'a Registry, limits: Limits) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self {
            registry,
            limits,
            cancel: &NEVER,
            sandbox: None,
            loaded: BTreeMap::new(),
            by_hash: BTreeMap::new(),
        }
    }

    /// Once `cancel` is set, the compiler's process is killed, and loading fails with a host error.
    pub fn with_cancel(self, cancel: &'a AtomicBool) -> Self {
        Self { cancel, ..self }
    }

    /// The caller must know that a command may be run.
    pub fn load(&mut self, source: &BotSource) -> Result<LoadedBot> {
        if !self.loaded.contains_key(source) {
            let program = self.load_uncached(source)?;
            self.loaded.insert(source.clone(), program);
        }
        Ok(self.loaded[source].clone())
    }

    fn load_uncached(&mut self, source: &BotSource) -> Result<LoadedBot> {
        let entry = match source {
            BotSource::Named(name) => self.registry.find(name)?,
            BotSource::Human => unreachable!("a human has no program"),
            BotSource::Module(path) => {
                let file = ModuleFile::OnDisk { path: path.clone(), module_mb: self.limits.module_mb };
                return self.compile(file, self.registry.compile_helper.as_deref());
            }
            BotSource::Command(line) => {
                let bot = CommandBot::new(line, self.limits.clock)?;
                return Ok(LoadedBot {
                    identity: Identity::Command(bot.line().clone()),
                    code: BotCode::Command(bot.into()),
                });
            }
        };
        match &entry.source {
            // A house module is trusted, and leaves nothing in the cache.
            RegisteredCode::Module(bytes) => self.compile(ModuleFile::Embedded(bytes), None),
            RegisteredCode::Compiled { version, factory } => Ok(LoadedBot {
                identity: Identity::Compiled { bot: entry.name.clone(), version: version.clone() },
                code: BotCode::Compiled(factory.clone()),
            }),
        }
    }

    fn compile(&mut self, file: ModuleFile, helper: Option<&Path>) -> Result<LoadedBot> {
        let bytes = file.read()?;
        let sha256 = sha256_of(&*bytes).expect("a slice can always be read");
        if !self.by_hash.contains_key(&sha256) {
            let sandbox = match &self.sandbox {
                Some(sandbox) => sandbox,
                None => self.sandbox.insert(Sandbox::new()?),
            };
            let bot = sandbox
                .compile(&bytes, &sha256, self.limits, helper, self.cancel)
                .map_err(|error| file.blame(error))?;
            self.by_hash.insert(sha256.clone(), bot.into());
        }
        Ok(LoadedBot {
            code: BotCode::Wasm(self.by_hash[&sha256].clone(), file),
            identity: Identity::Wasm { sha256 },
        })
    }
}
