//! Running a source bot's top-level code, and keeping what it leaves in the cache.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use cpu_time::ThreadTime;
use serde::{Deserialize, Serialize};
use wasm_encoder::{ConstExpr, DataSection, ExportKind, ExportSection, MemorySection, MemoryType};
use wasmtime::{Memory, Module, Store};

use super::file_system::{FileSystem, OpenFiles};
use super::sections::{FileTable, Layout};
use super::{InterpretedBot, Interpreter, MEMORY, call};
use crate::error::{Error, Result};
use crate::event::Limits;
use crate::players::interrupt::Interrupt;
use crate::players::loader::LoadOptions;
use crate::players::wasm::cache::Cache;
use crate::players::wasm::checked_memory::GuestMemory;
use crate::players::wasm::engine::on_own_threads;
use crate::players::wasm::guest::GuestState;
use crate::players::wasm::instance::fatal_fault;
use crate::players::wasm::pipes::SharedPipes;
use crate::players::wasm::pool::tables_fit;
use crate::players::wasm::{CompiledWasm, Sandbox, WasmKind, unrunnable};
use crate::players::{FaultKind, sha256_of};
use crate::text::{cut, excerpt};

/// Of what top-level code prints, each game's log starts with this much.
const KEPT_OUTPUT_CHARS: usize = 4_000;
/// When loading fails, this many of the last lines are shown.
const SHOWN_LINES: usize = 100;
const MAX_WARNINGS: usize = 20;
const MAX_MESSAGE_CHARS: usize = 1_000;

/// What top-level code leaves, besides its memory.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::players::wasm) struct LoadedState {
    open_files: OpenFiles,
    /// The nanoseconds that have passed.
    pub clock: u64,
    cpu_time: Duration,
    pub output: String,
    pub warnings: Vec<String>,
}

/// What `holdem_sandbox.load` returns.
#[derive(Deserialize)]
struct LoadReport {
    error: Option<String>,
    #[serde(default)]
    warnings: Vec<String>,
}

/// An interpreter whose `load` has returned.
struct FinishedLoad {
    store: Store<GuestState>,
    returned: Vec<u8>,
    cpu_time: Duration,
    output: String,
}

/// The fuel for top-level code.
fn load_fuel(limits: Limits) -> u64 {
    (500 * limits.fuel).max(10_000_000_000)
}

/// Runs a module of the arena's own for what its `load` returns.
pub fn run_script(module: &[u8]) -> Result<Vec<u8>> {
    let options = LoadOptions { helper: None, cancel: &Arc::default(), cpu_limit: None };
    let layout = Layout::of(module).expect("the module has an interpreter");
    let (interpreter, files) = Sandbox::new()?.unpack(module, &layout, options)?;
    let limits = Limits { fuel: 10 * Limits::DEFAULT.fuel, memory_mb: 1_024, ..Limits::DEFAULT };
    Ok(interpreter.load(files, limits, options)?.returned)
}

impl Sandbox {
    /// The bot, and the same for the instance pool if it fits there.
    pub(in crate::players::wasm) fn load_interpreted(
        &mut self,
        file: &[u8],
        sha256: &str,
        layout: &Layout,
        limits: Limits,
        options: LoadOptions<'_>,
    ) -> Result<(InterpretedBot, Option<InterpretedBot>)> {
        let (interpreter, mut files) = self.unpack(file, layout, options)?;
        let key = format!("{sha256}-{}-{}", load_fuel(limits), limits.memory_mb);
        let (cache, state_key) = (Cache::for_user(), self.cache_key(&key, "cstate"));
        let from_cache = || {
            let state: LoadedState = serde_json::from_slice(&cache.as_ref()?.read(&state_key)?).ok()?;
            // A run has no such limit, and what it has cached must not pass a check.
            options.cpu_limit.is_none_or(|limit| state.cpu_time < limit).then_some(())?;
            Some((self.cached(&key, WasmKind::Module)?, state))
        };
        let (image, state): (_, LoadedState) = match from_cache() {
            Some(loaded) => loaded,
            None => {
                let finished = interpreter.load(files.clone(), limits, options)?;
                let state = finished.state()?;
                let image = finished.memory_image();
                let image = on_own_threads(|| self.engine.precompile_module(&image))?.map_err(unrunnable)?;
                cache.inspect(|cache| {
                    cache.put(&state_key, &serde_json::to_vec(&state).expect("it is plain data"))
                });
                (self.keep(&key, WasmKind::Module, &image)?, state)
            }
        };
        files.open = state.open_files.clone();
        let pooled = interpreter.pooled.clone().and_then(|interpreter| {
            let memory_image = module_of(self.for_pool(&key, &image)?);
            Some(InterpretedBot { interpreter, files: files.clone(), memory_image, state: state.clone() })
        });
        Ok((InterpretedBot { interpreter, files, memory_image: module_of(image), state }, pooled))
    }

    /// The file's interpreter, and all that it may read.
    fn unpack(
        &mut self,
        file: &[u8],
        &Layout { code_end, library_end }: &Layout,
        options: LoadOptions<'_>,
    ) -> Result<(Arc<Interpreter>, FileSystem)> {
        let (bytes, code) = (&file[..library_end], &file[..code_end]);
        let interpreter = match self.interpreters.iter().find(|known| *known.library.bytes == *bytes) {
            Some(known) => known.clone(),
            None => {
                let library = Arc::new(FileTable::of(file, 0..library_end)?);
                let key = sha256_of(code).expect("a slice can always be read");
                let compiled = self.compile_through_cache(code, WasmKind::Module, &key, options)?;
                let pooled = tables_fit(code).then(|| self.for_pool(&key, &compiled)).flatten();
                let pooled = pooled.map(|code| Interpreter::new(module_of(code), library.clone(), None));
                self.interpreters.push_mut(Interpreter::new(module_of(compiled), library, pooled)).clone()
            }
        };
        let own_files = FileTable::of(file, library_end..file.len())?.into();
        Ok((interpreter.clone(), FileSystem::new(interpreter.library.clone(), own_files)))
    }
}

impl Interpreter {
    fn load(&self, files: FileSystem, limits: Limits, options: LoadOptions<'_>) -> Result<FinishedLoad> {
        let (pipes, budget) = (SharedPipes::default(), load_fuel(limits));
        pipes.lock().budget = budget;
        let (interrupt, cancel, started) =
            (Interrupt::default(), options.cancel.clone(), ThreadTime::now().as_duration());
        let deadline = options.cpu_limit.map(|limit| started + limit);
        interrupt.set_when(move || {
            cancel.load(Ordering::Relaxed)
                || deadline.is_some_and(|end| ThreadTime::now().as_duration() >= end)
        });
        // The same seed for every bot and event, so that one source always leaves the same memory.
        let mut guest = GuestState::new(pipes.clone(), limits, interrupt.clone(), 0);
        let subject = if files.is_network() { "loading the network" } else { "its top-level code" };
        guest.files = files;
        let mut loading = std::pin::pin!(self.call_load(guest));
        let ending = loop {
            match loading.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(ending) => break ending,
                Poll::Pending if pipes.lock().blocked => {
                    break Err(wasmtime::Error::msg("it waited for a message"));
                }
                Poll::Pending => {
                    if let Err(interrupted) = interrupt.check() {
                        break Err(interrupted.into());
                    }
                }
            }
        };
        if let Some(limit) =
            options.cpu_limit.filter(|_| interrupt.is_set() && !options.cancel.load(Ordering::Relaxed))
        {
            let seconds = limit.as_secs();
            return Err(Error::input(format_args!(
                "{subject} took more than {seconds} seconds of processor time"
            )));
        }
        let (parser, mut output) = (&mut pipes.lock().output, Vec::new());
        parser.break_off();
        let ending = ending.map_err(|cause| fatal_fault(&cause, budget, false, parser));
        parser.pass_log(&mut output);
        let output = String::from_utf8_lossy(&output).into_owned();
        match ending {
            Ok((store, returned)) => Ok(FinishedLoad {
                store,
                returned,
                cpu_time: ThreadTime::now().as_duration() - started,
                output,
            }),
            Err(fault) => {
                let fault = fault?;
                let advice = match fault.kind() {
                    FaultKind::Fuel => "; it gets 500 times the `fuel` that an event sets under [limits]",
                    FaultKind::Memory => "; an event can raise that under [limits]",
                    _ => "",
                };
                Err(failure(&output, &format!("{subject} was stopped: {}{advice}", fault.detail())))
            }
        }
    }

    async fn call_load(&self, guest: GuestState) -> wasmtime::Result<(Store<GuestState>, Vec<u8>)> {
        let mut store = guest.into_store(self.code.engine())?;
        let memory_type = self.code.imports().find_map(|import| import.ty().memory().cloned());
        let memory_type =
            memory_type.ok_or_else(|| wasmtime::Error::msg("the interpreter imports no memory"))?;
        let memory = Memory::new_async(&mut store, memory_type).await?;
        let instance = self.instantiate(&mut store, memory).await?;
        let (address, len) = call(&mut store, instance, "load").await?;
        let returned =
            GuestMemory(memory.data_mut(&mut store)).slice(address, len).unwrap_or_default().to_vec();
        Ok((store, returned))
    }
}

impl FinishedLoad {
    fn state(&self) -> Result<LoadedState> {
        let report: LoadReport = serde_json::from_slice(&self.returned).map_err(|cause| {
            failure(
                &self.output,
                &format!("its interpreter's report is not valid: {}", excerpt(&cause.to_string())),
            )
        })?;
        if let Some(error) = report.error {
            return Err(failure(&self.output, &error));
        }
        let warnings = report.warnings.iter().take(MAX_WARNINGS);
        let warnings: Vec<String> = warnings.map(|warning| cut(warning, MAX_MESSAGE_CHARS).into()).collect();
        let printed = cut(&self.output, KEPT_OUTPUT_CHARS);
        let guest = self.store.data();
        Ok(LoadedState {
            open_files: guest.files.open.clone(),
            clock: guest.elapsed().saturating_add(guest.pipes.lock().usage.fuel),
            cpu_time: self.cpu_time,
            output: printed.lines().map(|line| format!("{line}\n")).collect(),
            warnings,
        })
    }

    /// A module that has only this memory.
    fn memory_image(&self) -> Vec<u8> {
        let memory = self.store.data().memory.expect("the interpreter was instantiated");
        let bytes = memory.data(&self.store);
        let used = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let (minimum, maximum) = (memory.size(&self.store), memory.ty(&self.store).maximum());
        let mut module = wasm_encoder::Module::new();
        module
            .section(MemorySection::new().memory(MemoryType {
                minimum,
                maximum,
                memory64: false,
                shared: false,
                page_size_log2: None,
            }))
            .section(ExportSection::new().export(MEMORY, ExportKind::Memory, 0))
            // One piece, since wasmtime maps only a dense image.
            .section(DataSection::new().active(0, &ConstExpr::i32_const(0), bytes[..used].iter().copied()));
        module.finish()
    }
}

/// An error is one line, so the traceback goes before it as notes.
fn failure(output: &str, message: &str) -> Error {
    let lines = output.lines();
    let skipped = lines.clone().count().saturating_sub(SHOWN_LINES);
    lines.skip(skipped).for_each(|line| log::info!("{}", cut(line, MAX_MESSAGE_CHARS)));
    Error::input(cut(message, MAX_MESSAGE_CHARS))
}

fn module_of(compiled: CompiledWasm) -> Module {
    match compiled {
        CompiledWasm::Module(module) => module,
        CompiledWasm::Component(_) => unreachable!("it was loaded as a module"),
    }
}
