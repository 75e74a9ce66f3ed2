//! Refusing the parts of the component model that would let a bot make work without paying fuel.

use std::collections::BTreeSet;

use wasmparser::{
    BinaryReaderError, CanonicalFunction, ComponentAlias, ComponentExternalKind, ComponentOuterAliasKind,
    Encoding, Instance, Parser, Payload,
};

use crate::error::{Error, Result};
use crate::text::excerpt;

const COMPOSED: &str = "is composed of components that call each other";
const TWICE: &str = "uses one of its modules twice";

/// Strings are copied between components, and a component's own resources are kept, by the runtime
/// and for no fuel. A module's second instance takes memory that no cap counts.
pub(in crate::players::wasm) fn check_shape(file: &[u8]) -> Result<()> {
    if is_wasi_command(file) {
        return Err(Error::input(
            "is a wasip2 (WASI 0.2) command, and the sandbox runs a program with a main function only as wasip1; build it for wasip1, such as with Rust's `--target wasm32-wasip1`",
        ));
    }
    match forbidden_feature(file) {
        Ok(None) => Ok(()),
        Ok(Some(forbidden_feature)) => {
            Err(Error::input(format_args!("{forbidden_feature}, which the sandbox does not allow")))
        }
        Err(cause) => {
            Err(Error::input(format_args!("is not a valid Wasm component: {}", excerpt(cause.message()))))
        }
    }
}

/// Whether the component exports WASI's `run`, and no `handle`.
fn is_wasi_command(file: &[u8]) -> bool {
    let mut depth = 0;
    let mut names = Vec::new();
    for payload in Parser::new(0).parse_all(file).map_while(Result::ok) {
        match payload {
            Payload::Version { .. } => depth += 1,
            Payload::End(_) => depth -= 1,
            Payload::ComponentExportSection(exports) if depth == 1 => {
                names.extend(exports.into_iter().map_while(Result::ok).map(|export| export.name.name));
            }
            _ => {}
        }
    }
    names.iter().any(|name| name.starts_with("wasi:cli/run@")) && !names.contains(&"handle")
}

fn forbidden_feature(file: &[u8]) -> Result<Option<&'static str>, BinaryReaderError> {
    let (mut nesting, mut instantiated, mut has_lifted) = (Vec::new(), BTreeSet::new(), false);
    for payload in Parser::new(0).parse_all(file) {
        let is_inner = nesting.iter().filter(|&&encoding| encoding == Encoding::Component).count() > 1;
        match payload? {
            Payload::Version { .. } if nesting.len() > 8 => return Ok(Some(COMPOSED)),
            Payload::Version { encoding, .. } => nesting.push(encoding),
            Payload::End(_) => drop(nesting.pop()),
            // An inner component may only pass on types and functions, as exported interfaces do.
            Payload::ModuleSection { .. }
            | Payload::InstanceSection(_)
            | Payload::ComponentCanonicalSection(_)
                if is_inner =>
            {
                return Ok(Some(COMPOSED));
            }
            // Either would give a module a second index.
            Payload::ComponentExportSection(exports)
                if exports
                    .clone()
                    .into_iter()
                    .flatten()
                    .any(|export| export.kind == ComponentExternalKind::Module) =>
            {
                return Ok(Some(TWICE));
            }
            Payload::ComponentAliasSection(aliases)
                if aliases.clone().into_iter().flatten().any(is_of_module) =>
            {
                return Ok(Some(TWICE));
            }
            Payload::InstanceSection(instances) => {
                for instance in instances {
                    if let Instance::Instantiate { module_index, .. } = instance?
                        && !instantiated.insert(module_index)
                    {
                        return Ok(Some(TWICE));
                    }
                }
            }
            Payload::ComponentCanonicalSection(functions) => {
                for function in functions {
                    match function? {
                        CanonicalFunction::Lift { .. } => has_lifted = true,
                        // Until something is lifted, only imports can be lowered.
                        CanonicalFunction::Lower { .. } if has_lifted => return Ok(Some(COMPOSED)),
                        CanonicalFunction::Lower { .. } | CanonicalFunction::ResourceDrop { .. } => {}
                        _ => return Ok(Some("has resources or tasks of its own")),
                    }
                }
            }
            _ => {}
        }
    }
    Ok(None)
}

fn is_of_module(alias: ComponentAlias<'_>) -> bool {
    matches!(
        alias,
        ComponentAlias::InstanceExport { kind: ComponentExternalKind::Module, .. }
            | ComponentAlias::Outer { kind: ComponentOuterAliasKind::CoreModule, .. }
    )
}
