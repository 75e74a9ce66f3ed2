//! The sandbox: from a `.wasm` file, a core module or a component, to a bot that starts cheaply.

mod cache;
mod compile_limits;
mod compile_process;
mod component;
mod engine;
mod guest;
mod instance;
mod memory_limiter;
mod module;
mod pipes;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::atomic::AtomicBool;

use wasmtime::component::Component;
use wasmtime::{Engine, Module};

use super::interrupt::Interrupt;
use crate::error::{Error, Result};
use crate::event::Limits;
use crate::text::excerpt;
use cache::Cache;
pub use compile_process::serve_as_helper;
use guest::GuestState;
pub(super) use instance::WasmInstance;

pub(super) struct Sandbox {
    engine: Engine,
}

pub(super) struct WasmBot {
    linked: LinkedWasm,
    pub limits: Limits,
    pub interrupt: Interrupt,
}

#[derive(Clone)]
enum LinkedWasm {
    Module(wasmtime::InstancePre<GuestState>),
    Component(wasmtime::component::InstancePre<GuestState>),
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
        Ok(Self { engine: engine::engine()? })
    }

    /// Compiles in this process, unless there is a `helper` to do it, which `cancel` can stop.
    pub fn compile(
        &self,
        file: &[u8],
        sha256: &str,
        limits: Limits,
        helper: Option<&Path>,
        cancel: &AtomicBool,
    ) -> Result<WasmBot> {
        let kind = WasmKind::of(file)?;
        if kind == WasmKind::Component {
            component::check_shape(file)?;
        }
        let compiled = match (helper, kind) {
            (Some(helper), _) => self.compile_in_helper(file, kind, sha256, helper, cancel)?,
            (None, WasmKind::Module) => {
                CompiledWasm::Module(Module::from_binary(&self.engine, file).map_err(unrunnable)?)
            }
            (None, WasmKind::Component) => {
                CompiledWasm::Component(Component::from_binary(&self.engine, file).map_err(unrunnable)?)
            }
        };
        let linked = match compiled {
            CompiledWasm::Module(module) => LinkedWasm::Module(module::link(&module)?),
            CompiledWasm::Component(component) => LinkedWasm::Component(component::link(&component)?),
        };
        Ok(WasmBot { linked, limits, interrupt: Interrupt::default() })
    }

    #[allow(unsafe_code, reason = "loading compiled code is unsafe")]
    fn compile_in_helper(
        &self,
        file: &[u8],
        kind: WasmKind,
        sha256: &str,
        helper: &Path,
        cancel: &AtomicBool,
    ) -> Result<CompiledWasm> {
        let (engine, cache, mut settings) = (&self.engine, Cache::for_user(), DefaultHasher::new());
        engine.precompile_compatibility_hash().hash(&mut settings);
        let key = format!("{sha256}-{:016x}.cwasm", settings.finish());
        // Mapped rather than read, so that only the pages in use take memory.
        let from_cache = || {
            let entry = cache.as_ref()?.get(&key)?;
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
        };
        if let Some(compiled) = from_cache() {
            return Ok(compiled);
        }
        let code = compile_process::compile(helper, file, cancel)?;
        cache.as_ref().inspect(|cache| cache.put(&key, &code));
        // SAFETY: the bytes are wasmtime's own output, straight from the helper.
        let from_helper = || unsafe {
            match kind {
                WasmKind::Module => Module::deserialize(engine, &code).map(CompiledWasm::Module),
                WasmKind::Component => Component::deserialize(engine, &code).map(CompiledWasm::Component),
            }
        };
        from_cache().map_or_else(from_helper, Ok).map_err(|cause| {
            Error::host(format_args!("{} compiled a bot that cannot be loaded: {cause:#}", helper.display()))
        })
    }
}

impl WasmKind {
    fn of(file: &[u8]) -> Result<Self> {
        match file {
            [0, b'a', b's', b'm', _, _, 1, 0, ..] => Ok(Self::Component),
            [0, b'a', b's', b'm', ..] => Ok(Self::Module),
            _ => Err(Error::input(
                "is not a Wasm module; make one with `arena bot build`, or outside a league enter a command, as in \"cmd:python3 bot.py\"",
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
