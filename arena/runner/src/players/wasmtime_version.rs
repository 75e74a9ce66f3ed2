//! Which versions of wasmtime count fuel alike.

/// Fuel counts can differ between versions, so runs record it. A test keeps it in step with the manifest.
pub const WASMTIME_VERSION: &str = "48.0.11";
/// The earlier versions that count fuel as this one does. `docs/internals/architecture.md` says how
/// to add one.
const SAME_FUEL_VERSIONS: &[&str] = &[];

/// Whether Wasm bots that played under this version of wasmtime would play the same now.
pub fn counts_fuel_like(version: &str) -> bool {
    version == WASMTIME_VERSION || SAME_FUEL_VERSIONS.contains(&version)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_recorded_version_is_the_pinned_one() {
        let manifest = include_str!("../../Cargo.toml");
        assert!(manifest.contains(&format!("version = \"={}\"", super::WASMTIME_VERSION)));
    }
}
