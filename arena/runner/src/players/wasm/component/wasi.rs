//! WASI 0.2 for a component that has a log, clocks, randomness and nothing else.
//!
//! It is ours rather than `wasmtime-wasi` because each call must cost fuel and the clocks must
//! follow fuel. Those are all the calls that work, and no code for files or sockets is built in.

use wasmtime::Result;
use wasmtime::component::types::{ComponentExtern, ComponentItem};
use wasmtime::component::{LinkerInstance, Resource, ResourceType};

use super::metering::{StatelessResource, WasiFunctionLinker, token};
use super::time::Pollable;
use super::{Store, streams, time};
use crate::players::wasm::guest::{BYTE_FUEL, Exit, GuestState, charge};

const PACKAGES: [&str; 7] = ["cli", "clocks", "filesystem", "http", "io", "random", "sockets"];

/// `io/poll`, for `wasi:io/poll@0.2.3`.
pub(super) fn interface_of(import: &str) -> Option<&str> {
    let (interface, version) = import.strip_prefix("wasi:")?.split_once('@')?;
    (PACKAGES.contains(&interface.split_once('/')?.0) && version.starts_with("0.2.")).then_some(interface)
}

/// Runtimes import far more than they use, so every item must exist.
pub(super) fn define<'a>(
    linker: &mut LinkerInstance<'_, GuestState>,
    interface: &str,
    items: impl Iterator<Item = (&'a str, ComponentExtern<'a>)>,
) -> Result<()> {
    for (name, item) in items {
        match item.ty {
            ComponentItem::Resource(_) if name == "pollable" => {
                linker.resource(name, ResourceType::host::<Pollable>(), time::forget)?;
            }
            ComponentItem::Resource(_) => {
                linker.resource(name, ResourceType::host::<StatelessResource>(), |_, _| Ok(()))?
            }
            ComponentItem::ComponentFunc(_) => {
                define_function(WasiFunctionLinker { linker, name }, interface)?
            }
            _ => {}
        }
    }
    Ok(())
}

fn define_function(function: WasiFunctionLinker<'_, '_>, interface: &str) -> Result<()> {
    match (interface, function.name) {
        ("io/streams", _) => streams::define(function),
        ("io/poll" | "clocks/monotonic-clock" | "clocks/wall-clock", _) => time::define(function, interface),
        ("cli/stdin" | "cli/stdout" | "cli/stderr" | "sockets/instance-network", _) => {
            function.define(|_, ()| Ok((token(),)))
        }
        // A terminal, so that runtimes flush by line.
        (_, "get-terminal-stdin" | "get-terminal-stdout" | "get-terminal-stderr") => {
            function.define(|_, ()| Ok((Some(token()),)))
        }
        (_, "get-environment") => function.define(|_, ()| Ok((Vec::<(String, String)>::new(),))),
        (_, "get-arguments") => function.define(|store, ()| Ok((store.data().arguments(),))),
        (_, "initial-cwd") => function.define(|_, ()| Ok((None::<String>,))),
        (_, "get-directories") => {
            function.define(|_, ()| Ok((Vec::<(Resource<StatelessResource>, String)>::new(),)))
        }
        (_, "exit") => function.define(|_, (status,): (Result<(), ()>,)| exit(status.is_err().into())),
        (_, "exit-with-code") => function.define(|_, (status,): (u8,)| exit(status.into())),
        (_, "get-random-bytes" | "get-insecure-random-bytes") => function.define(random_bytes),
        (_, "get-random-u64" | "get-insecure-random-u64") => {
            function.define(|store, ()| Ok((random_word(store),)))
        }
        (_, "insecure-seed") => function.define(|store, ()| Ok(((random_word(store), random_word(store)),))),
        _ => function.define_unsupported(interface),
    }
}

fn exit(status: i32) -> Result<()> {
    Err(Exit(status).into())
}

fn random_word(store: &mut Store<'_>) -> u64 {
    let mut bytes = [0; 8];
    store.data_mut().fill_with_random(&mut bytes);
    u64::from_le_bytes(bytes)
}

fn random_bytes(store: &mut Store<'_>, (len,): (u64,)) -> Result<(Vec<u8>,)> {
    store.data().limiter.check(len)?;
    charge(&mut *store, BYTE_FUEL * len)?;
    let mut bytes = vec![0; len as usize];
    store.data_mut().fill_with_random(&mut bytes);
    Ok((bytes,))
}
