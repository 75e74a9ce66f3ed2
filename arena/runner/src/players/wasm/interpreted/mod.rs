//! Source bots: an interpreter, which is compiled once for all of them, and a bot's files.
//!
//! Loading runs the bot's top-level code, and saves the memory that it leaves as a module that has no
//! code. Each game maps a copy of that memory, and starts the interpreter on it.

mod calls;
mod file_system;
mod load;
pub mod sections;

use std::sync::Arc;
use std::task::{Context, Waker};

use wasmtime::{Instance, Linker, Memory, Module, Result, Store, Trap};

use super::guest::{GuestState, finish, refuel};
use super::memory_limiter::OverCap;
use crate::players::output_parser::Stream;
pub use calls::HOST_MODULE;
pub(super) use file_system::FileSystem;
use load::LoadedState;
pub use load::run_script;
use sections::FileTable;

pub(super) const NO_REPLY_DETAIL: &str = "gave no reply";

const MEMORY: &str = "memory";
/// What a bot that was stopped gets, to say where. It is less than the fuel between two pauses.
const TRACEBACK_FUEL: u64 = 40_000_000;
const TRACEBACK_MEMORY_MB: u64 = 4;

pub(super) struct Interpreter {
    code: Module,
    linker: Linker<GuestState>,
    /// All of its part of a bot's module, by which other bots are seen to have the same interpreter.
    library: Arc<FileTable>,
    /// The same, in the engine of the instance pool.
    pooled: Option<Arc<Interpreter>>,
}

/// A bot whose top-level code has run.
pub(super) struct InterpretedBot {
    interpreter: Arc<Interpreter>,
    pub files: FileSystem,
    memory_image: Module,
    pub state: LoadedState,
}

pub(super) async fn run(bot: Arc<InterpretedBot>, mut guest: GuestState) -> Result<()> {
    guest.files = bot.files.clone();
    guest.sleep(bot.state.clock);
    guest.pipes.lock().output.write(Stream::Log, bot.state.output.as_bytes());
    let mut store = guest.into_store(bot.memory_image.engine())?;
    // The image is the arena's own, and some systems have to copy it.
    let fuel = store.get_fuel()?;
    store.set_fuel(u64::MAX)?;
    let image = Instance::new_async(&mut store, &bot.memory_image, &[]).await?;
    store.set_fuel(fuel)?;
    let memory = image.get_memory(&mut store, MEMORY).expect("an image exports its memory");
    let instance = bot.interpreter.instantiate(&mut store, memory).await?;
    call(&mut store, instance, "play").await
}

impl Interpreter {
    fn new(code: Module, library: Arc<FileTable>, pooled: Option<Arc<Self>>) -> Arc<Self> {
        let mut linker = Linker::new(code.engine());
        calls::define(&mut linker).expect("each call is defined once");
        Arc::new(Self { code, linker, library, pooled })
    }

    async fn instantiate(&self, store: &mut Store<GuestState>, memory: Memory) -> Result<Instance> {
        let mut linker = self.linker.clone();
        linker.define(&*store, HOST_MODULE, MEMORY, memory)?;
        store.data_mut().memory = Some(memory);
        linker.instantiate_async(store, &self.code).await
    }
}

/// Calls a function of the interpreter. If it runs out of fuel or memory, the log says where.
async fn call<T: wasmtime::WasmResults + Sync>(
    store: &mut Store<GuestState>,
    instance: Instance,
    function: &str,
) -> Result<T> {
    refuel(&mut *store)?;
    let ending = instance.get_typed_func::<(), T>(&mut *store, function)?.call_async(&mut *store, ()).await;
    let ending = finish(&*store, ending);
    let last_line = match &ending {
        Err(cause) if cause.is::<OverCap>() => "The bot ran out of memory here.\n",
        Err(cause) if cause.downcast_ref() == Some(&Trap::OutOfFuel) => "The bot ran out of fuel here.\n",
        _ => return ending,
    };
    let pipes = store.data().pipes.clone();
    // From here on nothing counts as a reply.
    pipes.lock().output.break_off();
    let usage = pipes.lock().usage;
    store.set_fuel(TRACEBACK_FUEL)?;
    store.data_mut().limiter.raise_cap(TRACEBACK_MEMORY_MB);
    if let Ok(log_stack) = instance.get_typed_func::<(), ()>(&mut *store, "log_stack") {
        // One poll, so that the guest cannot wait for another message. Its state may be broken.
        let _ = std::pin::pin!(log_stack.call_async(&mut *store, ()))
            .poll(&mut Context::from_waker(Waker::noop()));
    }
    let mut pipes = pipes.lock();
    pipes.usage = usage;
    pipes.output.write(Stream::Log, last_line.as_bytes());
    ending
}
