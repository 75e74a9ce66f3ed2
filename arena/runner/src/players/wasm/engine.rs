//! The settings of the Wasm engine, which decide what is valid and what everything costs.

use wasmtime::{Config, Engine, OperatorCost, WasmFeatures};

use crate::error::{Error, Result};

const STACK_BYTES: usize = 1 << 20;

pub(super) fn engine() -> Result<Engine> {
    Engine::new(&config())
        .map_err(|cause| Error::host(format_args!("the Wasm engine cannot start: {cause:#}")))
}

/// Compiles on threads that end with the work. A forked process would wait forever for rayon's global ones.
pub(super) fn on_own_threads<T: Send>(compile: impl FnOnce() -> T + Send) -> Result<T> {
    rayon::ThreadPoolBuilder::new()
        .build_scoped(rayon::ThreadBuilder::run, |threads| threads.install(compile))
        .map_err(|cause| Error::host(format_args!("the compiler could not run: {cause}")))
}

pub(super) fn config() -> Config {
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
        | WasmFeatures::EXTENDED_CONST
        | WasmFeatures::COMPONENT_MODEL;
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
