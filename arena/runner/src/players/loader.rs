//! Loading bots: each source once, and each distinct module once.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::command::CommandBot;
use super::program::{BotCode, Identity, LoadedBot, ModuleFile, sha256_of};
use super::registry::{RegisteredCode, Registry, SourceMode};
use super::wasm::{Sandbox, WasmBot};
use crate::error::{Error, Result};
use crate::event::{BotSource, CommandLine, Limits};
use crate::source::is_source;
use crate::toolchain::command_of;

pub struct Loader<'a> {
    registry: &'a Registry,
    limits: Limits,
    cancel: Arc<AtomicBool>,
    cpu_limit: Option<Duration>,
    /// Made when the first module needs it.
    sandbox: Option<Sandbox>,
    loaded: BTreeMap<BotSource, LoadedBot>,
    by_hash: BTreeMap<String, Arc<WasmBot>>,
}

#[derive(Clone, Copy)]
pub(super) struct LoadOptions<'a> {
    /// The command that compiles under limits. Without one, this process compiles.
    pub helper: Option<&'a [OsString]>,
    pub cancel: &'a Arc<AtomicBool>,
    /// For a source bot's top-level code.
    pub cpu_limit: Option<Duration>,
}

impl<'a> Loader<'a> {
    pub fn new(registry: &'a Registry, limits: Limits) -> Self {
        Self {
            registry,
            limits,
            cancel: registry.cancel.0.clone(),
            cpu_limit: None,
            sandbox: None,
            loaded: BTreeMap::new(),
            by_hash: BTreeMap::new(),
        }
    }

    /// Once `cancel` is set, the compiler or top-level code is stopped, and loading fails with a host error.
    pub fn with_cancel(self, cancel: &Arc<AtomicBool>) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Refuses a source bot whose top-level code takes longer. Only a check may let a clock decide.
    pub fn with_cpu_limit(self, limit: Duration) -> Self {
        Self { cpu_limit: Some(limit), ..self }
    }

    /// Loads a source bot's module that is in no file yet, and passes on what it printed.
    pub fn try_out(mut self, module: &[u8], log: impl Fn(&str)) -> Result<()> {
        let bot = self.load_module(module, &sha256_of(module).expect("a slice can always be read"), None)?;
        let (output, warnings) = bot.load_output();
        log(output);
        warnings.iter().for_each(|warning| log(&format!("warning: {warning}")));
        Ok(())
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
                if let SourceMode::Unsandboxed { reuse } = self.registry.source_mode
                    && is_source(path)
                    && let Some(command) = command_of(path)?
                {
                    return self.load(&BotSource::Command(CommandLine { reuse, ..command }));
                }
                let file = ModuleFile::OnDisk { path: path.clone(), module_mb: self.limits.module_mb };
                return self.compile(file, self.registry.compile_helper.as_deref());
            }
            BotSource::Command(line) => {
                let bot = CommandBot::new(line, self.limits)?;
                return Ok(LoadedBot::new(
                    Identity::Command(bot.line().clone()),
                    BotCode::Command(bot.into()),
                ));
            }
        };
        let identity =
            |version: &String| Identity::Compiled { bot: entry.name.clone(), version: version.clone() };
        match &entry.source {
            // A house module is trusted, and leaves nothing in the cache.
            RegisteredCode::Module(bytes) => self.compile(ModuleFile::Embedded(bytes), None),
            RegisteredCode::Compiled { version, factory } => {
                Ok(LoadedBot::new(identity(version), BotCode::Compiled(factory.clone())))
            }
            RegisteredCode::InProcess { version, factory } => Ok(LoadedBot::new(
                identity(version),
                BotCode::InProcess(factory.clone(), self.limits.log_bytes()),
            )),
        }
    }

    fn compile(&mut self, file: ModuleFile, helper: Option<&[OsString]>) -> Result<LoadedBot> {
        let bytes = file.read()?;
        let sha256 = sha256_of(&*bytes).expect("a slice can always be read");
        if !self.by_hash.contains_key(&sha256) {
            let bot = self.load_module(&bytes, &sha256, helper).map_err(|error| file.blame(error))?;
            bot.load_output()
                .1
                .iter()
                .for_each(|warning| log::warn!("{}", file.blame(Error::input(warning))));
            self.by_hash.insert(sha256.clone(), bot.into());
        }
        let bot = self.by_hash[&sha256].clone();
        // A bot's folder may change at once, as when the arena's own output goes into it.
        let file = bot.module().map_or(file, ModuleFile::InMemory);
        let code = BotCode::Wasm(bot, file);
        Ok(LoadedBot::new(Identity::Wasm { sha256 }, code))
    }

    fn load_module(&mut self, module: &[u8], sha256: &str, helper: Option<&[OsString]>) -> Result<WasmBot> {
        let sandbox = match &mut self.sandbox {
            Some(sandbox) => sandbox,
            None => self.sandbox.insert(Sandbox::new()?),
        };
        let options = LoadOptions { helper, cancel: &self.cancel, cpu_limit: self.cpu_limit };
        sandbox.load(module, sha256, self.limits, options)
    }
}
