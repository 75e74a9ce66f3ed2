//! Defining one WASI function, so that each call costs fuel.

use wasmtime::component::types::ComponentFunc;
use wasmtime::component::{ComponentNamedList, Lift, LinkerInstance, Lower, Resource, Type, Val};
use wasmtime::{Result, bail};

use super::Store;
use crate::players::wasm::guest::{BYTE_FUEL, CALL_FUEL, GuestState, charge};

const DENIED: &str = "access-denied";

/// Any resource but a timer. None has any state.
pub(super) struct StatelessResource;

/// Defines one function of an interface.
pub(super) struct WasiFunctionLinker<'a, 'b> {
    pub linker: &'a mut LinkerInstance<'b, GuestState>,
    pub name: &'a str,
}

pub(super) fn token() -> Resource<StatelessResource> {
    Resource::new_own(0)
}

impl WasiFunctionLinker<'_, '_> {
    /// The function is `body`, after the price of a call.
    pub fn define<Parameters, Results>(
        self,
        body: impl Fn(&mut Store<'_>, Parameters) -> Result<Results> + Send + Sync + 'static,
    ) -> Result<()>
    where
        Parameters: ComponentNamedList + Lift + 'static,
        Results: ComponentNamedList + Lower + 'static,
    {
        self.linker.func_wrap(self.name, move |mut store, parameters| {
            charge(&mut store, CALL_FUEL)?;
            body(&mut store, parameters)
        })
    }

    /// The function is denied if it has a way to say so, as sockets do, and else ends the instance.
    pub fn define_unsupported(self, interface: &str) -> Result<()> {
        let name = format!("wasi:{interface}#{}", self.name);
        self.linker.func_new(self.name, move |mut store, signature, parameters, results| {
            // The component declares the signature, so parameters of any size may have been copied.
            let bytes = parameters.iter().try_fold(0, |bytes, parameter| match parameter {
                Val::String(text) | Val::Enum(text) => Some(bytes + text.len() as u64),
                Val::Resource(_) => Some(bytes),
                _ => None,
            });
            let Some(bytes) = bytes.filter(|_| can_be_denied(&signature)) else {
                bail!("the sandbox has no {name}");
            };
            charge(&mut store, 10 * CALL_FUEL * (1 + parameters.len() as u64) + BYTE_FUEL * bytes)?;
            // A borrowed handle that is still held when the call returns is a trap.
            for parameter in parameters {
                if let Val::Resource(handle) = parameter {
                    handle.try_into_resource::<StatelessResource>(&mut store)?;
                }
            }
            results[0] = Val::Result(Err(Some(Box::new(Val::Enum(DENIED.to_owned())))));
            Ok(())
        })
    }
}

fn can_be_denied(signature: &ComponentFunc) -> bool {
    let Some(Type::Result(result)) = signature.results().next() else { return false };
    matches!(result.err(), Some(Type::Enum(errors)) if errors.names().take(32).any(|name| name == DENIED))
}
