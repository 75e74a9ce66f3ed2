//! A component's virtual clocks, and waiting that passes at once.

use wasmtime::component::{ComponentType, Lower, Resource};
use wasmtime::{Result, format_err};

use super::Store;
use super::metering::WasiFunctionLinker;
use crate::players::wasm::guest::{CALL_FUEL, charge, now};

/// WASI's `pollable`: the time from which it is ready.
pub(super) struct Pollable(u64);

#[derive(ComponentType, Lower)]
#[component(record)]
struct Datetime {
    seconds: u64,
    nanoseconds: u32,
}

pub(super) fn define(function: WasiFunctionLinker<'_, '_>, interface: &str) -> Result<()> {
    match (interface, function.name) {
        ("clocks/wall-clock", "now") => function.define(|store, ()| Ok((datetime(now(store)?),))),
        ("clocks/wall-clock", "resolution") => function.define(|_, ()| Ok((datetime(1),))),
        (_, "now") => function.define(|store, ()| Ok((now(store)?,))),
        (_, "resolution") => function.define(|_, ()| Ok((1_u64,))),
        (_, "subscribe-instant") => function.define(|store, (when,)| timer(store, when)),
        (_, "subscribe-duration") => {
            function.define(|store, (wait,)| timer(store, now(&*store)?.saturating_add(wait)))
        }
        (_, "[method]pollable.ready") => {
            function.define(|store, (timer,)| Ok((deadline(store, &timer)? <= now(store)?,)))
        }
        (_, "[method]pollable.block") => {
            function.define(|store, (timer,)| poll(store, (vec![timer],)).map(drop))
        }
        (_, "poll") => function.define(poll),
        _ => function.define_unsupported(interface),
    }
}

pub(super) fn timer(store: &mut Store<'_>, deadline: u64) -> Result<(Resource<Pollable>,)> {
    Ok((store.data_mut().timers.push(Pollable(deadline))?,))
}

pub(super) fn forget(mut store: Store<'_>, timer: u32) -> Result<()> {
    store.data_mut().timers.delete(Resource::<Pollable>::new_own(timer))?;
    Ok(())
}

fn datetime(nanoseconds: u64) -> Datetime {
    Datetime { seconds: nanoseconds / 1_000_000_000, nanoseconds: (nanoseconds % 1_000_000_000) as u32 }
}

fn deadline(store: &Store<'_>, timer: &Resource<Pollable>) -> Result<u64> {
    Ok(store.data().timers.get(timer)?.0)
}

/// Time jumps to the earliest deadline.
fn poll(store: &mut Store<'_>, (timers,): (Vec<Resource<Pollable>>,)) -> Result<(Vec<u32>,)> {
    charge(&mut *store, CALL_FUEL * timers.len() as u64)?;
    let time = now(&*store)?;
    let wait_of = |timer| Ok(deadline(store, timer)?.saturating_sub(time));
    let waits = timers.iter().map(wait_of).collect::<Result<Vec<u64>>>()?;
    let shortest = *waits.iter().min().ok_or_else(|| format_err!("poll was given nothing to wait for"))?;
    store.data_mut().sleep(shortest);
    Ok(((0..).zip(waits).filter(|&(_, wait)| wait == shortest).map(|(index, _)| index).collect(),))
}
