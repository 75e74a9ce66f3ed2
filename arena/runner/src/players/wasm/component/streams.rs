//! A component's streams: its input is closed, and all of its output goes to its log.

use wasmtime::Result;
use wasmtime::component::{ComponentType, Lower, Resource, WasmList};

use super::metering::{StatelessResource, WasiFunctionLinker};
use super::{Store, time};
use crate::players::output_parser::Stream;
use crate::players::wasm::guest::{BYTE_FUEL, charge};

type Handle = Resource<StatelessResource>;
type Outcome<T> = Result<(Result<T, StreamError>,)>;

#[derive(ComponentType, Lower)]
#[component(variant)]
enum StreamError {
    #[component(name = "last-operation-failed")]
    #[expect(dead_code, reason = "the type must match WASI's")]
    Failed(Handle),
    #[component(name = "closed")]
    Closed,
}

pub(super) fn define(function: WasiFunctionLinker<'_, '_>) -> Result<()> {
    match function.name.trim_start_matches("[method]").replace("blocking-", "").as_str() {
        "input-stream.read" => function.define(closed::<Vec<u8>>),
        "input-stream.skip" => function.define(closed::<u64>),
        "input-stream.subscribe" | "output-stream.subscribe" => {
            function.define(|store, _: (Handle,)| time::timer(store, 0))
        }
        "output-stream.check-write" => {
            function.define(|_, _: (Handle,)| -> Outcome<u64> { Ok((Ok(1 << 20),)) })
        }
        "output-stream.flush" => function.define(|_, _: (Handle,)| -> Outcome<()> { Ok((Ok(()),)) }),
        "output-stream.write" | "output-stream.write-and-flush" => function.define(write),
        _ => function.define_unsupported("io/streams"),
    }
}

fn closed<T>(_: &mut Store<'_>, _: (Handle, u64)) -> Outcome<T> {
    Ok((Err(StreamError::Closed),))
}

fn write(store: &mut Store<'_>, (_, bytes): (Handle, WasmList<u8>)) -> Outcome<()> {
    charge(&mut *store, BYTE_FUEL * bytes.len() as u64)?;
    store.data().pipes.lock().output.write(Stream::Log, bytes.as_le_slice(&*store));
    Ok((Ok(()),))
}
