//! The sandbox: from a `.wasm` file (a core module, a component or a source bot) to a bot that starts cheaply.

mod cache;
mod checked_memory;
mod compile_limits;
mod compile_process;
mod component;
mod engine;
mod guest;
mod instance;
mod interpreted;
mod memory_limiter;
mod module;
mod pipes;
mod pool;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use wasmtime::component::Component;
use wasmtime::{Engine, Module};

use super::interrupt::Interrupt;
use super::loader::LoadOptions;
use crate::error::{Error, Result};
use crate::event::Limits;
use crate::platform::most_pooled_bots;
use crate::text::excerpt;
use cache::Cache;
pub use compile_process::serve_as_helper;
use engine::on_own_threads;
use guest::GuestState;
pub(super) use instance::WasmInstance;
pub(crate) use interpreted::{HOST_MODULE, run_script, sections};
use interpreted::{InterpretedBot, Interpreter};
use pool::{InstancePool, tables_fit};

/// Larger code is in the pool only if it is in the cache, since a second copy would take memory.
const MAX_COPIED_BYTES: usize = 4 << 20;

pub(super) struct Sandbox {
    engine: Engine,
    pool: Option<Arc<InstancePool>>,
    /// How many more bots may be loaded for the pool.
    room_in_pool: u64,
    /// Those of the source bots loaded so far, each once.
    interpreters: Vec<Arc<Interpreter>>,
}

pub(super) struct WasmBot {
    linked: LinkedWasm,
    /// The same bot, for as long as the pool has room.
    pooled: Option<(Arc<InstancePool>, LinkedWasm)>,
    pub limits: Limits,
    pub interrupt: Interrupt,
}

#[derive(Clone)]
enum LinkedWasm {
    Module(wasmtime::InstancePre<GuestState>),
    Component(wasmtime::component::InstancePre<GuestState>),
    Interpreted(Arc<InterpretedBot>),
}

enum CompiledWasm {
    Module(Module),
    Component(Component),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum WasmKind {
    Module,
    Component,
}

impl Sandbox {
    pub fn new() -> Result<Self> {
        Ok(Self {
            engine: engine::engine()?,
            pool: InstancePool::shared(),
            room_in_pool: most_pooled_bots(),
            interpreters: Vec::new(),
        })
    }

    pub fn load(
        &mut self,
        file: &[u8],
        sha256: &str,
        limits: Limits,
        options: LoadOptions<'_>,
    ) -> Result<WasmBot> {
        let kind = WasmKind::of(file)?;
        let (linked, pooled) = match sections::Layout::of(file).filter(|_| kind == WasmKind::Module) {
            Some(layout) => {
                let (bot, pooled) = self.load_interpreted(file, sha256, &layout, limits, options)?;
                (LinkedWasm::Interpreted(bot.into()), pooled.map(|bot| LinkedWasm::Interpreted(bot.into())))
            }
            None => {
                let compiled = self.compile(file, kind, sha256, options)?;
                let pooled = tables_fit(file).then(|| self.for_pool(sha256, &compiled)?.link().ok());
                (compiled.link()?, pooled.flatten())
            }
        };
        self.room_in_pool -= u64::from(pooled.is_some());
        Ok(WasmBot { linked, pooled: self.pool.clone().zip(pooled), limits, interrupt: Interrupt::default() })
    }

    /// The same code in the pool's engine, if it fits there.
    fn for_pool(&self, name: &str, compiled: &CompiledWasm) -> Option<CompiledWasm> {
        let engine = &self.pool.as_ref().filter(|_| self.room_in_pool > 0)?.engine;
        let (kind, range) = match compiled {
            CompiledWasm::Module(module) => (WasmKind::Module, module.image_range()),
            CompiledWasm::Component(component) => (WasmKind::Component, component.image_range()),
        };
        self.cached_for(engine, name, kind).or_else(|| {
            (range.end.addr() - range.start.addr() <= MAX_COPIED_BYTES).then_some(())?;
            let code = match compiled {
                CompiledWasm::Module(module) => module.serialize(),
                CompiledWasm::Component(component) => component.serialize(),
            };
            from_memory(engine, kind, &code.ok()?).ok()
        })
    }

    /// Without a helper, this leaves nothing in the cache.
    fn compile(
        &self,
        file: &[u8],
        kind: WasmKind,
        sha256: &str,
        options: LoadOptions<'_>,
    ) -> Result<CompiledWasm> {
        if kind == WasmKind::Component {
            component::check_shape(file)?;
        }
        match (options.helper, kind) {
            (Some(_), _) => return self.compile_through_cache(file, kind, sha256, options),
            (None, WasmKind::Module) => {
                on_own_threads(|| Module::from_binary(&self.engine, file))?.map(CompiledWasm::Module)
            }
            (None, WasmKind::Component) => {
                on_own_threads(|| Component::from_binary(&self.engine, file))?.map(CompiledWasm::Component)
            }
        }
        .map_err(unrunnable)
    }

    /// A component needs a helper.
    fn compile_through_cache(
        &self,
        file: &[u8],
        kind: WasmKind,
        sha256: &str,
        options: LoadOptions<'_>,
    ) -> Result<CompiledWasm> {
        if let Some(compiled) = self.cached(sha256, kind) {
            return Ok(compiled);
        }
        let code = match options.helper {
            Some(helper) => compile_process::compile(helper, file, options.cancel)?,
            None => on_own_threads(|| self.engine.precompile_module(file))?.map_err(unrunnable)?,
        };
        self.keep(sha256, kind, &code)
    }

    fn cache_key(&self, name: &str, extension: &str) -> String {
        let mut settings = DefaultHasher::new();
        self.engine.precompile_compatibility_hash().hash(&mut settings);
        format!("{name}-{:016x}.{extension}", settings.finish())
    }

    fn cached(&self, name: &str, kind: WasmKind) -> Option<CompiledWasm> {
        self.cached_for(&self.engine, name, kind)
    }

    /// Mapped rather than read, so that only the pages in use take memory.
    #[allow(unsafe_code, reason = "loading compiled code is unsafe")]
    fn cached_for(&self, engine: &Engine, name: &str, kind: WasmKind) -> Option<CompiledWasm> {
        let entry = Cache::for_user()?.get(&self.cache_key(name, "cwasm"))?;
        // SAFETY: the entry is wasmtime's own output, whole, in a folder that only this user can
        // write. Entries are replaced and removed, but never changed in place.
        let compiled = unsafe {
            match kind {
                WasmKind::Module => Module::deserialize_file(engine, entry).map(CompiledWasm::Module),
                WasmKind::Component => {
                    Component::deserialize_file(engine, entry).map(CompiledWasm::Component)
                }
            }
        };
        compiled.ok()
    }

    /// Caches and loads `code`, which must be what wasmtime has just compiled.
    fn keep(&self, name: &str, kind: WasmKind, code: &[u8]) -> Result<CompiledWasm> {
        Cache::for_user().inspect(|cache| cache.put(&self.cache_key(name, "cwasm"), code));
        let loaded = self.cached(name, kind).map_or_else(|| from_memory(&self.engine, kind, code), Ok);
        loaded
            .map_err(|cause| Error::host(format_args!("a bot was compiled, but cannot be loaded: {cause:#}")))
    }
}

/// `code` must be what wasmtime has compiled.
#[allow(unsafe_code, reason = "loading compiled code is unsafe")]
fn from_memory(engine: &Engine, kind: WasmKind, code: &[u8]) -> wasmtime::Result<CompiledWasm> {
    // SAFETY: the bytes are wasmtime's own output, from this process or straight from the helper.
    unsafe {
        match kind {
            WasmKind::Module => Module::deserialize(engine, code).map(CompiledWasm::Module),
            WasmKind::Component => Component::deserialize(engine, code).map(CompiledWasm::Component),
        }
    }
}

impl CompiledWasm {
    fn link(&self) -> Result<LinkedWasm> {
        match self {
            Self::Module(module) => module::link(module).map(LinkedWasm::Module),
            Self::Component(component) => component::link(component).map(LinkedWasm::Component),
        }
    }
}

impl WasmBot {
    /// A source bot's module, which is in memory anyway.
    pub fn module(&self) -> Option<[Arc<[u8]>; 2]> {
        if let LinkedWasm::Interpreted(bot) = &self.linked { Some(bot.files.module()) } else { None }
    }

    /// What a source bot's top-level code printed, and what the arena has to say of it.
    pub fn load_output(&self) -> (&str, &[String]) {
        match &self.linked {
            LinkedWasm::Interpreted(bot) => (&bot.state.output, &bot.state.warnings),
            LinkedWasm::Module(_) | LinkedWasm::Component(_) => ("", &[]),
        }
    }
}

impl WasmKind {
    fn of(file: &[u8]) -> Result<Self> {
        match file {
            [0, b'a', b's', b'm', _, _, 1, 0, ..] => Ok(Self::Component),
            [0, b'a', b's', b'm', ..] => Ok(Self::Module),
            _ => Err(Error::input(
                "is not a Wasm module; make one with `arena bot build`, or name a bot's folder, .py or .onnx file, or .zip",
            )),
        }
    }
}

fn unrunnable(cause: wasmtime::Error) -> Error {
    Error::input(format_args!(
        "is not a Wasm module that the sandbox can run: {}",
        excerpt(&cause.root_cause().to_string())
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_from_a_kit_fits_the_pool() {
        let options = LoadOptions { helper: None, cancel: &Arc::default(), cpu_limit: None };
        let bot = Sandbox::new().unwrap().load(rock::MODULE, "rock", Limits::DEFAULT, options).unwrap();
        assert_eq!(bot.pooled.is_some(), most_pooled_bots() > 0);
    }
}
