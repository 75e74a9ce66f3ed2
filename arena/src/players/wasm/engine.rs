//! The settings of the Wasm engine, which decide what is valid and what everything costs.

use wasmtime::{Config, Engine, OperatorCost, WasmFeatures};

use crate::error::{Error, Result};

/// Fuel counts can differ between versions, so runs record it. A test keeps it in step with the manifest.
pub(crate) const WASMTIME_VERSION: &str = "48.0.11";
/// The earlier versions that count fuel as this one does. `docs/architecture.md` says how to add one.
const SAME_FUEL_VERSIONS: &[&str] = &[];

const STACK_BYTES: usize = 1 << 20;

/// Whether Wasm bots that played under this version of wasmtime would play the same now.
pub(crate) fn counts_fuel_like(version: &str) -> bool {
    version == WASMTIME_VERSION || SAME_FUEL_VERSIONS.contains(&version)
}

pub(super) fn engine() -> Result<Engine> {
    Engine::new(&config())
        .map_err(|cause| Error::host(format_args!("the Wasm engine cannot start: {cause:#}")))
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

#[cfg(test)]
mod tests {
    #[test]
    fn the_recorded_version_is_the_pinned_one() {
        let manifest = include_str!("../../../Cargo.toml");
        assert!(manifest.contains(&format!("version = \"={}\"", super::WASMTIME_VERSION)));
    }
}
