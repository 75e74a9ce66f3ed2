//! The sandbox for core Wasm modules: what a module must be, and the engine that runs it.

mod cache;
mod guest;
mod helper;
mod instance;
mod limiter;
mod memory;
mod pipes;
mod wasi;

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use wasmtime::{
    Config, Engine, ExternType, InstancePre, Linker, Module, OperatorCost, UnknownImportError, WasmFeatures,
};

use crate::error::{Error, Result};
use crate::event::Limits;
use crate::text::excerpt;
use cache::Cache;
use guest::Guest;
pub(crate) use helper::{HELPER_COMMAND, serve_as_helper};
pub(super) use instance::WasmInstance;

/// Fuel counts differ between versions, so runs record it. A test keeps it in step with the manifest.
pub(crate) const WASMTIME_VERSION: &str = "48.0.11";

const STACK_BYTES: usize = 1 << 20;

pub(super) struct Sandbox {
    linker: Linker<Guest>,
}

/// A compiled module, from which instances start cheaply.
pub(super) struct WasmBot {
    /// For the run folder's copy.
    pub file: Cow<'static, [u8]>,
    linked: InstancePre<Guest>,
    limits: Limits,
}

impl Sandbox {
    pub fn new() -> Result<Self> {
        let mut linker = Linker::new(&engine()?);
        wasi::define(&mut linker).expect("each call is defined once");
        Ok(Self { linker })
    }

    /// Compiles in this process, unless there is a `helper` to do it.
    pub fn compile(
        &self,
        file: Cow<'static, [u8]>,
        sha256: &str,
        limits: Limits,
        helper: Option<&Path>,
    ) -> Result<WasmBot> {
        match *file {
            [0, b'a', b's', b'm', _, _, 1, 0, ..] => {
                return Err(Error::input(
                    "is a Wasm component; this arena runs core modules (WASI preview 1)",
                ));
            }
            [0, b'a', b's', b'm', ..] => {}
            _ => return Err(Error::input("is not a Wasm module; compile the bot to .wasm first")),
        }
        let module = match helper {
            Some(helper) => self.compile_apart(&file, sha256, helper)?,
            None => Module::from_binary(self.linker.engine(), &file).map_err(unrunnable)?,
        };
        let linked = self.linker.instantiate_pre(&module).map_err(|cause| {
            match cause.downcast_ref::<UnknownImportError>() {
                Some(import) => Error::input(format_args!(
                    "imports `{}.{}`, but a bot may import only WASI preview 1",
                    excerpt(import.module()),
                    excerpt(import.name())
                )),
                None => Error::input(format_args!("has a wrong import: {}", excerpt(&cause.to_string()))),
            }
        })?;
        check_exports(&module)?;
        Ok(WasmBot { file, linked, limits })
    }

    #[allow(unsafe_code, reason = "loading compiled code is unsafe")]
    fn compile_apart(&self, file: &[u8], sha256: &str, helper: &Path) -> Result<Module> {
        let (engine, cache, mut settings) = (self.linker.engine(), Cache::for_user(), DefaultHasher::new());
        engine.precompile_compatibility_hash().hash(&mut settings);
        let key = format!("{sha256}-{:016x}.cwasm", settings.finish());
        // SAFETY: the bytes are wasmtime's own output, never a user's file. They come straight from
        // the helper, or whole from a cache that only this user can write.
        let load = |compiled: &[u8]| unsafe { Module::deserialize(engine, compiled) };
        if let Some(module) = cache.as_ref().and_then(|cache| load(&cache.get(&key)?).ok()) {
            return Ok(module);
        }
        let compiled = helper::compile(helper, file)?;
        let module = load(&compiled).map_err(|cause| {
            Error::host(format_args!("{} compiled a bot that cannot be loaded: {cause:#}", helper.display()))
        })?;
        cache.inspect(|cache| cache.put(&key, &compiled));
        Ok(module)
    }
}

fn engine() -> Result<Engine> {
    Engine::new(&config())
        .map_err(|cause| Error::host(format_args!("the Wasm engine cannot start: {cause:#}")))
}

fn unrunnable(cause: wasmtime::Error) -> Error {
    Error::input(format_args!(
        "is not a Wasm module that the sandbox can run: {}",
        excerpt(&cause.root_cause().to_string())
    ))
}

fn check_exports(module: &Module) -> Result<()> {
    match (module.get_export("_start"), module.get_export("memory")) {
        (Some(ExternType::Func(start)), memory) if start.params().len() + start.results().len() == 0 => {
            match memory {
                Some(ExternType::Memory(_)) => Ok(()),
                _ => Err(Error::input("exports no `memory`, so it could not read its messages")),
            }
        }
        _ => Err(Error::input(
            "exports no `_start()`; build it as a WASI command or, in Rust, with holdem_sdk::export_bot!",
        )),
    }
}

fn config() -> Config {
    // These leave compiled code for the runtime, and take far longer than one unit of fuel.
    let mut costs = OperatorCost::new();
    for slow in [
        &mut costs.MemoryGrow,
        &mut costs.RefFunc,
        &mut costs.TableGrow,
        &mut costs.TableInit,
        &mut costs.ElemDrop,
    ] {
        *slow = 250;
    }
    for bulk in [
        &mut costs.MemoryCopy,
        &mut costs.MemoryFill,
        &mut costs.MemoryInit,
        &mut costs.TableCopy,
        &mut costs.TableFill,
    ] {
        *bulk = 20;
    }
    // A fixed list, so that no feature of wasmtime that another crate turns on can change a run.
    let features = WasmFeatures::WASM2.difference(WasmFeatures::GC_TYPES)
        | WasmFeatures::TAIL_CALL
        | WasmFeatures::EXTENDED_CONST;
    let mut config = Config::new();
    config
        .wasm_features(WasmFeatures::all(), false)
        .wasm_features(features, true)
        .cranelift_nan_canonicalization(true)
        .consume_fuel(true)
        .operator_cost(costs)
        .wasm_backtrace_max_frames(None)
        .max_wasm_stack(STACK_BYTES)
        .async_stack_size(2 * STACK_BYTES);
    config
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_recorded_version_is_the_pinned_one() {
        let manifest = include_str!("../../../Cargo.toml");
        assert!(manifest.contains(&format!("version = \"={}\"", super::WASMTIME_VERSION)));
    }
}
