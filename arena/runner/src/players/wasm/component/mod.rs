//! Components: a `handle` function that is called with each message, as Python and JavaScript build.

mod metering;
mod streams;
mod time;
mod validation;
mod wasi;

use wasmtime::component::types::ComponentItem;
use wasmtime::component::{Component, InstancePre, Linker, TypedFunc, WasmStr};
use wasmtime::{Result, StoreContextMut};

use super::guest::{BYTE_FUEL, CALL_FUEL, GuestState, answer, charge, finish, next_message};
use crate::error::Error;
use crate::text::excerpt;
pub(super) use validation::check_shape;

pub(super) const NO_REPLY_DETAIL: &str = "returned nothing from handle";

const MAX_HANDLES: usize = 10_000;

type Store<'a> = StoreContextMut<'a, GuestState>;

/// Checks what the component imports and exports.
pub(super) fn link(component: &Component) -> Result<InstancePre<GuestState>, Error> {
    let (engine, outline) = (component.engine(), component.component_type());
    let wrong = |cause: wasmtime::Error| {
        Error::input(format_args!("has an invalid import: {}", excerpt(&format!("{cause:#}"))))
    };
    let mut linker = Linker::new(engine);
    for (name, import) in outline.imports(engine) {
        match (import.ty, wasi::interface_of(name)) {
            (ComponentItem::ComponentFunc(_), _) if name == "ask" => linker.root().func_wrap(name, ask),
            (ComponentItem::ComponentInstance(instance), Some(interface)) => linker
                .instance(name)
                .and_then(|mut linker| wasi::define(&mut linker, interface, instance.exports(engine))),
            _ => {
                return Err(Error::input(format_args!(
                    "imports `{}`, but a component may import only `ask` and WASI 0.2",
                    excerpt(name)
                )));
            }
        }
        .map_err(wrong)?;
    }
    let is_handle = |item| match item {
        ComponentItem::ComponentFunc(function) => {
            function.typecheck::<(&str,), (Option<String>,)>(&outline.instance_type()).is_ok()
        }
        _ => false,
    };
    if !outline.get_export(engine, "handle").is_some_and(|export| is_handle(export.ty)) {
        return Err(Error::input(
            "is a component that exports no `handle: func(message: string) -> option<string>`; build it with `arena bot build`",
        ));
    }
    linker.instantiate_pre(component).map_err(wrong)
}

pub(super) async fn run(linked: InstancePre<GuestState>, guest: GuestState) -> Result<()> {
    let mut store = guest.into_store(linked.engine())?;
    store.set_max_component_handles(MAX_HANDLES);
    let instance = linked.instantiate_async(&mut store).await?;
    let handle = instance.get_typed_func::<(String,), (Option<String>,)>(&mut store, "handle")?;
    let ending = handle_messages(&mut store, handle).await;
    finish(&store, ending)
}

async fn handle_messages(
    store: &mut wasmtime::Store<GuestState>,
    handle: TypedFunc<(String,), (Option<String>,)>,
) -> Result<()> {
    let pipes = store.data().pipes.clone();
    loop {
        pipes.lock().output.end_lines();
        next_message(&mut *store).await?;
        let message = String::from_utf8_lossy(pipes.lock().unread().trim_ascii_end()).into_owned();
        if let (Some(reply),) = handle.call_async(&mut *store, (message,)).await? {
            charge(&mut *store, BYTE_FUEL * reply.len() as u64)?;
            pipes.lock().output.write_returned(reply.as_bytes());
        }
    }
}

fn ask(mut store: Store<'_>, (query,): (WasmStr,)) -> Result<(String,)> {
    let query = query.to_str(&store)?.into_owned();
    charge(&mut store, CALL_FUEL + BYTE_FUEL * query.len() as u64)?;
    Ok((answer(store, query.as_bytes())?,))
}
